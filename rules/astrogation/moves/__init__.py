"""Everything that a ship can do under this book."""
