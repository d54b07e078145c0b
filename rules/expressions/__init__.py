"""Everyday dice text, such as 3d6+2 or 4d6kh3: its terms, how it is read, and its odds."""
