"""`/campaign`: export, import and erasure."""
