"""The documents of a campaign. `data/visibility.py` says what players may see of each."""
