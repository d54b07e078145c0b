from bot.cogs.help.commands import Help, offered
from bot.cogs.help.overview import overview
from bot.engine.cards import Card
from bot.engine.commands import look_up
from bot.engine.context import CommandContext
from bot.engine.markup import bold, code
from bot.engine.options import Options, fields_of
from data.matching import choose


def _topic(ctx: CommandContext, text: str) -> Card:
    commands = offered(ctx)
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


@look_up
def show_help(ctx: CommandContext, command: Help) -> Card:
    return _topic(ctx, command.topic.removeprefix("/")) if command.topic else overview(ctx)
