"""`/gm`: the desk, overrides and settings."""
