"""One row of the map notation that declares a space: its id, kind, grid, name and marks."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args

from hfplan.board.builder import (
    MAX_FLYBY,
    MAX_HYDRATION,
    MAX_SIZE,
    clean_text,
    parse_grid,
    whole_number,
)
from hfplan.board.model import Kind, Lander, Space, Spectral, Tag
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, listed, one_of
from hfplan.rulebook.seasons import SEASONS
from hfplan.rulebook.zones import Zone

KINDS: dict[str, tuple[Kind, Lander | None]] = {
    "site": ("site", None),
    "lagrange": ("lagrange", None),
    "burn": ("burn", None),
    "lander": ("burn", "full"),
    "half-lander": ("burn", "half"),
    "belt": ("belt", None),
    "crossing": ("hohmann", None),
    "corner": ("hohmann", None),
}
HAZARDS = {"skull": "crash", "parachute": "aerobrake"}
TAGS: tuple[Tag, ...] = get_args(Tag)
CLEARABLE = (*TAGS, "season", "hint")

# Each mark that takes a value: the field of Space that it fills, and an example.
_SETTINGS = {
    "flyby": ("flyby", "2"),
    "flyby-season": ("flyby_season", "blue"),
    "season": ("season", "red"),
    "water": ("hydration", "4"),
    "alias": ("aliases", '"low Earth orbit"'),
    "hint": ("hint", '"the ring above Mars"'),
    "body": ("body", "Mars"),
    "group": ("group", "Greeks"),
}
_SIZE = re.compile(r"([0-9]+)([a-z])")


def parse_space(space_id: str, kind: str, marks: list[str], zone: Zone) -> Space:
    model_kind, lander = KINDS[kind]
    return Space(space_id, model_kind, zone, lander=lander, **_read_marks(space_id, marks))


def with_marks(space: Space, marks: list[str]) -> Space:
    """The space with more marks. Tags and aliases are added; others replace the old value."""
    fields = _read_marks(space.id, marks)
    fields["tags"] = space.tags.union(fields.get("tags", ()))
    fields["aliases"] = space.aliases + fields.get("aliases", ())
    return replace(space, **fields)


def without(mark: str, spaces: Iterable[Space]) -> list[Space]:
    """Those of the spaces that have a mark, with it taken off."""
    if mark == "season":
        return [replace(space, season=None) for space in spaces if space.season]
    if mark == "hint":
        return [replace(space, hint=None) for space in spaces if space.hint]
    return [replace(space, tags=space.tags - {mark}) for space in spaces if mark in space.tags]


def _read_marks(space_id: str, marks: list[str]) -> dict[str, Any]:
    """The fields of Space that marks set. Quoted text arrives as `"text` or `key="text`."""
    fields: dict[str, Any] = {}
    for mark in marks:
        for field, value in _read_mark(mark):
            if field not in fields:
                fields[field] = value
            elif field == "tags":
                fields[field] |= value
            elif field == "aliases":
                fields[field] += value
            else:
                cause = f"the {field.replace('_', ' ')} of {space_id} is given twice"
                raise InputError(cause, mend="Remove one of them.")
    return fields


def _read_mark(mark: str) -> list[tuple[str, Any]]:
    if mark[0] == '"':
        return [("name", clean_text(mark[1:]))]
    if "=" in mark:
        key, _, value = mark.partition("=")
        return [_read_setting(key.lower().replace("_", "-"), value.removeprefix('"'))]
    if grid := parse_grid(mark):
        return [("grid", grid)]
    word = mark.lower().replace("_", "-")
    if word in TAGS:
        return [("tags", frozenset([word]))]
    if word in HAZARDS:
        return [("hazard", HAZARDS[word])]
    if word == "oberth":
        return [("oberth", True)]
    if size := parse_size(word):
        return list(size.items())
    raise _unknown_mark(word)


def parse_size(text: str) -> dict[str, Any] | None:
    """The size and spectral type in `6C`, or None if the text is not of that form."""
    found = _SIZE.fullmatch(text.lower())
    return found and {
        "size": whole_number(found[1], "a site's size", 1, MAX_SIZE),
        "spectral": _choice(found[2].upper(), get_args(Spectral), "spectral type"),
    }


def _read_setting(key: str, value: str) -> tuple[str, Any]:
    if key not in _SETTINGS or not value:
        raise _unknown_mark(key)
    field = _SETTINGS[key][0]
    if key == "water":
        return field, whole_number(value, key, 0, MAX_HYDRATION)
    if key == "flyby":
        return field, whole_number(value, key, 1, MAX_FLYBY)
    if key.endswith("season"):
        return field, _choice(value, SEASONS, "season")
    return field, (clean_text(value),) if key == "alias" else clean_text(value)


def _choice(text: str, choices: tuple[str, ...], what: str) -> str:
    return text if text in choices else one_of(text, choices, what)


def _unknown_mark(word: str) -> InputError:
    plain = [*HAZARDS, "oberth", *TAGS]
    if word in _SETTINGS:
        mend = f"Write it like {word}={_SETTINGS[word][1]}."
        return InputError(f'the mark "{word}" needs a value', mend=mend)
    if word in plain:
        return InputError(f'the mark "{word}" takes no value', mend="Write the word alone.")
    mend = did_you_mean(word, [*plain, *_SETTINGS]) or (
        'A name goes in "double quotes", a size is like 6C, and the marks are '
        f"{listed([*plain, *(f'{key}=' for key in _SETTINGS)])}."
    )
    return InputError(f'there is no mark "{word:.40}"', mend=mend)


def quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def write_marks(space: Space) -> list[str]:
    """The name and marks that `parse_space` would read back."""
    marks = [quoted(space.name)] if space.name else []
    if space.size:
        marks.append(f"{space.size}{space.spectral}")
    marks += [word for word, hazard in HAZARDS.items() if hazard == space.hazard]
    if space.oberth:
        marks.append("oberth")
    for key, (field, _) in _SETTINGS.items():
        held = getattr(space, field)
        for value in filter(None, held if key == "alias" else [held]):
            marks.append(f"{key}={value if str(value).isalnum() else quoted(value)}")
    return marks + [tag for tag in TAGS if tag in space.tags]
