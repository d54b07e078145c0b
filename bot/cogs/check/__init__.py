"""`/check`."""
