"""`/check` and `/roll`."""
