"""`taken` and `busted`: what rivals have done, in a few words, made into a `set`."""

import re
from itertools import count

from hfplan.board.places import find_place
from hfplan.engine.core.claims import free_disks
from hfplan.engine.plan.override import Set
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.files.names import fold
from hfplan.rulebook.zones import ZONES

RIVAL = "rival"

_KEYS = {"colony": "colonies", "factory": "factories", "claim": "claims"}  # from the top down
_MEND = 'Write it like "taken ceres factory", "taken vesta claim by bob" or "taken mars glory".'


def taken(state: State, text: str) -> Set:
    """`SITE [claim|factory|colony] [by NAME]`, or `ZONE glory`. A new name takes a seat."""
    text, *named = re.split(r"(?i)\s+by\s+", text, maxsplit=1)
    if state.rules.edition.chit_race:
        return Set(changes=(("taken", f"+{_given(text, 'taken ceres')}"),))
    words = [word for word in text.split() if word.lower() != "chit"]
    pieces = [word.lower() for word in words if word.lower() in (*_KEYS, "glory")]
    place = " ".join(word for word in words if word.lower() not in pieces)
    if not place or len(pieces) > 1:
        raise InputError('"taken" needs a place, and what was taken there', mend=_MEND)
    piece = pieces[0] if pieces else "claim"
    if piece == "glory":
        zone = fold(place) if fold(place) in ZONES else find_place(state.board, place).zone
        if zone in state.glory:
            raise InputError(f"the {zone.title()} chit has gone already", mend='See "status".')
        who = _rival(state, named, None, piece)
        changes = [(f"{who}.glory", f"+{zone}")]
    else:
        site = find_place(state.board, place).id
        who = _rival(state, named, state.site(site).claim, piece)
        changes = [*_cleared(state, site), (f"{who}.{_KEYS[piece]}", f"+{site}")]
    seat = [] if who in state.players else [("players", f"+{who}")]
    return Set(changes=(*seat, *changes))


def busted(state: State, text: str) -> Set:
    """`SITE, ...`: a rival's prospecting has failed there."""
    names = _given(text, "busted eros").split(",")
    sites = dict.fromkeys(find_place(state.board, name).id for name in names)
    return Set(changes=(("busted", f"+{', '.join(sites)}"),))


def _given(text: str, example: str) -> str:
    if not fold(text):
        raise InputError("no site was given", mend=f'Write it like "{example}".')
    return text


def _cleared(state: State, site: str) -> list[tuple[str, str]]:
    """The changes that take off a site whatever is on it."""
    held = state.site(site)
    owners = ((getattr(held, piece), key) for piece, key in _KEYS.items())
    pieces = [(f"{owner}.{key}", f"-{site}") for owner, key in owners if owner]
    return [("busted", f"-{site}")] if held.busted else pieces


def _rival(state: State, named: list[str], holder: str | None, piece: str) -> str:
    """The player named; or else the site's holder, the only opponent, or an unnamed rival."""
    if named:
        return next((name for name in state.players if fold(name) == fold(named[0])), named[0])
    others = [name for name in state.players if name != state.active]
    if holder in others:
        return str(holder)
    # One unnamed rival stands for them all, until it runs out of pieces (B8).
    candidates = others if len(others) == 1 else [name for name in others if name.startswith(RIVAL)]
    for name in candidates:
        has_cube = piece not in ("factory", "colony") or state.rules.free_cubes(state, name) > 0
        if piece == "glory" or (has_cube and free_disks(state, name) > 0):
            return name
    if len(state.players) + 1 not in state.rules.player_counts and others:
        raise InputError("every seat is taken", mend=f'Say whose it is, as in "by {others[0]}".')
    names = (f"{RIVAL}{number if number > 1 else ''}" for number in count(1))
    return next(name for name in names if name not in state.players)
