"""What the surface command families share, and the book's registration."""
