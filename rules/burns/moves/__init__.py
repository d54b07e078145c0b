"""Everything that a ship or its crew can do under this book."""
