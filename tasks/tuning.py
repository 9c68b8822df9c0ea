"""Settings of the process that runs the steps. They take effect only before NumPy and Arrow are imported."""

import ctypes
import os

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_MEGABYTE = 2**20


def tune_process() -> None:
    # Threaded BLAS sums in an order that follows the thread count, and would compete with the shards for cores.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    # One heap for all threads and libraries, whose freed blocks are used again: half the memory and the page faults.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        for option, value in {_ARENA_MAX: 1, _MMAP_THRESHOLD: 31 * _MEGABYTE, _TRIM_THRESHOLD: 256 * _MEGABYTE}.items():
            mallopt(option, value)
