"""`/rules`: any ruling or table, and the house rules as they stand."""

from bot.cogs.help.commands import Rules, topics
from bot.cogs.help.table_rulings import chapters
from bot.engine.cards import Card, section
from bot.engine.commands import look_up
from bot.engine.markup import bold, code
from bot.engine.table import Table
from bot.play import house_rules
from bot.play.books import catalog_of
from data.matching import choose


@look_up
def look_up_ruling(table: Table, command: Rules) -> Card:
    if not command.topic:
        return _overview(table)
    name = choose("topic", command.topic, {name: name for name in topics(table)})
    if name in catalog_of(table).house_rules:
        return Card(
            f"{name}: {house_rules.current(table, name)}",
            [house_rules.describe(table, name), f"A GM changes it with {code('/gm rule')}."],
        )
    text = next(book.topics[name] for book in chapters(table) if name in book.topics)(table)
    return Card(name.replace("-", " ").capitalize(), text)


def _overview(table: Table) -> Card:
    fields = []
    for book in chapters(table):
        names = [name.replace("_", "-") for name in book.house_rules.model_fields]
        values = [f"{name}: {bold(house_rules.current(table, name))}" for name in names]
        fields.append(section(book.title, *values, f"Topics: {', '.join(book.topics)}"))
    return Card("Rulings and house rules", [f"Read one with {code('/rules topic:')}."], fields)
