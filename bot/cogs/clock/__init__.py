"""`/timeline`."""
