"""`/microjump` and `/stardrive extend`."""
