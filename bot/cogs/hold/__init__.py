"""`/hold`: cargo, stores and money."""
