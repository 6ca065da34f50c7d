"""The nine governments (K4), and what each forbids."""

from dataclasses import dataclass
from typing import NamedTuple

from hfplan.engine.action import Action, Kind
from hfplan.engine.core import market
from hfplan.engine.draft import Draft
from hfplan.engine.editions._older.base import faction
from hfplan.engine.state import State
from hfplan.files.names import one_of
from hfplan.ship.card import REACTORS, Card


class Government(NamedTuple):
    name: str
    rule: str
    ruling: str | None  # a faction


CENTRIST = Government("Centrist", "K4.Centrist", "un")
ANARCHY = Government("Anarchy", "K4.Anarchy", None)
WAR = Government("War", "K4.War", None)
PRESS_GANGS = Government("Press Gangs", "K4.PressGangs", "prc")
EGALITARIANISM = Government("Egalitarianism", "K4.Egalitarianism", "esa")
ANTINUKE = Government("Antinuke", "K4.Antinuke", "esa")
NATIONALISM = Government("Nationalism", "K4.Nationalism", "nasa")
PALEOCONSERVATISM = Government("Paleoconservatism", "K4.Paleoconservatism", "nasa")
LIBERTARIAN = Government("Libertarian Work Ethic", "K4.Libertarian", "shimizu")
GOVERNMENTS = {
    each.name: each
    for each in (
        *(CENTRIST, ANARCHY, WAR, PRESS_GANGS, EGALITARIANISM),
        *(ANTINUKE, NATIONALISM, PALEOCONSERVATISM, LIBERTARIAN),
    )
}


def find_government(text: str) -> Government:
    first_words = {name.partition(" ")[0].lower(): name for name in GOVERNMENTS}
    name = first_words.get(text.lower()) or one_of(text, list(GOVERNMENTS), "government called")
    return GOVERNMENTS[name]


GOVERNMENT = Kind(
    "GOVERNMENT",
    lambda text, _: find_government(text),
    lambda government: government.name,
    lambda _: GOVERNMENTS,
)


@dataclass(frozen=True)
class Politics:
    government: Government = CENTRIST
    emancipator: str | None = None


def in_force(state: State) -> Government:
    return state.part(Politics).government


def is_lawless(state: State) -> bool:
    return in_force(state) in (ANARCHY, WAR)


def ruler(state: State) -> str | None:
    """The player of the ruling faction, if there is one and it is at the table."""
    ruling = in_force(state).ruling
    return next((name for name in state.players if ruling and faction(state, name) == ruling), None)


def require_power(draft: Draft, rule: str, deed: str) -> None:
    if ruler(draft.state) != draft.me:
        under = f"under {in_force(draft.state).name} that is not you"
        draft.refuse(rule, f"{deed} is for the ruling faction, and {under}")


def is_nuclear(card: Card) -> bool:
    """Whether a card is a reactor, or has on-board nuclear power."""
    return bool(card.supplies & REACTORS)


def refuse_if_nuclear(draft: Draft, card: Card, deed: str) -> None:
    if in_force(draft.state) == ANTINUKE and is_nuclear(card):
        draft.refuse(ANTINUKE.rule, f"{card.name} is nuclear, and cannot be {deed} under Antinuke")


def check_monopolies(draft: Draft, action: Action) -> None:
    """Refuse an operation that a NASA government keeps to NASA."""
    government = in_force(draft.state)
    kept = {NATIONALISM: market.Income.verb, PALEOCONSERVATISM: market.Research.verb}
    if action.verb == kept.get(government) and ruler(draft.state) != draft.me:
        draft.refuse(government.rule, f'Under {government.name}, "{action.verb}" is for NASA alone')
