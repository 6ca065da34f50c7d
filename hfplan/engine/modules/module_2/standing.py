"""What Bernals and colonists give their owner everywhere: abilities and points (2B3, M2)."""

from collections.abc import Iterator

from hfplan.engine.core.scoring import DOMES
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.bernals import ANCHORED, BERNAL
from hfplan.engine.modules._shared.hooks import cards_in_play
from hfplan.engine.modules.module_2.colonists import colonists
from hfplan.engine.ruleset import Points
from hfplan.engine.state import State
from hfplan.ship.abilities import PLAYER_WIDE, Ability, Effect, amount
from hfplan.ship.supports import is_operational

DOME_BONUS = 2  # M2b
UNCONFIRMED_ORBITS = ("earth-luna-l3", "sol-earth-l4s", "sol-earth-l5s")


def doubtful_home(state: State, player: str) -> str | None:
    orbit = state.bank(player).at
    return f"That {state.place(orbit)} is a home orbit." if orbit in UNCONFIRMED_ORBITS else None


def note_doubtful_home(draft: Draft) -> None:
    if doubt := doubtful_home(draft.state, draft.me):
        draft.note(doubt, "unconfirmed")


def card_abilities(state: State, player: str) -> list[Ability]:
    """A Bernal that is not anchored needs its supports."""
    found = [ability for _, card in colonists(state, player) for ability in card.abilities]
    for stack, card in cards_in_play(state, player, BERNAL):
        if ANCHORED in stack.marks and card == bernals.bernal_card(stack):
            found += bernals.abilities(state, stack)
        elif is_operational(card, stack.cards):
            found += [ability for ability in card.abilities if not ability.home]
    return [Ability(a.effect, a.amount, a.where) for a in found if a.effect in PLAYER_WIDE]


def score(state: State, player: str) -> Iterator[Points]:
    anchored, colonies = bernals.anchored(state, player), len(state.owned(player, "colony"))
    for place, bernal in enumerate(anchored):
        name, abilities = bernals.bernal_card(bernal), bernals.abilities(state, bernal)
        if colonies + place < DOMES:  # B8
            yield Points(f"dome of {name}", 1, "M2a")
            yield Points(f"Bernal colony at {state.place(bernal.at)}", DOME_BONUS, "M2b")
        dirtsides, domes = bernals.dirtsides(state, bernal.at), min(colonies + len(anchored), DOMES)
        lines = (
            (f"dirtside hydration of {name}", bernals.hydration(state, bernal), "M2b"),
            (
                f"{name}, for dirtsides",
                amount(abilities, Effect.DIRTSIDE_VP) * len(dirtsides),
                "M2d",
            ),
            (f"{name}, for domes", amount(abilities, Effect.DOME_VP) * domes, "M2d"),
        )
        yield from (Points(*line) for line in lines if line[1])
