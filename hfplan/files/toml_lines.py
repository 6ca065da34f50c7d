"""Finds the line of each key and list item in valid TOML, which tomllib does not report."""

import re
import tomllib
from bisect import bisect_left

from hfplan.files.names import fold

Location = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\"]|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*+"'''
    r"""|'[^']*'|#[^\n]*|[\[\]{}=,.\n]|[^\s\[\]{}=,.#"']+""",
    re.DOTALL,
)


def key_name(key: str) -> str:
    """A key as the models spell it: `Max Turns` and `max-turns` are `max_turns`."""
    return fold(key).replace(" ", "_")


def comments(text: str) -> list[str]:
    """The comments of a TOML text, each with its #."""
    return [token.rstrip() for token in _TOKEN.findall(text) if token.startswith("#")]


class Lines:
    """The lines of one TOML text. The text is scanned only when a line is first asked for."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._lines: dict[Location, int] | None = None

    def of(self, *location: str | int) -> int | None:
        """The line of a key or item, or of the nearest table or list that would hold it."""
        if self._lines is None:
            self._lines = _Scanner(self.text).scan()
        path: Location = ()
        for part in location:  # parts that are not in the file, such as a union's tag, are skipped
            longer = (*path, key_name(part) if isinstance(part, str) else part)
            path = longer if longer in self._lines else path
        return self._lines.get(path)


class _Scanner:
    def __init__(self, text: str) -> None:
        self.tokens = [m for m in _TOKEN.finditer(text + "\n") if not m[0].startswith("#")]
        self.breaks = [m.start() for m in re.finditer("\n", text)]
        self.at = 0
        self.lines: dict[Location, int] = {}
        self.lengths: dict[Location, int] = {}

    def peek(self) -> str:
        return self.tokens[self.at][0] if self.at < len(self.tokens) else ""

    def skip(self, *marks: str) -> int:
        start = self.at
        while self.peek() in marks:
            self.at += 1
        return self.at - start

    def note(self, path: Location) -> Location:
        self.lines.setdefault(path, bisect_left(self.breaks, self.tokens[self.at].start()) + 1)
        return path

    def scan(self) -> dict[Location, int]:
        table: Location = ()
        while self.skip("\n") or self.peek():
            if depth := self.skip("["):
                table = self.key(())
                if depth == 2:
                    self.lengths[table] = self.lengths.get(table, 0) + 1
                    table = self.note((*table, self.lengths[table] - 1))
                self.skip("]")
            elif self.peek():
                self.value(self.key(table))
        return self.lines

    def key(self, path: Location) -> Location:
        while True:
            word = self.peek()
            if word[0] in "\"'":
                word = tomllib.loads(f"key = {word}")["key"]
            path = self.note((*path, key_name(word)))
            self.at += 1
            if not self.skip("."):
                self.skip("=")
                return path
            if path in self.lengths:
                path = (*path, self.lengths[path] - 1)

    def value(self, path: Location) -> None:
        closer = {"[": "]", "{": "}"}.get(self.peek())
        if closer is None:
            while self.peek() not in ("\n", ",", "]", "}", ""):
                self.at += 1
            return
        self.at += 1
        index = 0
        self.skip("\n")
        while self.peek() != closer:
            self.value(self.note((*path, index)) if closer == "]" else self.key(path))
            index += 1
            self.skip("\n", ",")
        self.at += 1
