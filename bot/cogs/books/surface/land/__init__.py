"""`/land`: entry, descent, touchdown and take-off."""
