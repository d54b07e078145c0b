"""`/ship`: the registry."""
