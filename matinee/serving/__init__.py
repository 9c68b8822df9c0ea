"""Answering over HTTP from the live run."""
