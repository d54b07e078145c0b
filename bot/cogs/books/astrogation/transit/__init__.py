"""`/transit`, `/flyin` and `/window`: travel within a system."""
