"""What every book shares: where a ship is, what changes that, and what a move is."""
