"""The segments of an audience."""
