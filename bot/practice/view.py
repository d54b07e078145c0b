"""The table as the page is told of it."""

from typing import Any

import discord

from bot.practice.table import Table


def view(table: Table, who: str) -> dict[str, Any]:
    """What one person reads, and which messages each channel holds, so that the page can mark new ones."""
    person = table.people[who]
    return {
        "people": {name: list(table.channels_of(name)) for name in table.people},
        "names": {str(id): name for id, name in table.names().items()},
        "mentionables": {kind.name: list(named) for kind, named in table.mentionables().items()},
        "posted": {
            name: [str(message.id) for message in channel.history()]
            for name, channel in table.channels.items()
        },
        "messages": {
            name: [_message(message, who) for message in channel.history(viewer=person)]
            for name, channel in table.channels_of(who).items()
        },
    }


def _message(message: discord.Message, who: str) -> dict[str, Any]:
    return {
        "id": str(message.id),
        "asker": message.interaction_metadata and message.interaction_metadata.user.name,
        "private": message.flags.ephemeral,
        "thinking": message.flags.loading,
        "content": message.content,
        "embeds": [embed.to_dict() for embed in message.embeds],
        "rows": [row.to_dict() for row in message.components],
        "files": [
            {"name": file.filename, "alt": file.description, "url": f"/files/{who}/{file.id}"}
            for file in message.attachments
        ],
    }
