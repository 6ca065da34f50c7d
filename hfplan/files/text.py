"""Reading text as people save it, and writing files so that a failure loses nothing."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from hfplan.files.errors import InputError

MAX_FILE_BYTES = 8 * 2**20

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

_inputs: ContextVar[frozenset[str] | None] = ContextVar("inputs", default=None)


class TextFile(NamedTuple):
    text: str
    data: bytes
    is_utf8: bool


@contextmanager
def noting_inputs() -> Iterator[None]:
    """Remember the files that are read inside the block, for `is_input`. Blocks may nest."""
    token = _inputs.set(_inputs.get() or frozenset())
    try:
        yield
    finally:
        _inputs.reset(token)


def is_input(path: str | os.PathLike[str]) -> bool:
    """Whether the command that is running has read this file, under any name."""
    return any(
        os.path.exists(each) and os.path.samefile(each, path) for each in _inputs.get() or ()
    )


def read_text(path: str | os.PathLike[str]) -> str:
    """The file's text with plain line ends, whichever common encoding it was saved in."""
    return read_file(path).text


def read_file(path: str | os.PathLike[str]) -> TextFile:
    """As `read_text`, with the bytes too."""
    from charset_normalizer import from_bytes

    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        cause = f"cannot be read ({error.strerror or error})"
        raise InputError(cause, file=path, mend="Check the file's name and folder.") from None
    if len(data) > MAX_FILE_BYTES:
        cause = f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"
        raise InputError(cause, file=path, mend="Check that this is the file you meant.")
    if (inputs := _inputs.get()) is not None:
        _inputs.set(inputs | {os.path.abspath(path)})
    # Our files are not prose, so the threshold is lax, and UTF-8 wins wherever it fits.
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    match = min(fits, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match):
        raise InputError("is not a text file", file=path, mend="Save it as plain text (UTF-8).")
    return TextFile(_tidied(str(match)), data, match.encoding == "utf_8")


def _tidied(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # Text copied from a chat or a manual may come inside a code fence. Its lines stay, blank.
    if text.lstrip().startswith("```") and text.rstrip().endswith("```"):
        text = re.sub(r"\A(\s*)```.*|```\s*\Z", lambda fence: fence[1] or "", text)
    return unicodedata.normalize("NFC", text)


def is_read_only(path: str | os.PathLike[str]) -> bool:
    """Whether the file exists and is marked read-only, which a rename over it would ignore."""
    return os.path.isfile(path) and not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` only once it is whole.

    A path that the user names as an output goes through `hfplan.files.output` instead.
    """
    if is_read_only(path):
        mend = "Nothing was changed. Make it writable, or use another name."
        raise InputError("is read-only", file=path, mend=mend)
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or device: write through
            with open(path, "wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = f"cannot be written ({error.strerror or error})"
        mend = "Nothing was changed. Check that the folder exists, is writable and has room."
        if os.name == "nt" and isinstance(error, PermissionError) and os.path.isfile(path):
            mend = "Nothing was changed. Close the file in any program that has it open."
        raise InputError(cause, file=path, mend=mend) from None


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8 text atomically."""
    with replacing(path) as file:
        file.write(text.encode())


def keep_copy(path: str | os.PathLike[str], data: bytes) -> str:
    """Write the bytes beside `path`, under a name that is free. Returns that name."""
    names = (f"{os.fspath(path)}.bak{number or ''}" for number in count())
    name = next(name for name in names if not os.path.lexists(name))
    with replacing(name) as file:
        file.write(data)
    return name
