"""One folder a rulebook: its options and its cards. No book imports another."""
