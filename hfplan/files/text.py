"""Reading text as people save it, and writing files so that a failure loses nothing."""

import codecs
import errno
import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hfplan.files.errors import InputError

MAX_FILE_BYTES = 8 * 2**20
PIPE_SECONDS = 2.0  # for another program to open the far end of a named pipe

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: str | os.PathLike[str]) -> str:
    """The file's text with plain line ends, whichever common encoding it was saved in."""
    try:
        with open(path, "rb", opener=_open_soon) as file:
            data = b""
            while len(data) <= MAX_FILE_BYTES and (more := file.read(max(len(data), 2**14))):
                data += more
    except OSError as error:
        cause = f"cannot be read ({error.strerror or error})"
        raise InputError(cause, file=path, mend="Check the file's name and folder.") from None
    if not data and Path(path).is_fifo():
        raise InputError("is a pipe with nothing in it", file=path, mend="Name a file.")
    if len(data) > MAX_FILE_BYTES:
        cause = f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"
        raise InputError(cause, file=path, mend="Check that this is the file you meant.")
    text = _decode(data)
    if text is None or "\0" in text:
        raise InputError("is not a text file", file=path, mend="Save it as plain text (UTF-8).")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # Text copied from a chat or a manual may come inside a code fence. Its lines stay, blank.
    if text.lstrip().startswith("```") and text.rstrip().endswith("```"):
        text = re.sub(r"\A(\s*)```.*|```\s*\Z", lambda fence: fence[1] or "", text)
    return unicodedata.normalize("NFC", text)


def _open_soon(path: str, flags: int) -> int:
    """As os.open, which would wait for ever on a named pipe that nothing else has open."""
    if os.name != "posix" or not Path(path).is_fifo():
        return os.open(path, flags)
    import select

    try:
        pipe = os.open(path, flags | os.O_NONBLOCK)
    except OSError as error:
        if error.errno != errno.ENXIO:
            raise
        raise InputError("is a pipe that nothing reads", file=path, mend="Name a file.") from None
    if not flags & os.O_WRONLY:
        select.select([pipe], [], [], PIPE_SECONDS)
    os.set_blocking(pipe, True)
    return pipe


def _decode(data: bytes) -> str | None:
    encodings = [name for mark, name in _MARKS if data.startswith(mark)]
    if not encodings and data.count(0) > len(data) // 4:  # UTF-16 without its mark
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ("utf-8", "cp1252"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return None


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` only once it is whole."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or device: write through
            with open(path, "wb", opener=_open_soon) as file:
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
        raise InputError(cause, file=path, mend=mend) from None


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8 text atomically."""
    with replacing(path) as file:
        file.write(text.encode())
