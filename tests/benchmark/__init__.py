"""Measures the real process against a loopback Discord: `python -m tests.benchmark [--quick] [SECTION...]`."""
