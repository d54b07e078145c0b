from bot.cogs.help.commands import Help, offered
from bot.engine.cards import Card, section
from bot.engine.commands import look_up
from bot.engine.markup import bold, code
from bot.engine.options import Options, fields_of
from bot.engine.table import Table
from bot.play import books
from data.matching import choose

_FOR_ALL = [
    ("/ship add name:Kestrel", "a ship that remembers where it is"),
    ("/crew add", "a character, so that you need not type skills"),
    ("/log", "the story so far"),
    ("/rules", "any ruling or table"),
]
_FOR_GMS = [
    ("/gm setup", "a GM role and a private channel"),
    ("/gm queue", "what waits for you"),
    ("/gm undo", "take a change back"),
]


def _tips(tips: list[tuple[str, str]]) -> list[str]:
    return [f"{code(example)}: {what}" for example, what in tips]


@look_up
def show_help(table: Table, command: Help) -> Card:
    in_use = books.in_use(table)
    if command.topic:
        return _topic(table, command.topic.removeprefix("/"))
    lines = [f"No set-up is needed. Start with {code(book.guide[0][0])}." for book in in_use[:1]]
    lines.append(
        f"Add {code('preview:true')} to any roll for its odds, or {code('dice:3 3 4')} for real dice."
    )
    fields = [section(f"{book.title} ({book.check.names[0]})", *_tips(list(book.guide))) for book in in_use]
    fields += [section("Any game", *_tips(_FOR_ALL)), section("For GMs", *_tips(_FOR_GMS))]
    notes = ["/help topic: lists a book's commands, or a command's options.", "An unofficial fan tool."]
    return Card("Astrogator runs your space travel", lines, fields, notes=notes)


def _topic(table: Table, text: str) -> Card:
    commands = offered(table)
    topics: dict[str, list[type[Options]]] = {verb: [command] for verb, command in commands.items()}
    for verb, command in commands.items():
        if " " in verb:
            topics.setdefault(verb.split()[0], []).append(command)
        if command.rulebook:
            topics.setdefault(command.rulebook, []).append(command)
    found = choose("topic", text, topics)
    if len(found) > 1:
        return Card("Commands", [f"{code(f'/{command.verb}')}: {command.__doc__}" for command in found])
    options = [
        f"{bold(name)}{' (required)' if field.is_required() else ''}: {field.description}"
        for name, field in fields_of(found[0]).items()
        if field.description
    ]
    return Card(f"/{found[0].verb}", [f"{found[0].__doc__}.", *options])
