"""What a host relies on: backups, shards, logs, limits and indexes."""
