"""What would be `rules/sailing`."""
