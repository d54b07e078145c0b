"""`/crew`: characters and their stations."""
