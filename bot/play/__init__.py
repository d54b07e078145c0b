"""Joins the rules to the engine: makes a move into a command, finds its ship and crew, and applies its result."""
