"""The one guard on what an output may replace. Every file that a user names is written here.

No output replaces an input of the same command, a game that is open, or a read-only file.
Beyond that, a plan or a map replaces a file only when forced, and an export (a table, a
picture, JSON) replaces anything but a file in one of hfplan's input formats.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from hfplan.files.errors import InputError
from hfplan.files.lock import is_locked
from hfplan.files.text import is_input, noting_inputs, read_text, replacing, write_text

_Path = str | os.PathLike[str]

_ANOTHER = "Nothing was changed. Choose another name."
_INPUT_SUFFIXES = (".toml", ".hfmap")
# How each input format shows itself in a file of any name.
_INPUT_FORMATS = {
    "a game, plan or other TOML file": (
        r"""\A(?:\s|#[^\n]*)*+(?:["']?[\w.-]+["']?[ \t]*=|\[\[?[\w. -]+\]\]?[ \t]*(?:#|$))"""
    ),
    "a map": r'^[ \t]*(?:line \S+ - \S|include \S+\.hfmap|board "[^"]*"[ \t]*$)',
    "a trace": r'\A\s*\{(?s:.*)"points"\s*:\s*\{',
    "a trace's side table": r"\A[^\n]*\btrace[ _-]id\b",
}
_JSON_MAP = {"a map": r'\A\s*\{(?=(?s:.*)"spaces"\s*:\s*\[)(?s:.*)"links"\s*:\s*\['}


def check_save(path: _Path, *, force: bool = False) -> None:
    """Refuse a path that `save_text` would refuse, so that a command can before it works."""
    _check_any_output(path)
    if _holds_something(path) and not force:
        mend = "Choose another name, or add --force to replace it."
        raise InputError("already exists", file=path, mend=mend)


def save_text(path: _Path, text: str, *, force: bool = False) -> None:
    """Write a plan or a map: a file that the user may go on to edit."""
    check_save(path, force=force)
    write_text(path, text)


def check_export(path: _Path, *, of_map: bool = False) -> None:
    """Refuse a path that `exporting` would refuse. A map's export may replace a map in JSON."""
    _check_any_output(path)
    if _holds_something(path) and (kind := _input_format(path, of_map)):
        raise InputError(f"is {kind}, which an export never replaces", file=path, mend=_ANOTHER)


@contextmanager
def exporting(path: _Path, *, of_map: bool = False) -> Iterator[BinaryIO]:
    """A file for a table, a picture or JSON, which replaces an earlier export once it is whole."""
    check_export(path, of_map=of_map)
    with replacing(path) as file:
        yield file


def export_text(path: _Path, text: str, *, of_map: bool = False) -> None:
    """As `exporting`, for UTF-8 text."""
    with exporting(path, of_map=of_map) as file:
        file.write(text.encode())


def _check_any_output(path: _Path) -> None:
    if is_locked(path):
        cause = "is a game that is open in hfplan play, and the output would overwrite it"
        raise InputError(cause, file=path, mend=_ANOTHER)
    if os.path.isfile(path) and is_input(path):
        cause = "is an input of this command, and the output would overwrite it"
        raise InputError(cause, file=path, mend=_ANOTHER)


def _holds_something(path: _Path) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _input_format(path: _Path, of_map: bool) -> str | None:
    text = ""
    with noting_inputs(), suppress(InputError):  # a look at it does not make it an input
        text = read_text(path)
    signs = [*_INPUT_FORMATS.items(), *(() if of_map else _JSON_MAP.items())]
    found = next((kind for kind, sign in signs if re.search(sign, text, re.M | re.I)), None)
    suffix = os.path.splitext(os.path.realpath(path))[1].lower()
    return found or (f"a {suffix} file" if suffix in _INPUT_SUFFIXES else None)
