"""`/route`, `/chart map` and `/map`."""
