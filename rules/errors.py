"""The one error that users are meant to read."""


class Refusal(Exception):
    """The command cannot be carried out. The message names the cause and the way out."""
