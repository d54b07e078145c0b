"""`/route` and `/chart map`."""
