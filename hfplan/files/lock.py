"""Keeps two programs from changing one file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hfplan.files.errors import InputError


@contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """The lock is the operating system's, so it ends with the process, however that ends.

    It is held on an empty file beside this one, since each save replaces the file itself.
    """
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    if not os.path.isdir(target.parent):
        raise InputError("its folder does not exist", file=path, mend="Check the folder's name.")
    if os.path.exists(target) and not os.path.isfile(target):
        raise InputError("is not a plain file", file=path, mend="Name a file, such as game.toml.")
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        mend = "Quit that one first. Other commands can read the file meanwhile, with --game."
        raise InputError("is open in another hfplan play", file=path, mend=mend) from None
    except OSError as error:
        cause = f"cannot be locked ({error.strerror or error})"
        raise InputError(cause, file=path, mend="Use a folder that you can write to.") from None
    try:
        yield
    finally:
        lock.release()
