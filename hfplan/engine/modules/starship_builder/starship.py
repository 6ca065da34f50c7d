"""A drafted rocket, and the four categories in which it competes (iI2c)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from hfplan.engine.ruleset import Points
from hfplan.engine.state import ROCKET, State
from hfplan.files.names import listed
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.card import Card
from hfplan.ship.situation import Situation
from hfplan.ship.strip import show_mass
from hfplan.ship.supports import Chain, chains


class Figures(NamedTuple):
    mass: int
    thrust: int
    consumption: Fraction
    rad_hard: int

    def __str__(self) -> str:
        return (
            f"Mass {self.mass}, thrust {self.thrust}, fuel consumption"
            f" {show_mass(self.consumption)}, rad-hardness {self.rad_hard}."
        )


_CATEGORIES = (  # in the order of Figures
    ("lowest mass", min),
    ("highest thrust", max),
    ("lowest fuel consumption", min),
    ("highest rad-hardness", max),
)


def _thruster_chains(cards: Sequence[Card]) -> list[Chain]:
    stack = active_abilities(tuple(cards), Situation()).cards
    return [chain for card in stack if card.deck == "thruster" for chain in chains(card, stack)]


def flaw(cards: Sequence[Card]) -> str | None:
    """Why these cards are no starship, if there is a reason."""
    held = {card.deck for card in cards}
    lacking = [] if _thruster_chains(cards) else ["an operational thruster"]
    lacking += [f"a {deck}" for deck in ("robonaut", "refinery") if deck not in held]
    return f"The rocket lacks {listed(lacking)}" if lacking else None


def figures(cards: Sequence[Card]) -> Figures:
    """The four figures of a starship, which must have no flaw."""
    found = _thruster_chains(cards)
    return Figures(
        sum(card.mass for card in cards),
        max(
            chain.card.triangle.thrust + sum(card.thrust_modifier for card in chain.modifiers)
            for chain in found
            if chain.card.triangle
        ),
        min(chain.consumption for chain in found),
        min(card.rad_hard or 0 for card in cards),
    )


def built(state: State, player: str) -> tuple[Card, ...]:
    rocket = state.stacks.get((player, ROCKET))
    return rocket.cards if rocket else ()


def score(state: State, player: str) -> Iterator[Points]:
    rockets = {name: built(state, name) for name in state.players}
    entries = {name: figures(cards) for name, cards in rockets.items() if not flaw(cards)}
    if player not in entries:
        return
    for place, (label, best) in enumerate(_CATEGORIES):
        if entries[player][place] == best(entry[place] for entry in entries.values()):
            yield Points(label, 1, "iI2c")
