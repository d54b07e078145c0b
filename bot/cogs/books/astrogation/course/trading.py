"""Courses changing hands, and the GM's say over them."""

from itertools import count

from bot.cogs.books.astrogation.course import cards
from bot.cogs.books.astrogation.course import commands as c
from bot.engine.cards import Card, Tone
from bot.engine.commands import action
from bot.engine.holding import ask
from bot.engine.markup import GM_ONLY, named, veil, who
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from data.models.base import TABLE, Audience
from data.models.chart import MOST_WORMHOLES, Course, System, Wormhole
from data.models.crew import Character
from data.models.pending import Question
from data.store.view import tag
from rules.errors import Refusal
from rules.names import LONGEST_NAME, fold


def _for_handover(table: Table, command: c.Handover) -> tuple[Course, str, Character | None]:
    """The course, and the person and any character who are to get it."""
    course = table.find(Course, command.course)
    if table.sees(course, audience=TABLE):
        raise Refusal(
            f"Everyone can already fly {course.name}. Only a private or hidden course can be handed over."
        )
    if not course.resale:
        table.require_gm(f"pass on {course.name}, which is not for resale")
    character = table.find(Character, command.character) if command.character else None
    person = table.person_for(command.with_) if command.with_ else None
    owner = (
        (character.owner or Course.NPC)
        if character
        else person.id
        if person
        else getattr(command, "person", None)
    )
    if owner is None:
        raise Refusal("Say who gets it, with with: for a player or character: for a character.")
    if character and person and person.id != owner:
        raise Refusal(
            f"{character.name} is not {person.name}'s character. Give only one of with: and character:."
        )
    if owner == course.owner and not (character and character.id != course.character):
        raise Refusal(f"{course.name} is already in that blackbox.")
    return course, owner, character


def _name_for(table: Table, course: Course, owner: str) -> str:
    """The same name, unless the receiver would then lose sight of a course that they have."""

    def free(name: str) -> bool:
        rivals = table.documents.keyed(Course, fold(name))
        return not any(
            r.id != course.copy_of and table.sees(r, audience=Audience(person=owner)) for r in rivals
        )

    numbered = (f"{course.name[: LONGEST_NAME - 6]} {number}" for number in count(2))
    return course.name if free(course.name) else next(filter(free, numbered))


@action
def share(table: Table, command: c.Share) -> Outcome:
    course, owner, character = _for_handover(table, command)
    copy = course.model_copy(deep=True, update={"name": _name_for(table, course, owner), "owner": owner})
    copy.character, copy.resale = character.id if character else None, command.resale
    copy.hidden, copy.feeling = False, None
    table.add(copy)
    receiver = character.name if character else who(owner)
    title = (
        f"{receiver} gets a copy of {veil(course.ref, course.name, veil(copy.ref, copy.name, 'a course'))}"
    )
    lines = [
        "It is theirs alone: work on one copy does not change the other. See /course list blackbox:true."
    ]
    return Outcome(Card(title, lines), {"name": course.name}, discreet=True)


@action
def sell(table: Table, command: c.Sell) -> Outcome:
    course, owner, character = _for_handover(table, command)
    if owner == Course.NPC:
        raise Refusal("A sale needs a player to buy. Between NPCs, use /course share.")
    seller = table.get(Character, course.character)
    vendor = command.seller or (seller.name if seller else "A seller")
    ends = " and ".join(named(table.need(System, end)) for end in course.ends)
    buyer = character.name if character else who(owner)
    terms = [
        f"It runs between {ends}.",
        command.price and f"Price: {command.price}",
        not command.resale and "Not for resale.",
    ]
    card = Card(f"{vendor} offers {buyer} a course", [line for line in terms if line])
    options = {"course": tag(course), "resale": command.resale}
    options |= {"character": tag(character)} if character else {"person": owner}
    ask(
        table,
        "request",
        Question(verb=c.Share.verb, options=options, answers={"Buy": {}}, person=owner, as_gm=True),
        card,
    )
    return Outcome(card, {"name": course.name}, discreet=True)


@action
def certify(table: Table, command: c.Certify) -> Outcome:
    course = table.find(Course, command.course)
    if original := table.get(Course, course.copy_of):  # the guild adopts the improvement
        original.difficulty, original.malf = course.difficulty, course.malf
        table.remove(course)
        course = original
    elif any(other.owner is None and other.id != course.id for other in table.named(Course, course.name)):
        raise Refusal(f"A public course is already called {course.name}. Rename this one with /course edit.")
    course.certified, course.untested, course.improved, course.resale = True, False, False, True
    course.owner = course.character = course.copy_of = course.feeling = None
    card = cards.summary(table, course, f"{course.name} is certified")
    return Outcome(card, {"name": course.name}, about=[table.save(course)])


@action
def feeling(table: Table, command: c.Feeling) -> Outcome:
    course = table.find(Course, command.course)
    if not course.untested:
        raise Refusal(f"{course.name} has been flown, so its numbers are known.")
    course.feeling = command.feeling or ("good" if course.difficulty >= 0 and course.malf >= 14 else "bad")
    character = table.get(Character, table.save(course).character)
    holder = character.name if character else who(course.owner) if course.owner else "The crew"
    told = course.on_chart(table.documents) and (
        course.owner is None or course.owner not in (table.me, Course.NPC)
    )
    title = f"{holder} has a {course.feeling} feeling about {veil(course.ref, course.name, 'a course')}"
    return Outcome(
        Card(title, tone=Tone.SECRET, veils=[] if told else [GM_ONLY]),
        {"feeling": course.feeling},
        discreet=True,
    )


@action
def wormhole(table: Table, command: c.PutWormhole) -> Outcome:
    course = table.find(Course, command.course)
    chain = {fold(hole.name): hole for hole in course.wormholes}
    if not command.remove:
        chain[fold(command.name)] = Wormhole(name=command.name, magnification=command.magnification)
    elif chain.pop(fold(command.name), None) is None:
        raise Refusal(
            f"{course.name} does not pass through {command.name}. /course show lists its wormholes."
        )
    if len(chain) > MOST_WORMHOLES:
        raise Refusal(f"A course may pass through {MOST_WORMHOLES} wormholes.")
    course.wormholes = list(chain.values())
    card = cards.summary(table, course, f"{course.name} is changed")
    return Outcome(card, {"wormholes": len(chain)}, about=[table.save(course)])
