"""What would be `bot/cogs/books/sailing`."""
