"""Properties that must hold for every command in the tree."""
