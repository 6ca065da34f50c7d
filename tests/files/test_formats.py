"""Every format that hfplan reads, written as people write it, gives the clean file's answer."""

import json
import re
import tomllib
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
import tomli_w

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name):
    return tomllib.loads((EXAMPLES / name).read_text("utf-8"))


SHIP = {"cards": ["Hall Effect", "Cascade Photovoltaic"], "wet": 8.5, "factories": ["Deimos"]}
GAME = {
    "year": 2,
    "rocket": {"at": "geo", "cards": ["nasa"], "tanks": 4},
    "turn": [{"year": 3, "do": ["set aqua = 4", "income"]}],
}
MISSION = {"from": "leo", "max_turns": 3, "cards": ["nasa"], "goals": ["reach geo"]}
BOX = {
    "hand_limit": 4,
    "strip": {"classes": {"probe": 2, "scout": "4 2/3", "transport": 8.5, "tug": 17}},
    "crew": {"nasa": {"mass": 2, "isru": 3, "triangle": "9x6", "platforms": ["buggy"]}},
}
MAP = {
    "spaces": [
        {"id": "top", "kind": "lagrange", "flyby": 2, "tags": ["home-orbit"], "grid": "T31.9"},
        {"id": "way", "kind": "burn", "lander": "half", "hazard": "crash", "flyby": "oberth"},
        {"id": "rust", "kind": "site", "zone": "mars", "size": 3, "spectral": "C"},
    ],
    "links": [{"a": "top", "b": "way", "one_way": True}, {"a": "way", "b": "rust"}],
    "elevators": [["rust", "top"]],
}
TRACE = {
    "points": {
        "1": {"x": 0.1, "y": 0.2, "type": "hohmann"},
        "2": {"type": "site", "siteSize": "1C", "siteWater": 1, "siteSynodic": "red"},
        "3": {"type": "burn", "landing": 0.5, "hazard": True, "flybyBoost": "thrust"},
    },
    "edges": ["1:2", "1:3"],
    "edgeLabels": {"1": {"2": "1", "3": "1"}},
}
NOTATION = """version 1
zone mars
top lagrange t31.9 flyby=2 home-orbit
rust site 10c water=4
line top > rust
"""
FORMATS = {
    "ship": ("ship --json --ship", SHIP),
    "cards": ("card --json --list --cards", example("cards.toml")),
    "plan": ("score --json", example("deimos.toml")),
    "game": ("ship --json --game", GAME),
    "mission": ("mission --json", MISSION),
    "box": ("ship --json --rules hf1 --card nasa --tanks 6 --box", BOX),
    "alien": ("alien score --json", example("alien.toml")),
    "map json": ("map export --map", MAP),
    "trace": ("map import --force --output made.hfmap", TRACE),
    "map": ("map export --map", NOTATION),
}
KEYED = [name for name in FORMATS if name != "map"]


@pytest.fixture
def read(cli, tmp_path, monkeypatch):
    """read(format, content) gives the exit status, and all that the command printed or wrote."""
    monkeypatch.chdir(tmp_path)

    def call(name, content, save=str.encode):
        if not isinstance(content, str):
            is_json = name in ("map json", "trace")
            content = json.dumps(content, indent=1) if is_json else tomli_w.dumps(content)
        Path("given").write_bytes(save(content))
        outcome = cli(FORMATS[name][0], "given")
        made = "".join(file.read_text("utf-8") for file in tmp_path.glob("made.*"))
        return outcome.status, outcome.words + made

    return call


def retyped(data, key=lambda key: key, value=lambda value: value):
    if isinstance(data, dict):
        return {key(k): v if k == "name" else retyped(v, key, value) for k, v in data.items()}
    return [retyped(each, key, value) for each in data] if isinstance(data, list) else value(data)


def on(kinds, change):
    return {"value": lambda value: change(value) if type(value) in kinds else value}


SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "stray spaces": lambda text: text.replace("\n", " \t\n  ").encode(),
}
TYPINGS = {
    "capital keys": {"key": str.upper},
    "capital words": on([str], str.upper),
    "spaces in quotes": on([str], lambda text: f" {text} "),
    "quoted numbers": on([int, float], str),
    "a point after whole numbers": on([int], float),
    "decimal comma": on([float], lambda number: str(number).replace(".", ",")),
    "accents": on([str], lambda text: re.sub("(?<=[Dd])e(?=imos)|(?<=L)e(?=m)", "\u00e9", text)),
}


@pytest.mark.parametrize("name", FORMATS)
def test_however_it_is_saved_or_typed_the_answer_is_the_same(read, name):
    content = FORMATS[name][1]
    clean = read(name, content)
    assert clean[0] == 0, clean
    found = {how: read(name, content, save) for how, save in SAVINGS.items()}
    if name == "map":
        found["capitals"] = read(name, content.upper())
    else:
        found |= {how: read(name, retyped(content, **change)) for how, change in TYPINGS.items()}
    # A goal or an action is quoted back as it was typed.
    differing = {how: said for how, (_, said) in found.items() if said.lower() != clean[1].lower()}
    assert differing == {}


def key_paths(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in items:
        if isinstance(key, str) and len(key) > 3 and key != "version":
            yield (*path, key)
        if isinstance(value, dict | list):
            yield from key_paths(value, (*path, key))


@pytest.mark.parametrize("name", KEYED)
def test_a_misspelt_key_at_any_depth_is_refused_with_its_spelling(read, name):
    for *path, key in key_paths(FORMATS[name][1]):
        content = retyped(FORMATS[name][1])
        table = reduce(getitem, path, content)
        table[key + key[-1]] = table[key]
        status, said = read(name, content)
        assert status == 2, (path, key)
        assert re.search(rf'given.*"{key}{key[-1]}".*Did you mean .*\b{key}\b', said), said


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "trace"])
def test_a_newer_format_says_so_before_its_new_keys_are_refused(read, name):
    newer = "version 99\nwormhole a b" if name == "map" else {"Version": 99, "wormholes": 1}
    status, said = read(name, newer)
    assert status == 2
    assert re.search("given.*version 99.*Upgrade hfplan", said)


def test_a_key_given_twice_in_json_is_refused(read):
    status, said = read("map json", '{"spaces": [], "links": [], "links": []}')
    assert status == 2
    assert 'given: the key "links" is given twice' in said
