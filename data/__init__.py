"""What a server remembers: documents, the log, the store, and files in and out."""
