"""Writing a file so that a crash leaves the old one or the new one, never half of either."""

import errno
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from analysis.errors import OncoWeaveError

PARTIAL_FILES = ".*.partial"
# NumPy reports a short write without a number.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, None)
_REPLACE_TRIES = 20


class StorageError(OncoWeaveError):
    """The data folder could not be written or read."""


def storage_error(error: OSError) -> StorageError:
    """In a user's words, and without the server's paths."""
    if error.errno in _NO_ROOM:
        return StorageError(
            "The disk is full, so this could not be stored. What was stored before is unharmed. "
            "Free some space (the Status page shows what takes it), and try again."
        )
    return StorageError(f"The data folder could not be used: {error.strerror}.")


@contextmanager
def atomic_write(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    partial = path.with_name(PARTIAL_FILES.replace("*", uuid.uuid4().hex))
    try:
        partial.touch(0o600 if private else 0o666)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(partial, path)
    except OSError as error:
        raise storage_error(error) from error
    finally:
        partial.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    """Windows refuses this while another thread is reading either, which does not last."""
    for _ in range(_REPLACE_TRIES - 1):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


def size_of(folder: Path) -> int:
    """In bytes. Files may come and go meanwhile."""
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                size += Path(parent, name).stat().st_size
    return size


def in_units(size: float) -> str:
    if size >= 10**9:
        return f"{size / 10**9:,.1f} GB"
    return f"{size / 10**6:.0f} MB" if size >= 10**6 else f"{size / 10**3:.0f} kB"
