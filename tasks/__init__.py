"""Prefect tasks: thin, cached steps."""

from tasks.tuning import tune_process

tune_process()
