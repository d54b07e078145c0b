"""The mechanisms that every command stands on. Nothing here imports discord."""
