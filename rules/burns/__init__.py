"""2d6 burn and coast: reaction drives, high G, and the drive as a weapon."""
