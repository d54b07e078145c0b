"""The import and export commands of `/chart` and `/ship`."""
