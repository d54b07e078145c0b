"""What an action returns for the runner to log and send."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.engine.cards import Button, Card
from bot.engine.context import CommandContext
from bot.engine.markup import GM_ONLY
from bot.engine.request import Post
from data.models.base import Document
from data.store.view import Unseen
from data.visibility import policy_of
from rules.errors import Refusal
from rules.space.moves import Facts

Drawing = Callable[[CommandContext], Card]


@dataclass(slots=True)
class Outcome:
    """A plain card goes only to readers who know all that the action loaded. A `Drawing` is drawn for each reader."""

    card: Card | Drawing
    facts: Facts = field(default_factory=dict)
    about: Sequence[Document] = ()  # whoever cannot see one of these learns nothing
    involves: Sequence[Document] = ()  # further craft whose logs it belongs in
    context: CommandContext | None = None  # if it was carried out for someone other than whoever pressed
    needs_approval: bool = False  # under strict trust
    # Who is told, and where:
    notice: Card | Drawing | None = None  # what the table sees in place of the card
    news: bool = False  # it is play and not preparation, so it reaches the table even from the GM channel
    gm_only: bool = False  # players hear nothing of it
    discreet: bool = False  # the typed options hold a secret, so the reply is private
    channel: int | None = None  # where the public card belongs, if not here
    ping_users: tuple[int, ...] = ()  # with the public card
    posts: list[Post] = field(default_factory=list)
    # How it is logged and undone:
    digest: bytes | None = None  # of its options, if a repeat of it is to be noticed
    closes: list[int] = field(default_factory=list)  # entries that are undone along with this one
    stands: bool = False  # its player cannot take it back
    independent: bool = False  # it depends on nothing that it read, so it blocks nobody's undo
    final: bool = False  # nobody can undo it

    @property
    def subjects(self) -> list[str]:
        """The keys that a reader must know to be told of this outcome at all."""
        keys = [key for document in self.about if document.id and (key := policy_of(document).key(document))]
        return [*keys, GM_ONLY] if self.gm_only else keys


def drawn(draw: Callable[..., Card], *arguments: object) -> Drawing:
    """A drawing that calls `draw` with each reader's context, and that reader's copy of any document among the arguments."""

    def known(reader: CommandContext, value: object) -> object:
        if not isinstance(value, Document):
            return value
        if (copy := reader.copy_of(value)) is None:
            raise Unseen("That is not known here.")
        return copy

    return lambda reader: draw(reader, *(known(reader, value) for value in arguments))


def amended(shown: Card | Drawing, change: Callable[[Card], Card]) -> Card | Drawing:
    """The card with this change, which a drawing gets each time that it is drawn."""
    return change(shown) if isinstance(shown, Card) else lambda reader: change(shown(reader))


def public(card: Card) -> Drawing:
    """A drawing of a card that names nothing secret besides the outcome's `about`."""
    return lambda reader: replace(card)


class Blocked(Refusal):
    """A refusal, with the buttons that lead out of it."""

    def __init__(self, refusal: Refusal, buttons: Sequence[Button]) -> None:
        super().__init__(str(refusal), mended_by=refusal.mended_by, obstacle=refusal.obstacle)
        self.buttons = buttons
