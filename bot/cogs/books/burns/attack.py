"""`/burn attack`."""

from dataclasses import replace

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns.cards import (
    high_g_buttons,
    tank_brief,
    tank_field,
    throw_field,
    thrown_brief,
    thrown_field,
)
from bot.engine.cards import Card, Tone, faces, section
from bot.engine.context import CommandContext
from bot.engine.holding import ask
from bot.engine.markup import bold, spare
from bot.engine.outcome import Outcome, public
from bot.play.fittings import stock_notes
from bot.play.playing import play
from bot.play.rights import is_theirs, require_idle
from bot.play.showing import previews, shows
from bot.play.situations import situation_of
from data.models.campaign import Person
from data.models.pending import Question
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.burns.attacks import Blast
from rules.burns.moves.attack import Attacked, DriveAttack, why_no_evasion
from rules.burns.ship import BURN_HOURS, Rocket
from rules.errors import Refusal
from rules.space.situation import Situation

_MOST_SHOWN = 30  # damage dice


@play()
def attack(ctx: CommandContext, command: c.Attack, ship: Ship) -> DriveAttack | Outcome:
    target = _target(ctx, ship, command)
    move = DriveAttack(
        target=situation_of(ctx, target) if target else None,
        called=command.target,
        evade=command.defender is not None if command.evade is None else command.evade,
        **command.given("tons", "thrust", "defender", "adjacent", "modifier", "edge", "defender_edge"),
    )
    holding = replace(move, evade=False, defender_edge=None)
    if not _undecided(command):
        if target and not (ctx.answering or command.preview or is_theirs(ctx, target)):
            ctx.require_trust(
                f"answer for {target.name}. Leave out evade: and defender:, and its crew will choose"
            )
        return holding if ctx.answering and not move.evade else move
    if move.target and why_no_evasion(move.target):
        return move
    if command.preview:
        return holding
    if target is None:
        return replace(move, evade=True)  # which asks for its pilot's DM
    return _prompt(ctx, ship, target, holding.plan(situation_of(ctx, ship, command)).thrust, command)


def _undecided(command: c.Attack) -> bool:
    return command.evade is None and command.defender is None


def _target(ctx: CommandContext, ship: Ship, command: c.Attack) -> Ship | None:
    if command.tons and not ctx.exact(Ship, command.target):
        return None
    target = ctx.find(Ship, command.target, "For a ship that is not registered, add tons:.")
    if target.id == ship.id:
        raise Refusal(f"{ship.name} cannot burn itself. Say which ship attacks with ship:.")
    require_idle(ctx, target)
    return target


def _prompt(ctx: CommandContext, ship: Ship, target: Ship, thrust: float, command: c.Attack) -> Outcome:
    if ctx.secret or ship.hidden:
        raise Refusal(
            f"{target.name}'s crew cannot choose in secret. Decide for them with evade: or defender:."
        )
    summary = _summary(ship, target.name, thrust)
    lines = [
        f"{summary}.",
        "Evade, and the pilots roll against each other, but nobody can dock, grapple or board this turn.",
        "Hold course, and the attacker needs 12.",
    ]
    card = Card(f"Does {target.name} evade?", lines, tone=Tone.POOR, veils=[ship.ref, target.ref])
    options = command.payload() | {"ship": tag(ship), "target": tag(target)}
    answers = {"Evade": {"evade": True}, "Hold course": {"evade": False}}
    question = Question(verb=command.verb, options=options, answers=answers, craft=target.ref, as_gm=ctx.gm)
    ask(ctx, "prompt", question, card, blocks=[ship.ref, target.ref])
    ctx.dice.require_all(6)
    ctx.dice.discard()  # they are rolled with the answer
    owner = ctx.documents.load(Person, target.owner)
    pings = (owner.user,) if owner and owner.user and owner.id != ctx.me else ()
    return Outcome(
        public(card), story=f"{summary}, and waits for its answer.", about=[ship, target], ping_users=pings
    )


def _story(ctx: CommandContext, ship: Ship, result: Attacked) -> str:
    return f"{_summary(ship, _victim(ctx, result), result.thrust)}. {_title(result.blast)}."


@shows("burn-attack", story=_story)
def attack_card(ctx: CommandContext, ship: Ship, result: Attacked) -> Card:
    blast = result.blast
    card = Card(
        _title(blast),
        [_summary(ship, _victim(ctx, result), result.thrust)],
        notes=stock_notes(ship, Rocket),
    )
    card.fields.append(thrown_field("Attacker", blast.attack))
    card.brief = [
        spare(card.lines[0], f"{bold(ship.name)} on {_victim(ctx, result)}"),
        thrown_brief("Attack", blast.attack),
    ]
    if blast.defence:
        card.fields.append(thrown_field("Defender", blast.defence))
        card.brief.append(
            spare(
                thrown_brief("Defence", blast.defence),
                f"Defence: Effect {units.signed(blast.defence.effect)}",
            )
        )
    if result.destroyed:
        card.lines.append("The target is destroyed.")
    elif blast.docking_allowed:
        card.lines.append("The target may still dock, grapple or board.")
    else:
        card.lines.append("Nobody can dock, grapple or board this turn.")
    fate = card.lines[-1]
    card.brief += [fate if result.destroyed else spare(fate), *tank_brief(result.gauges, result.thrust)]
    if blast.hit:
        more = " + …" if len(blast.damage) > _MOST_SHOWN else ""
        card.fields.append(
            section(f"Damage: {len(blast.damage):,}D", faces(blast.damage[:_MOST_SHOWN]) + more)
        )
    card.fields.append(tank_field(result.gauges, result.thrust))
    card.tone = Tone.GOOD if blast.hit else Tone.POOR
    card.buttons = high_g_buttons(ctx, ship, result.thrust, BURN_HOURS)
    return card


@previews
def attack_odds(ctx: CommandContext, ship: Ship, move: DriveAttack, situation: Situation) -> Card:
    """While the target has yet to choose, it shows both answers."""
    (thrust, duel), command = move.plan(situation), ctx.command
    assert isinstance(command, c.Attack)
    duels, evading = [duel], replace(move, evade=True, defender_edge=command.defender_edge)
    if _undecided(command) and evading.why_not(situation) is None:
        duels.append(evading.plan(situation).duel)
    title, *others = (
        f"{units.percent(each.odds().chance())} to hit if it {'evades' if each.defence else 'holds course'}"
        for each in duels
    )
    damage = f"A hit does {duel.damage_dice:,}D, averaging {units.figure(duel.damage_dice * 3.5)}."
    summary = _summary(ship, move.target.name if move.target else move.called, thrust)
    defences = [throw_field("Defender", each.defence) for each in duels if each.defence]
    return Card(title, [summary, *others, damage], [throw_field("Attacker", duel.attack), *defences])


def _victim(ctx: CommandContext, result: Attacked) -> str:
    return ctx.name(Ship, result.target.removeprefix("ship:")) if result.target else result.called


def _summary(ship: Ship, victim: str, thrust: float) -> str:
    return f"{bold(ship.name)} turns its drive on {victim} at Thrust {units.figure(thrust)}"


def _title(blast: Blast) -> str:
    if blast.hit:
        return f"Hit for {sum(blast.damage):,}"
    return "Evaded" if blast.defence and blast.defence.effect >= blast.attack.effect else "Missed"
