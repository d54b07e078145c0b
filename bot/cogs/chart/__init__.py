"""`/chart`: systems and places."""
