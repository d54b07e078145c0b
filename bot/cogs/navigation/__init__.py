"""`/route` and `/map`."""
