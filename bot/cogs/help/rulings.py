"""`/rules`: any ruling or table, and the house rules as they stand."""

from bot.cogs.help.commands import Rules, topics
from bot.cogs.help.table_rulings import chapters
from bot.engine.cards import Card, section
from bot.engine.commands import look_up
from bot.engine.context import CommandContext
from bot.engine.markup import bold, code
from bot.play import house_rules
from bot.play.books import catalog_of
from data.matching import choose


@look_up
def look_up_ruling(ctx: CommandContext, command: Rules) -> Card:
    if not command.topic:
        return _overview(ctx)
    name = choose("topic", command.topic, {name: name for name in topics(ctx)})
    if name in catalog_of(ctx).house_rules:
        return Card(
            f"{name}: {house_rules.current(ctx, name)}",
            [house_rules.describe(ctx, name), f"A GM changes it with {code('/gm rule')}."],
        )
    text = next(book.topics[name] for book in chapters(ctx) if name in book.topics)(ctx)
    return Card(name.replace("-", " ").capitalize(), text)


def _overview(ctx: CommandContext) -> Card:
    fields = []
    for book in chapters(ctx):
        names = [name.replace("_", "-") for name in book.house_rules.model_fields]
        values = [f"{name}: {bold(house_rules.current(ctx, name))}" for name in names]
        fields.append(section(book.title, *values, f"Topics: {', '.join(book.topics)}"))
    return Card("Rulings and house rules", [f"Read one with {code('/rules topic:')}."], fields)
