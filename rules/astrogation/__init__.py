"""3d6 astrogation: jumps, courses, mishaps and torch travel."""
