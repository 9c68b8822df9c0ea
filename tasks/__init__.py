"""Prefect tasks: thin, cached steps."""

import os

# Threaded BLAS sums in an order that follows the thread count, and would compete with the shards for cores.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
