"""Predicting the rating that a viewer would give a title."""
