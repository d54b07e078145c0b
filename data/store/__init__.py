"""The database: documents, the log, undo, and the one writer."""
