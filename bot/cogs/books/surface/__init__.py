"""The commands and cards of the landings-and-vehicles book."""
