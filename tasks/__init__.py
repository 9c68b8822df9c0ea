"""Prefect tasks: thin, cached steps."""
