"""A move becomes a command: the ship, the hands, the rights and the card's frame."""
