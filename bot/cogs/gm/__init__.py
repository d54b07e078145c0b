"""The commands under `/gm`, and the buttons of the GM's queue."""
