"""Which failures are worth another try: those of a disk, a network or a worker, and not those of input or code."""

import errno

RETRY_SECONDS = [1.0, 10.0]
_LASTING = {errno.ENOENT, errno.EACCES, errno.EPERM, errno.EISDIR, errno.ENOTDIR, errno.EROFS, errno.EFBIG}
_LOST_WORKER = "KilledWorker"


def can_pass(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno not in _LASTING
    return type(error).__name__ == _LOST_WORKER
