"""The writer as a child process, so that the rules and the commit have a core of their own.

Numbered jobs go down its standard input, and their results come back up its standard output. It ignores signals
and ends when its input does, so it outlasts the bot only by the work in hand.
"""
