"""Reads the map notation (docs/maps.md)."""

import os
import re
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import cast

from hfplan.board.builder import BoardBuilder, clean_text
from hfplan.board.connections import Connections, Stop, Stops
from hfplan.board.marks import CLEARABLE, KINDS, parse_space, with_marks, without
from hfplan.board.model import Board, Link
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, listed, one_of
from hfplan.files.text import read_text
from hfplan.files.versions import check_version
from hfplan.rulebook.zones import ZONES, Zone

VERSION = 1
MAX_INCLUDES = 100
MAX_EDITS = 5_000  # each one looks through the whole map
_LINE_EDITS = {"cut": Connections.cut, "redraw": Connections.redraw, "extend": Connections.extend}
_SPACE_EDITS = ("change", "clear", "drop")
_EDITS = (*_SPACE_EDITS, *_LINE_EDITS)
STATEMENTS = ("version", "board", "include", "zone", "line", "road", "elevator", *_EDITS)

# What word processors and phones put in place of plain dashes and arrows.
_TYPOGRAPHY = {
    **dict.fromkeys(range(0x2010, 0x2016), "-"),
    0x2014: " - ",
    0x2212: "-",
    0x2192: " > ",
    0x2190: " < ",
    0x200B: "",
    0xFEFF: "",
}
_WORD = re.compile(
    r"""(?:(?P<key>[^\s="#]+)\s*=\s*)?
    (?: "(?P<straight>(?:[^"\\]|\\.)*+)"
      | ["\u201c\u201d\u201e](?P<curly>[^"\u201c\u201d]*)["\u201c\u201d]
      | ['\u2018](?P<single>.*?)['\u2019](?!\S)
      | (?P<comment>\#.*)
      | (?P<bare>[^\s\#]+) )""",
    re.VERBOSE,
)
_QUOTES = "\"'\u201c\u201d\u201e\u2018"
_NEEDS_CARE = re.compile(f"[{_QUOTES}#=]")
_STOP_OR_SIGN = re.compile(r"-*>|<-*|-+|[^\s<>-]+(?:-[^\s<>-]+)*+")
_SIGNPOST = re.compile(rf"\s*\S+\s+(?P<colour>[{_QUOTES}].*?[{_QUOTES}]|\S+)\s+(?P<stops>.*)")
_SIGNS = ("-", ">", "<")


def parse_board(text: str, file: str | os.PathLike[str] | None = None) -> Board:
    """The board that a text describes. Errors name `file`, and includes are found beside it."""
    path = None if file is None else os.fspath(file)
    reader = _Reader(os.path.splitext(os.path.basename(path or "map"))[0])
    reader.read(text, path, "earth")
    reader.finish()
    try:
        return reader.builder.board(reader.name)
    except InputError as error:
        raise error.at(path) from None


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.builder = BoardBuilder()
        self.connections = Connections()
        self.files: list[str] = []
        self.edits = 0
        self.kinds: dict[str, str] = {}  # as written, which tells a corner from a crossing
        self.lines_at: dict[str, int] = {}  # how many lines have met each Hohmann so far

    def read(self, text: str, file: str | None, zone: Zone) -> None:
        self.files.append(os.path.realpath(file) if file else "")
        text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        rows = enumerate(text.split("\n"), 1)
        for number, row in rows:
            try:
                words = _words(row)
                if not words:
                    continue
                first = words[0].lower()
                # Older maps may have a space with this id.
                if first == "signpost" and _kind(words[1:]) not in KINDS:
                    self.signpost(row, number, rows, file)
                elif first not in STATEMENTS:
                    self.declare(first, words[1:], zone)
                elif first == "zone":
                    zone = cast(Zone, one_of(_sole_value(words), ZONES, "zone"))
                elif first == "version":
                    check_version(_sole_value(words), VERSION)
                elif first == "board":
                    self.name = clean_text(_sole_value(words))
                elif first == "include":
                    self.include(_sole_value(words), file, zone)
                elif first in _SPACE_EDITS:
                    self.edit_spaces(first, words, zone)
                else:
                    self.join(first, *_stops(row, number, rows), file)
            except InputError as error:
                raise error.at(file, None if error.file not in (None, file) else number) from None

    def declare(self, space_id: str, words: list[str], zone: Zone) -> None:
        kind = _kind(words)
        if kind not in KINDS:
            raise _not_a_space(space_id, kind)
        self.builder.add_space(parse_space(space_id, kind, words[1:], zone))
        self.kinds[space_id] = kind

    def include(self, name: str, file: str | None, zone: Zone) -> None:
        path = os.path.join(os.path.dirname(file or ""), name.replace("\\", "/"))
        if os.path.realpath(path) in self.files:
            cause = f"{name} is included twice, or includes itself"
            raise InputError(cause, mend="Remove this include.")
        if len(self.files) > MAX_INCLUDES:
            cause = f"the map includes more than the limit of {MAX_INCLUDES} files"
            raise InputError(cause, mend="Put some of them together.")
        try:
            text = read_text(path)
        except InputError as error:
            raise InputError(f"{path} {error.cause}", mend=error.mend) from None
        self.read(text, path, zone)

    def count_edits(self, more: int) -> None:
        self.edits += more
        if self.edits > MAX_EDITS:
            cause = f"the map has more than the limit of {MAX_EDITS} alterations"
            raise InputError(cause, mend="Write the board out in full.")

    def edit_spaces(self, statement: str, words: list[str], zone: Zone) -> None:
        named = _sole_value(words).lower().split()
        self.count_edits(1 if statement == "change" else len(named))
        if statement == "change":
            self.change(words[1:], zone)
        elif statement == "clear":
            self.clear(named)
        else:
            self.drop(named)

    def change(self, words: list[str], zone: Zone) -> None:
        if len(words) < 2:
            raise InputError("this change says too little", mend="Write it like: change ceres 6S.")
        space = self.builder.space(words[0].lower())
        if _kind(words[1:]) in KINDS:
            self.builder.remove_space(space.id)
            self.declare(space.id, words[1:], zone)
        else:
            self.builder.spaces[space.id] = with_marks(space, words[1:])

    def clear(self, words: list[str]) -> None:
        for word in words:
            mark = one_of(word, (*CLEARABLE, "elevator", "signpost"), "mark")
            if mark == "elevator":
                self.connections.elevators.clear()
            elif mark == "signpost":
                self.connections.signposts.clear()
            else:
                self.builder.spaces |= {
                    s.id: s for s in without(mark, self.builder.spaces.values())
                }

    def drop(self, ids: list[str]) -> None:
        for space_id in ids:
            self.builder.remove_space(space_id)
        self.connections.drop(set(ids))

    def join(self, statement: str, words: list[str], rows: list[int], file: str | None) -> None:
        if statement in ("road", "elevator"):
            ends = [Stop("-", word, file, rows[0]) for word in words if word != "-"]
            if len(ends) not in ((2,) if statement == "road" else (1, 2)):
                mend = f"Write: {statement} ID ID."
                raise InputError(f"this {statement} does not have two ends", mend=mend)
            (self.connections.roads if statement == "road" else self.connections.elevators).append(
                ends
            )
            return
        _check_alternation(words, rows, file)
        signs = ["-", *words[1::2]]
        stops = list(map(Stop, signs, words[::2], repeat(file), rows[::2]))
        if statement == "line":
            self.connections.lines.append(stops)
        else:
            self.count_edits(len(stops) - 1)
            _LINE_EDITS[statement](self.connections, stops)

    def signpost(
        self, row: str, number: int, rest: Iterator[tuple[int, str]], file: str | None
    ) -> None:
        found = _SIGNPOST.fullmatch(row.translate(_TYPOGRAPHY))
        if not found:
            mend = "Write it like: signpost yellow a - b - c."
            raise InputError("this signpost needs a colour and then its stops", mend=mend)
        words, rows = _stops(f"signpost {found['stops']}", number, rest)
        _check_alternation(words, rows, file)
        stops = list(map(Stop, repeat("-"), words[::2], repeat(file), rows[::2]))
        self.connections.signposts.append((found["colour"].strip(_QUOTES), stops))

    def finish(self) -> None:
        for line in self.connections.lines:
            self.line(line)
        for add, connections in (
            (self.builder.add_road, self.connections.roads),
            (self.builder.add_elevator, self.connections.elevators),
        ):
            for ends in connections:
                try:
                    add(*(end.space for end in ends))
                except InputError as error:
                    raise error.at(ends[0].file, ends[0].row) from None
        for colour, stops in self.connections.signposts:
            try:
                self.builder.add_signpost(colour, tuple(stop.space for stop in stops))
            except InputError as error:
                raise error.at(stops[0].file, stops[0].row) from None

    def line(self, stops: Stops) -> None:
        label_a = self.next_line_at(stops[0].space)
        for before, stop in pairwise(stops):
            a, b = before.space, stop.space
            label_b = self.next_line_at(b)
            if stop.sign == "<":
                link = Link(b, a, True, label_b, label_a)
            else:
                link = Link(a, b, stop.sign == ">", label_a, label_b)
            try:
                self.builder.add_link(link)
            except InputError as error:
                at = stop if a in self.builder.spaces else before
                raise error.at(at.file, at.row) from None
            # B7b: a line runs straight through a crossing, but nothing does through a corner.
            label_a = self.next_line_at(b) if self.kinds[b] == "corner" else label_b

    def next_line_at(self, space_id: str) -> int | None:
        if self.kinds.get(space_id) not in ("crossing", "corner"):
            return None
        self.lines_at[space_id] = self.lines_at.get(space_id, 0) + 1
        return self.lines_at[space_id]


def _words(row: str) -> list[str]:
    """A row's words. Quoted text keeps its opening quote, as a straight one."""
    if row.isascii() and not _NEEDS_CARE.search(row):
        return row.split()
    words = []
    for key, straight, curly, single, comment, bare in _WORD.findall(row):
        if bare:
            if bare[0] in _QUOTES:
                raise InputError("a quote is not closed", mend='Put a " at each end of the text.')
            word = bare if bare.isascii() else bare.translate(_TYPOGRAPHY)
        elif comment:
            word = ""
        else:
            unescaped = re.sub(r'\\(["\\])', r"\1", straight) if "\\" in straight else straight
            word = f'"{unescaped or curly or single}'
        if key or word:
            words.append(f"{key}={word}" if key else word)
    return words


def _kind(words: list[str]) -> str:
    return words[0].lower().replace("_", "-") if words else ""


def _sole_value(words: list[str]) -> str:
    value = " ".join(word.removeprefix('"') for word in words[1:])
    if not value:
        raise InputError(f'nothing follows "{words[0]}"', mend="Finish the row, or remove it.")
    return value


def _stops(row: str, number: int, rest: Iterator[tuple[int, str]]) -> tuple[list[str], list[int]]:
    """The stops and signs after a row's first word, and on each row that carries it on."""
    words = _stops_in(row)[1:]
    rows = [number] * (len(words) or 1)
    while words and words[-1] in _SIGNS and (following := next(rest, None)):
        more = _stops_in(following[1])
        if more and more[0] in STATEMENTS:
            break
        words += more
        rows += [following[0]] * len(more)
    return words, rows


def _stops_in(row: str) -> list[str]:
    text = row.partition("#")[0].lower()
    words = _STOP_OR_SIGN.findall(text if text.isascii() else text.translate(_TYPOGRAPHY))
    return [word.strip("-") or "-" for word in words]


def _check_alternation(words: list[str], rows: list[int], file: str | None) -> None:
    for at, word in enumerate(words):
        if (word in _SIGNS) != at % 2:
            cause = f'{"- or >" if at % 2 else "a stop"} is missing before "{word:.60}"'
            break
    else:
        if len(words) % 2 and len(words) > 1:
            return
        at, cause = -1, "this line stops short"
    mend = "Write its stops like a - b > c. To go on in the next row, end this one with - or >."
    raise InputError(cause, mend=mend, file=file, line=rows[at])


def _not_a_space(first: str, kind: str) -> InputError:
    if first in _SIGNS or kind in _SIGNS:
        mend = 'Begin it with "line", or end the row above with - or >.'
        return InputError("this row of stops belongs to no line", mend=mend)
    if kind and (near := did_you_mean(kind, KINDS)):
        return InputError(f'there is no kind of space "{kind:.40}"', mend=near)
    mend = did_you_mean(first, (*STATEMENTS, "signpost")) or (
        f"A space is an id and then its kind: {listed(KINDS, 'or')}."
    )
    return InputError(f'the row that begins "{first:.40}" is not understood', mend=mend)
