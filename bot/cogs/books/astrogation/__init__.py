"""What the astrogation command families share, and the book's registration."""
