"""How one file names another, so that the two can be moved together."""

import os
from contextlib import suppress
from pathlib import Path


def relative_name(file: str | os.PathLike[str], named_in: str | os.PathLike[str]) -> str:
    """The path of `file` as `named_in` should spell it: from its own folder, with slashes."""
    full = Path(file).absolute()
    full = full.parent.resolve() / full.name
    with suppress(ValueError):  # it is on another drive
        return Path(os.path.relpath(full, Path(named_in).parent.resolve())).as_posix()
    return os.fspath(full)
