"""A whole rulebook in miniature, laid out as a real one is. It proves that adding one changes no other code."""
