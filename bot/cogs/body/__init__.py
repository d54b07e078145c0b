"""`/body`: planets and moons."""
