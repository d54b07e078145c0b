from bot.cogs.check.commands import BookOptions, Check
from bot.engine.cards import Card, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play import books
from bot.play.bare_checks import Attempt
from bot.play.books import Book
from bot.play.crew import Hand, Skill, best_at, hand_of, own_character
from data.matching import choose
from rules.errors import Refusal
from rules.modifiers import applying

_BOOK_OPTIONS = set(BookOptions.model_fields)


@action
def check(table: Table, command: Check) -> Outcome:
    book, attempt = _prepare(table, command)
    return book.check.roll(table, attempt, command)


@look_up
def check_odds(table: Table, command: Check) -> Card:
    book, attempt = _prepare(table, command)
    card = book.check.preview(table, attempt, command)
    card.buttons.append(roll_it(command))
    return card


def book_and_skill(table: Table, command: Check) -> tuple[Book, Skill | None]:
    skill = choose("skill", command.sheet, books.skills(table)) if command.sheet else None
    book = next((book for book in books.in_use(table) if skill is None or skill in book.skills), None)
    if not command.book and not skill:  # an option that only one book has says which book is meant
        given = command.model_fields_set
        only = [
            b
            for b in books.in_use(table)
            if given & _options_of(b) and given & _BOOK_OPTIONS <= _options_of(b)
        ]
        book = only[0] if len(only) == 1 else book
    if command.book:
        book = books.find(command.book)
        if skill and skill not in book.skills:
            raise Refusal(f"{skill.label} is no skill of {book.title}, and the books' numbers never mix.")
    if book is None or book not in books.in_use(table):
        others = " or ".join(f"/check book:{book.check.names[0]}" for book in books.in_use(table))
        raise Refusal(
            f"This server has switched that book off. Use {others or '/roll'}, or ask a GM for /gm book."
        )
    if misplaced := sorted((_BOOK_OPTIONS - _options_of(book)) & command.model_fields_set):
        raise Refusal(
            f"A {book.check.names[0]} check has no {misplaced[0]}:. Leave it out, or name its book:."
        )
    return book, skill


def _prepare(table: Table, command: Check) -> tuple[Book, Attempt]:
    book, skill = book_and_skill(table, command)
    character = own_character(table, command.character) if command.character else None
    if skill:
        hand = hand_of(table, character or best_at(table, skill), skill, command.skill)
        if hand is None:
            raise Refusal(
                f"No such sheet of yours has {skill.label}. Set it with /crew skill, or give skill:."
            )
    else:
        hand = None if command.skill is None else Hand(command.skill, "skill", character)
    return book, Attempt(hand, command.reason, applying(("modifier", command.modifier)))


def _options_of(book: Book) -> set[str]:
    return set(book.check.options.model_fields)
