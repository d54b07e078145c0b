"""The burn-and-coast book: `/burn` and `/ship rocket`."""
