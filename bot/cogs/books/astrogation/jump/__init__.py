"""`/jump`, `/blindjump` and `/recover`."""
