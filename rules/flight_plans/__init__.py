"""Percentile flight plans: maneuvers, their Thresholds and their thrust."""
