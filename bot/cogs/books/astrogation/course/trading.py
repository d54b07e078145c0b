"""`/course share` and `sell`, and the GM's `certify`, `feeling` and `wormhole`."""

from decimal import Decimal
from itertools import chain, count

from bot.cogs.books.astrogation.course import cards
from bot.cogs.books.astrogation.course import commands as c
from bot.engine.cards import Card, Tone
from bot.engine.commands import action
from bot.engine.context import CommandContext
from bot.engine.holding import ask, hold_edit
from bot.engine.markup import GM_ONLY, only_for, who
from bot.engine.outcome import Outcome, drawn, public
from bot.play.crew import named, own_character
from bot.play.holds import ships_of
from bot.play.ships import channel_ship
from bot.play.situations import situation_of
from data.models.base import PUBLIC, Audience
from data.models.chart import Course, System
from data.models.crew import Character
from data.models.pending import Question
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.astrogation.sales import credits_in, has_purse, who_pays
from rules.errors import Refusal
from rules.house import TableRules
from rules.names import LONGEST_NAME
from rules.space.hold import CREDITS, amount_text
from rules.space.worlds import Wormhole
from rules.trade import AddToHold, RemoveFromHold


Receipt = list[tuple[list[str], str]]  # clauses, each after the refs of the ships that its reader must know


def _for_handover(ctx: CommandContext, command: c.Handover) -> tuple[Course, str, Character | None]:
    """The course, and the person and any character who are to get it."""
    course = ctx.find(Course, command.course)
    if ctx.sees(course, audience=PUBLIC):
        raise Refusal(
            f"Everyone can already fly {course.name}. Only a private or hidden course can be handed over."
        )
    course.require_resale(gm=ctx.gm)
    character = ctx.find(Character, command.character) if command.character else None
    person = ctx.person_for(command.with_) if command.with_ else None
    owner = person.id if person else getattr(command, "person", None)
    if character:
        owner = character.owner or Course.NPC
    if owner is None:
        raise Refusal("Say who gets it, with with: for a player or character: for a character.")
    if character and person and person.id != owner:
        raise Refusal(
            f"{character.name} is not {person.name}'s character. Give only one of with: and character:."
        )
    course.require_other_holder(owner, character.id if character else None)
    return course, owner, character


def _name_for(ctx: CommandContext, course: Course, owner: str) -> str:
    """The name for a copy. It is numbered if the receiver already knows another course of that name."""
    receiver = ctx.seen_by(Audience(person=owner))
    numbered = (f"{course.name[: LONGEST_NAME - 6]} {number}" for number in count(2))
    names = chain([course.name], numbered)
    return next(name for name in names if all(r.id == course.copy_of for r in receiver.named(Course, name)))


def _hand_over(ctx: CommandContext, command: c.Share) -> Outcome:
    course, owner, character = _for_handover(ctx, command)
    changes = {
        "name": _name_for(ctx, course, owner),
        "owner": owner,
        "character": character and character.id,
    }
    copy = ctx.duplicate(course, **changes, resale=command.resale, hidden=False, feeling=None)
    receiver = named(character) if character else who(owner)
    ships, receipt = _pay(ctx, command, owner, character, receiver) if command.price else ([], [])
    card = drawn(_shared_card, receiver, course.id, copy.id, receipt)
    return Outcome(card, {"name": course.name}, involves=ships, news=True, discreet=True)


share = action(_hand_over)


def _pay(
    ctx: CommandContext, command: c.Share, buyer: str, character: Character | None, name: str
) -> tuple[list[Ship], Receipt]:
    """Move the price from the buyer's purse to the seller's. Returns their ships, and the receipt."""
    price, payee = Decimal(command.price or 0), ctx.get(Ship, command.payee)
    advice = "Make it this channel's with /ship use, then try again."
    payer = _one_purse(ctx, ships_of(ctx, buyer, character), "pays", advice)
    source = who_pays(payer.state if payer else None, ctx.rules(TableRules), npc=buyer == Course.NPC)
    if source == "table":
        return [], [([], f"{name} has no purse, so the table settles the price")]
    payer = payer if source == "ship" else None
    if payer and payee and payer.id == payee.id:
        return [], [([payer.ref], f"{payer.name}'s purse is the seller's too, so no money moves")]
    ships, receipt = [], []
    for ship, move, verb in ((payer, RemoveFromHold, "pays"), (payee, AddToHold, "is paid")):
        if ship:
            ctx.apply(ship, move(CREDITS, price).resolve(situation_of(ctx, ship), ctx.dice).effects)
            ships.append(ship)
            receipt.append(([ship.ref], f"{ship.name} {verb} {amount_text(price)} credits"))
    return ships, receipt


def _one_purse(ctx: CommandContext, ships: list[Ship], verb: str, advice: str) -> Ship | None:
    """Of a person's ships, the one that keeps a purse. Among several, this channel's."""
    ships = [ship for ship in ships if has_purse(ship.state)] or ships[:1]
    if len(ships) > 1 and (here := channel_ship(ctx)) in ships:
        return here
    if len(ships) > 1:
        raise Refusal(f"Which ship {verb}: {units.listing(ship.name for ship in ships)}? {advice}")
    return ships[0] if ships else None


def _payee(ctx: CommandContext, command: c.Sell, person: str | None, seller: Character | None) -> Ship | None:
    """The seller's ship. It is settled with the offer, since the buyer could not say which it is."""
    if command.ship:
        return ctx.find(Ship, command.ship)
    ships = ships_of(ctx, person or Course.NPC, seller, hidden_too=ctx.gm)
    if not ships and person not in (None, Course.NPC):
        raise Refusal("The seller has no ship, and so no purse to be paid into. Name one with ship:.")
    return _one_purse(ctx, ships, "is paid", "Name it with ship:.")


def _shared_card(ctx: CommandContext, receiver: str, original: str, copy: str, receipt: Receipt) -> Card:
    course = ctx.get(Course, original) or ctx.get(Course, copy)
    title = f"{receiver} gets a copy of {course.name if course else 'a course'}"
    note = "It is theirs alone: work on one copy does not change the other. See /course list blackbox:true."
    lines = [only_for(refs, f"{clause}.") for refs, clause in receipt]
    paid = "".join(only_for(refs, f"; {clause}") for refs, clause in receipt)
    return Card(title, [note, *lines], summary=f"{title}{paid}.")


@action
def sell(ctx: CommandContext, command: c.Sell) -> Outcome:
    course, owner, character = _for_handover(ctx, command)
    course.require_owner(ctx.me, "sell", gm=ctx.gm)
    person, seller = course.owner, ctx.get(Character, course.character)
    if command.seller:  # a GM may name someone who has no sheet
        seller = ctx.exact(Character, command.seller) if ctx.gm else own_character(ctx, command.seller)
        person = seller.owner if seller else None
    options = {"course": tag(course), "resale": command.resale}
    options |= {"character": tag(character)} if character else {"person": owner}
    if price := credits_in(command.price or ""):
        payee = _payee(ctx, command, person, seller)
        options |= {"price": str(price)} | ({"payee": payee.id} if payee else {})
    elif command.ship:
        raise Refusal("ship: is paid the price, so it needs a price: that is a number of credits.")
    if owner == Course.NPC:  # the GM answers for them
        sold = _hand_over(ctx, c.Share.read(options))
        return sold if ctx.gm else hold_edit(ctx, sold)
    vendor = named(seller) if seller else command.seller or ("A seller" if ctx.gm else who(ctx.me))
    ends = " and ".join(ctx.seen_by(PUBLIC).name(System, end) for end in course.ends)
    buyer = named(character) if character else who(owner)
    terms = [
        f"It runs between {ends}.",
        command.price and f"Price: {command.price}",
        not command.resale and "Not for resale.",
    ]
    card = Card(f"{vendor} offers {buyer} a course", [line for line in terms if line])
    ask(
        ctx,
        "request",
        Question(verb=c.Share.verb, options=options, answers={"Buy": {}}, person=owner, as_gm=True),
        card,
    )
    return Outcome(public(card), {"name": course.name}, news=True, discreet=True)


@action
def certify(ctx: CommandContext, command: c.Certify) -> Outcome:
    course = ctx.find(Course, command.course)
    if original := ctx.get(Course, course.copy_of):  # the guild adopts the improvement
        original.certify(course)
        ctx.remove(course)
        course = original
    elif any(other.owner is None and other.id != course.id for other in ctx.named(Course, course.name)):
        raise Refusal(f"A public course is already called {course.name}. Rename this one with /course edit.")
    else:
        course.certify()
    card = drawn(cards.summary, course, f"{course.name} is certified")
    return Outcome(card, {"name": course.name}, about=[ctx.save(course)])


@action
def feeling(ctx: CommandContext, command: c.Feeling) -> Outcome:
    course = ctx.find(Course, command.course)
    course.give_feeling(command.feeling)
    character = ctx.get(Character, ctx.save(course).character)
    holder = named(character) if character else who(course.owner) if course.owner else "The crew"
    told = ctx.sees(course, audience=Audience(person=course.owner)) and course.owner not in (
        ctx.me,
        Course.NPC,
    )
    card = drawn(_feeling_card, f"{holder} has a {course.feeling} feeling", course.id, told)
    return Outcome(card, {"feeling": str(course.feeling)}, news=True, discreet=True)


def _feeling_card(ctx: CommandContext, felt: str, id: str, told: bool) -> Card:
    course = ctx.get(Course, id)
    title = f"{felt} about {course.name if course else 'a course'}"
    return Card(title, tone=Tone.SECRET, requires=[] if told else [GM_ONLY])


@action
def wormhole(ctx: CommandContext, command: c.PutWormhole) -> Outcome:
    course = ctx.find(Course, command.course)
    if command.remove and command.given("magnification"):
        raise Refusal(
            "A wormhole that is taken off has no magnification. Leave out magnification: or remove:."
        )
    if command.remove:
        course.remove_wormhole(command.name)
    else:
        course.add_wormhole(Wormhole(name=command.name, magnification=command.magnification))
    card = drawn(cards.summary, course, f"{course.name} is changed")
    return Outcome(card, {"wormholes": len(course.wormholes)}, about=[ctx.save(course)])
