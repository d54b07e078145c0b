"""`/bridge`: a ship's live panel."""
