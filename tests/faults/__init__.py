"""What the real process does when things go wrong around it."""
