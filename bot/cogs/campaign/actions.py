from bot.cogs.campaign import commands as c
from bot.core.cards import Card
from bot.core.commands import look_up
from bot.core.table import Table
from data import export


@look_up
def export_campaign(table: Table, command: c.Export) -> Card:
    files = export.attachments("campaign.json", export.campaign_json(table.rows))
    lines = ["It holds every secret, so keep it from the players. /campaign import restores it."]
    if len(files) > 1:
        lines.append(f"It comes in {len(files)} parts. Keep them all.")
    return Card("Your campaign", lines, files=files)
