"""`/vehicle`: the registry, prices and damage."""
