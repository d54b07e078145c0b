"""One folder a feature or a book: its options, what they do, and its cards. `bot/catalog.py` lists them."""
