"""The least that a discord.py bot can do for /jump: one constant embed, with no rules and no storage."""

import discord

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)
client.setup_hook = tree.sync


@tree.command()
async def jump(interaction: discord.Interaction, course: str, skill: int, dice: str) -> None:
    embed = discord.Embed(title=course, description="Arrived. " * 20)
    for name in ("Roll", "Modifiers", "Arrival", "Clock"):
        embed.add_field(name=name, value=f"{skill} {dice} " * 5)
    await interaction.response.send_message(embed=embed)


if __name__ == "__main__":
    client.run("stand-in")
