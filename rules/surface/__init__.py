"""Landings and surface vehicles, with symbol dice. Every table comes in as `Tables`."""
