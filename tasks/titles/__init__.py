"""The steps that describe titles."""
