"""TOML files checked against pydantic models: forgiving of spelling, strict about meaning."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, fold, listed
from hfplan.files.text import read_text
from hfplan.files.toml_lines import Lines, Location, key_name
from hfplan.files.versions import check_version

MAX_NESTING = 16
MAX_TOML_LETTERS = 1_000_000  # a whole game takes about 20,000

# For Annotated[Literal[...], ANY_CASE]: the choice may be written in any letter case.
ANY_CASE = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)
# For Annotated[list[...], ONE_OR_MORE]: a single value needs no brackets.
ONE_OR_MORE = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])

# What word processors and phones put in place of plain quotes and spaces.
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0\u2212", '"""\'\' -', "\u200b")
_SHOUTED = re.compile(r"(?im)(=\s*)(true|false)(?=\s*(?:[,}#]|$))")
_TOO_DEEP = f"lists and tables are nested more than {MAX_NESTING} deep"
_TOO_LARGE = "a number in it is too large for TOML"
# A key of very many dotted parts, for which tomllib would need gigabytes.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){100}"""
)
_SYNTAX_MENDS = (
    (r"=\s*\d+,\d+\s*(#.*)?$", 'Write a decimal with a point, or in quotes: "8,5".'),
    (r"=\s*[^\s\"'\[{]", 'Put words and fractions in quotes: "8 1/2".'),
    (r"^[^=\[\]]*:", "Write key = value, with an equals sign."),
    (r"", "Look for a missing quote, comma or bracket, or a repeated key, on or above that line."),
)


class Table(BaseModel):
    """A table of one of our files. An unknown key is an error, never skipped."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        spelt = {}
        for key, value in data.items():
            name = key if key in known else _spelling(key_name(str(key)), known)
            if name not in known:
                mend = did_you_mean(name, known) or f"The keys here are {listed(known)}."
                raise _BadKey(key, f'the key "{key}" is unknown', mend)
            if name in spelt:
                raise _BadKey(key, f'the key "{name}" is given twice', "Remove one of them.")
            spelt[name] = value
        return spelt


def _spelling(name: str, known: list[str]) -> str:
    return next((key for key in known if key.lower() == name), name)


class _BadKey(InputError):
    def __init__(self, key: str, cause: str, mend: str) -> None:
        super().__init__(cause, mend=mend)
        self.key = key


M = TypeVar("M", bound=Table)


@dataclass(frozen=True)
class Document(Generic[M]):
    """A file's checked content, and where in the file each part stood."""

    content: M
    file: str
    lines: Lines

    @contextmanager
    def at(self, *location: str | int) -> Iterator[None]:
        """Gives an InputError raised inside the block this file and the line of `location`."""
        try:
            yield
        except InputError as error:
            raise error.at(self.file, self.lines.of(*location)) from None


def read_document(path: str | os.PathLike[str], model: type[M], version: int) -> Document[M]:
    """Read a TOML file whose newest known format is `version`."""
    return parse_document(read_text(path), model, version, os.fspath(path))


def parse_document(text: str, model: type[M], version: int, file: str) -> Document[M]:
    """As `read_document`, for text in hand. The model sees `version` only if it has that field."""
    data, lines = parse_toml(text, file)
    for key in [key for key in data if key_name(key) == "version"]:
        try:
            check_version(data[key], version)
        except InputError as error:
            raise error.at(file, lines.of(key)) from None
        if "version" not in model.model_fields:
            del data[key]
    try:
        return Document(model.model_validate(data), file, lines)
    except ValidationError as error:
        raise explain(error, lines).at(file) from None


def parse_toml(text: str, file: str) -> tuple[dict[str, Any], Lines]:
    """Parse TOML, forgiving smart quotes. Returns the data, and the line of each part."""
    if len(text) > MAX_TOML_LETTERS:
        raise _past_limit(f"is longer than the limit of {MAX_TOML_LETTERS:,} letters", file)
    if _ENDLESS_KEY.search(text):
        raise _past_limit(_TOO_DEEP, file)
    try:
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            text = _SHOUTED.sub(lambda m: m[1] + m[2].lower(), text.translate(_TYPOGRAPHY))
            data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text).at(file) from None
    except ValueError:  # from int()
        raise _past_limit(_TOO_LARGE, file) from None
    except RecursionError:
        raise _past_limit(_TOO_DEEP, file) from None
    _check_values(data, file)
    return data, Lines(text)


def _check_values(data: dict[str, Any], file: str) -> None:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        parts = (part.values() if isinstance(part, dict) else part for part in level)
        items = [item for part in parts for item in part]
        if any(isinstance(item, int) and item.bit_length() > 63 for item in items):
            raise _past_limit(_TOO_LARGE, file)
        if any(isinstance(item, str) and "\0" in item for item in items):
            raise InputError("a text in it has a null character", file=file, mend="Remove \\u0000.")
        level = [item for item in items if isinstance(item, dict | list)]
    if level:
        raise _past_limit(_TOO_DEEP, file)


def _past_limit(cause: str, file: str) -> InputError:
    return InputError(cause, file=file, mend="Check that this is the file you meant.")


def _syntax_error(message: str, text: str) -> InputError:
    rows = text.split("\n")
    cause, _, where = message.partition(" (at ")
    found = re.match(r"line (\d+)", where)
    line = int(found[1]) if found else len(text.rstrip().split("\n"))
    mend = next(mend for sign, mend in _SYNTAX_MENDS if re.search(sign, rows[line - 1][:200]))
    return InputError(
        f"this is not valid TOML ({cause[:1].lower()}{cause[1:]})", line=line, mend=mend
    )


def explain(
    error: ValidationError, lines: Lines | None = None, within: Location = ()
) -> InputError:
    """The first of pydantic's complaints, in a player's words. The data stood `within` a table."""
    first = error.errors()[0]
    location = first["loc"]
    raised = first.get("ctx", {}).get("error")
    keys = [part for part in location if isinstance(part, str) and part.isidentifier()]
    place = keys[-1] if keys else None
    if isinstance(raised, _BadKey):
        location, place = (*location, raised.key), None
    line = lines.of(*within, *location) if lines else None
    if isinstance(raised, InputError):
        return raised.at(line=line, place=place)
    if first["type"] == "missing":
        return InputError(f'the key "{place}" is missing', line=line, mend="Add it.")
    if first["type"] == "too_long":
        cause = f"this list is longer than the limit of {first['ctx']['max_length']:,}"
        return InputError(cause, line=line, place=place, mend="Shorten it.")
    wanted = str(raised or first["msg"]).replace("Input should", "It should")
    wanted = re.sub(r"a valid dictionary.*", "a table of keys", wanted)
    wanted = re.sub(r", (unable to|got a) .*", "", wanted).rstrip(".")
    return InputError(
        f"{first['input']!r:.60} will not do", line=line, place=place, mend=f"{wanted}."
    )
