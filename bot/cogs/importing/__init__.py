"""The import and export commands of `/crew`, `/course`, `/chart` and `/ship`."""
