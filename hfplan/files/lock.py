"""Keeps two programs from changing one file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hfplan.files.errors import InputError
from hfplan.files.text import is_read_only


@contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[bool]:
    """Hold the file's lock. Yields False, with no lock, if the file can only be looked at.

    The lock is the operating system's, so it ends with the process, however that ends.
    """
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    if not os.path.isdir(target.parent):
        raise InputError("its folder does not exist", file=path, mend="Check the folder's name.")
    if os.path.exists(target) and not os.path.isfile(target):
        raise InputError("is not a plain file", file=path, mend="Name a file, such as game.toml.")
    lock = FileLock(_lock_file(path))
    try:
        if not is_read_only(target):
            lock.acquire(blocking=False)
    except Timeout:
        mend = "Quit that one first. Other commands can read the file meanwhile, with --game."
        raise InputError("is open in another hfplan play", file=path, mend=mend) from None
    except OSError as error:
        if not os.path.exists(target):
            cause = f"cannot be made ({error.strerror or error})"
            raise InputError(cause, file=path, mend="Use a folder that you can write to.") from None
    try:
        yield lock.is_locked
    finally:
        lock.release()


def is_locked(path: str | os.PathLike[str]) -> bool:
    """Whether any program, this one included, holds the file's lock."""
    if not os.path.exists(_lock_file(path)):
        return False
    from filelock import FileLock, Timeout

    try:
        with FileLock(_lock_file(path), blocking=False):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def _lock_file(path: str | os.PathLike[str]) -> str:
    """An empty file beside the locked one, since each save replaces that."""
    folder, name = os.path.split(os.path.realpath(path))
    return os.path.join(folder, f".{name}.lock")
