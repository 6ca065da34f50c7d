"""The file that says what a dummy's d10 values name."""

import os
from importlib.resources import files
from typing import Annotated

from pydantic import Field

from hfplan.alien.engine.dummy import Numbering
from hfplan.alien.pieces import PORTS, N, Territory
from hfplan.alien.words import FACILITIES, TERRITORIES
from hfplan.files.documents import Document, Table, parse_document, read_document
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex

VERSION = 1


class _File(Table):
    facilities: Annotated[list[str], Field(min_length=len(PORTS), max_length=len(PORTS))]
    territories: Annotated[list[str], Field(min_length=len(Territory), max_length=len(Territory))]


def load_numbering(path: str | os.PathLike[str] | None = None) -> Numbering:
    """The numbering in this file, or else the inferred one."""
    if path is None:
        text = files("hfplan.alien.data").joinpath("d10.toml").read_text("utf-8")
        document = parse_document(text, _File, VERSION, "d10.toml")
    else:
        document = read_document(path, _File, VERSION)
    return Numbering(
        _each_once(document, "facilities", FACILITIES, list(PORTS)),
        _each_once(document, "territories", TERRITORIES, list(Territory)),
        inferred=path is None,
    )


def _each_once(
    document: Document[_File], key: str, index: NameIndex[N], wanted: list[N]
) -> tuple[N, ...]:
    with document.at(key):
        found = tuple(map(index.find, getattr(document.content, key)))
        for each in wanted:
            if each not in found:
                raise InputError(f"{each} has no number", mend="List each once.")
    return found
