"""`/campaign`: several on a server, export, import and erasure."""
