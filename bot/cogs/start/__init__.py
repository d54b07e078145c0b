"""`/gm start` and Join: from an empty server to a crewed ship."""
