"""What Bernals and colonists give their owner everywhere: abilities and points (2B3, M2)."""

from collections.abc import Iterator

from hfplan.engine.core.scoring import DOMES
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import cards_in_play
from hfplan.engine.modules.module_2.colonists import colonists
from hfplan.engine.ruleset import Points
from hfplan.engine.state import State
from hfplan.ship.abilities import PLAYER_WIDE, Ability, Effect, amount
from hfplan.ship.holdings import works_everywhere
from hfplan.ship.supports import is_operational

DOME_BONUS = 2  # M2b
SUBSTITUTE_DOMES = 2  # in the living rules (I7f)
UNCONFIRMED_ORBITS = ("earth-luna-l3", "sol-earth-l4s", "sol-earth-l5s")


def doubtful_home(state: State, player: str) -> str | None:
    orbit = state.bank(player).at
    return f"That {state.place(orbit)} is a home orbit." if orbit in UNCONFIRMED_ORBITS else None


def note_doubtful_home(draft: Draft) -> None:
    if doubt := doubtful_home(draft.state, draft.me):
        draft.note(doubt, "unconfirmed")


def card_abilities(state: State, player: str) -> list[Ability]:
    """The abilities of a player's colonists and anchored Bernals (2B4, 2C4)."""
    cards = (card for _, card in colonists(state, player))
    found = [a for c in cards if works_everywhere(c, state.rules.edition) for a in c.abilities]
    found += [a for s in bernals.anchored(state, player) for a in bernals.abilities(state, s)]
    for stack, card in (
        cards_in_play(state, player, bernals.BERNAL) if state.rules.uncorrected else ()
    ):
        anchored = bernals.ANCHORED in stack.marks and card == bernals.bernal_card(stack)
        if not anchored and is_operational(card, stack.cards):
            found += [ability for ability in card.abilities if not ability.home]
    return [Ability(a.effect, a.amount, a.where) for a in found if a.effect in PLAYER_WIDE]


def check_domes(draft: Draft) -> None:
    """Refuse more domes than a player has (I7f)."""

    def domes(state: State) -> int:
        return len(state.owned(draft.me, "colony")) + len(bernals.anchored(state, draft.me))

    if domes(draft.state) > max(DOMES + SUBSTITUTE_DOMES, domes(draft.start)):
        draft.refuse(
            "I7f", f"All {DOMES} of your domes and {SUBSTITUTE_DOMES} substitutes are used"
        )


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
