"""Adds to the text of a plan, leaving all that is there as the player wrote it.

Each function gives None where the turns are in a layout that it cannot add to.
"""

import re
import tomllib
from typing import Any

import tomli_w

from hfplan.files.toml_lines import Lines, key_name

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*\''''
_GAP = r"(?:\s|#[^\n]*)*+"
_ACTIONS = re.compile(
    rf"""\s*["']?do["']?\s*=\s*(?:(?P<lone>{_STRING})"""
    rf"|\[(?:{_GAP}(?P<last>{_STRING}){_GAP}(?P<comma>,?))*(?P<end>{_GAP})\])",
    re.IGNORECASE | re.DOTALL,
)


def with_turn(text: str, year: int, player: str | None, action: str) -> str | None:
    """With a new turn, of one action so far."""
    turns = _turns(text)
    if turns is None:
        return None
    name = next((key for key in tomllib.loads(text) if key_name(key) == "turn"), "turn")
    turn = {"year": year, **({"player": player} if player else {}), "do": [action]}
    added = f"{text.rstrip()}\n\n[[{name}]]\n{tomli_w.dumps(turn)}"
    return added if _turns(added) == [*turns, turn] else None


def with_action(text: str, action: str) -> str | None:
    """With one more action in the last turn."""
    turns = _turns(text)
    if not turns:
        return None
    *earlier, last = turns
    line = Lines(text).of("turn", len(earlier), "do") or 1
    rows = (text.rstrip() + "\n").split("\n")
    head, rest = "".join(f"{row}\n" for row in rows[: line - 1]), "\n".join(rows[line - 1 :])
    if found := _ACTIONS.match(rest):
        added = head + _extended(found, tomli_w.dumps({"v": action}).removeprefix("v = ").strip())
    else:  # the turn has no actions yet, and this line is its heading
        added = head + rest.replace("\n", "\n" + tomli_w.dumps({"do": [action]}), 1)
    return added if _turns(added) == [*earlier, last | {"do": [*last["do"], action]}] else None


def _extended(found: re.Match[str], item: str) -> str:
    text = found.string
    if found["lone"]:
        start, end = found.span("lone")
        return f"{text[:start]}[\n    {found['lone']},\n    {item},\n]{text[end:]}"
    body = text[: found.end("end")]
    if found["last"] and not found["comma"]:
        body = f"{body[: found.end('last')]},{body[found.end('last') :]}"
    return f"{body.rstrip()}\n    {item},\n{text[found.end('end') :]}"


def _turns(text: str) -> list[dict[str, Any]] | None:
    """Each with its keys spelt the usual way, and a list of actions."""
    try:
        turns = _plain_keys(tomllib.loads(text)).get("turn", [])
    except tomllib.TOMLDecodeError:
        return None
    if not isinstance(turns, list):
        return None
    tables: list[dict[str, Any]] = [{"do": []} | _plain_keys(turn) for turn in turns]
    return [t | {"do": [t["do"]]} if isinstance(t["do"], str) else t for t in tables]


def _plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {key_name(key): value for key, value in table.items()}
