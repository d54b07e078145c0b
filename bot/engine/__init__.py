"""Runs a command whatever the game: its options, its context, its card, who is told what, and the log."""
