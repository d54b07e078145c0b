"""Ships from a spreadsheet. Each change goes through the command that would have made it by hand."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import cache, partial
from typing import Any, cast

from bot.cogs.gm.commands import Hide, Move
from bot.cogs.importing import commands as c
from bot.cogs.ship.actions import launch
from bot.cogs.ship.commands import Lock
from bot.engine import runner
from bot.engine.cards import Card
from bot.engine.commands import importer, look_up
from bot.engine.context import CommandContext
from bot.engine.markup import GM_ONLY
from bot.engine.options import Options, bare_type, fields_of, hint_of
from bot.engine.outcome import Outcome, public
from bot.engine.request import Request
from bot.play.books import GameCatalog, catalog_of
from bot.play.judging import Play
from bot.play.playing import require_legal
from bot.play.reimporting import Matches, ask_before_revealing, defaults, row_id
from bot.play.rights import require_owner
from bot.play.spreadsheets import ID, Index, blamed, exported, imported, in_column, require_new
from bot.play.worlds import whereabouts
from data.files.columns import PARSECS, Column, Faults, Sheet
from data.files.spreadsheet import read_table
from data.matching import loose
from data.models.chart import System
from data.models.ship import Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.names import fold
from rules.space.moves import Facts
from rules.space.parts import Fitting
from rules.space.service import Refit

_UNITS = {"reach": PARSECS, "accel": {"g": 1.0}}


@cache
def _fittings(catalog: GameCatalog) -> dict[str, tuple[type[Fitting], str]]:
    """Every book's columns, such as "stardrive reach", with the fitting and the field."""
    kinds = sorted(catalog.fittings, key=lambda kind: kind.key)
    return {f"{kind.key} {name}": (kind, name) for kind in kinds for name in kind.model_fields}


@cache
def _columns(catalog: GameCatalog) -> tuple[Column, ...]:
    columns = [
        Column("name", aliases=("ship", "ship name", "vessel"), required=True, is_name=True),
        Column("at", aliases=("location", "position", "star system"), is_name=True),
        Column("locked", bool),
        Column("hidden", bool),
    ]
    uses = Counter(name for _, name in _fittings(catalog).values())
    for heading, (kind, name) in _fittings(catalog).items():
        field = fields_of(catalog.commands[f"ship {kind.key}"])[name]
        hint, base = hint_of(field), bare_type(field.annotation)
        aliases = (name,) if uses[name] == 1 else ()
        low, high = hint.low or 0, hint.high or 0
        cell = base if base in (int, float, bool) else str
        units = _UNITS.get(name, {})
        columns.append(Column(heading, cell, aliases, low=low, high=high, units=units, literal=True))
    return (*columns, ID)


def _read(request: Request, command: c.ShipImport) -> Sheet:
    catalog = cast("GameCatalog", request.catalog)
    sheet = read_table(command.file.content, _columns(catalog))
    for heading in sheet.ignored:
        if choices := [
            column for column, (_, name) in _fittings(catalog).items() if loose(name) == loose(heading)
        ]:
            raise Refusal(f"The column {heading} could be {' or '.join(choices)}. Rename it to say which.")
    if len(sheet.rows) > Ship.quota:
        raise Refusal(
            f"A campaign can keep {Ship.quota:,} ships, and that file has {len(sheet.rows):,} rows."
        )
    return sheet


def _as_if_typed(ctx: CommandContext, command: Options, unset: Collection[str] = ()) -> None:
    """Any approval is for the whole file. `unset` are a fitting's texts to remove, which no option can say."""
    runner.admit(ctx, type(command))
    handler = ctx.catalog.handlers[command.verb]
    if isinstance(handler, Play):
        ship, move, situation = require_legal(ctx, command)
        if isinstance(move, Refit):
            move = replace(move, changes={**move.changes, **dict.fromkeys(unset)})
        ctx.apply(ship, move.resolve(situation, ctx.dice).effects)
    elif handler.act:
        handler.act(ctx, command)


def _refits(
    catalog: GameCatalog, ship: Ship, values: dict[str, Any], emptied: set[str]
) -> dict[str, dict[str, Any]]:
    """For each fitting, the options that differ from what the ship has. An emptied cell is the stock figure."""
    changes: dict[str, dict[str, Any]] = {}
    for column, (kind, name) in _fittings(catalog).items():
        if column in emptied and ship.state.part(kind):
            value = getattr(kind.stock(), name)
        elif (value := values.get(column)) is None:
            continue
        if isinstance(value, str) and kind.model_fields[name].annotation != str | None:
            value = fold(value)  # one of a list of choices
        if getattr(ship.state.part(kind), name, None) != value:
            changes.setdefault(kind.key, {})[name] = value
    return changes


def _update(ctx: CommandContext, ship: Ship, values: dict[str, Any], emptied: set[str]) -> None:
    """Only what differs is changed, so a row that is as exported needs no permission and refills no tank."""
    values = defaults(Ship, emptied & {"locked"}) | values
    with in_column("at"):
        here = whereabouts(ctx, ship)
        if "at" in values and not (here and here.id == ctx.find(System, values["at"]).id):
            _as_if_typed(ctx, Move(ship=tag(ship), to=values["at"]))
    with in_column("locked"):
        if values.get("locked", ship.locked) != ship.locked:
            _as_if_typed(ctx, Lock(ship=tag(ship), locked=values["locked"]))
    with in_column("hidden"):
        if values.get("hidden", ship.hidden) != ship.hidden:
            _as_if_typed(ctx, Hide(ship=tag(ship), hidden=values["hidden"]))
    for key, options in _refits(catalog_of(ctx), ship, values, emptied).items():
        with in_column(" or ".join(f"{key} {name}" for name in options)):
            given = {name: value for name, value in options.items() if value is not None}
            command = ctx.catalog.commands[f"ship {key}"].read(given | {"ship": tag(ship)})
            _as_if_typed(ctx, command, unset=options.keys() - given.keys())


def _launch(ctx: CommandContext, values: dict[str, Any]) -> Ship:
    if hidden := values.get("hidden", False):
        with in_column("hidden"):
            ctx.require_gm("hide a ship")
    with in_column("at"):
        at = tag(ctx.find(System, values["at"])) if "at" in values else None
    return launch(ctx, values["name"], at, hidden=hidden)


def _fleet(ctx: CommandContext) -> Index[Ship]:
    return Index(ctx, Ship, keep=lambda ship: not ship.retired)


def _cells(catalog: GameCatalog, systems: Index[System], ship: Ship) -> dict[str, object]:
    """Its exported row, but for what names it."""
    system = systems.by_id.get(ship.state.system or "")
    fitted = {
        column: getattr(ship.state.part(kind), name, None)
        for column, (kind, name) in _fittings(catalog).items()
    }
    return fitted | {"at": system and systems.label(system), "locked": ship.locked, "hidden": ship.hidden}


@importer(_read)
def import_ships(ctx: CommandContext, command: c.ShipImport, sheet: Sheet) -> Outcome | Card:
    faults, ships = Faults(sheet.headings), _fleet(ctx)
    with ctx.unnoted():
        systems = Index(ctx, System)
    matches = Matches(ctx, ships, sheet, partial(_cells, catalog_of(ctx), systems))
    matches.rename(faults, lambda ship, _: require_owner(ctx, ship))
    seen: dict[str, int] = {}
    added, taken = [], []
    for row in sheet.rows:
        with blamed(faults, row.number):
            if (ship := matches.find(row)) is None:
                added.append(ship := ships.include(_launch(ctx, row.values)))
            require_new(seen, ship, row.number)
            _update(ctx, ship, row.values, sheet.emptied(row))
            taken.append(ship)
    faults.refuse_if_any()
    card = imported("ship", added, len(taken) - len(added), sheet.reading, *matches.lines())
    if ctx.gm:
        card.veils.append(GM_ONLY)
    facts: Facts = {"rows": len(taken), "added": len(added)}
    card.summary = "Ships are imported."
    outcome = Outcome(public(card), facts, involves=taken, discreet=ctx.gm, needs_approval=True)
    return ask_before_revealing(ctx, command, outcome)


@look_up
def export_ships(ctx: CommandContext, command: c.ShipExport) -> Card:
    ships, systems, catalog = _fleet(ctx), Index(ctx, System), catalog_of(ctx)

    def row(ship: Ship) -> dict[str, object]:
        return _cells(catalog, systems, ship) | {"name": ships.label(ship), ID.name: row_id(ctx, ship)}

    return exported(command, "ship", _columns(catalog), map(row, ships.by_id.values()))
