"""`/course`: certified courses, plotting and blackboxes."""
