"""Questions about anchored Bernals (2B). Without Module 2 there are none."""

from functools import lru_cache

from hfplan.board.model import Board, Space
from hfplan.engine.core.presence import why_no_felony
from hfplan.engine.isru import adjacent
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.state import Stack, State
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.card import Card

BERNAL = "bernal"  # the deck, and the role of its stack
ANCHORED = "anchored"
HOME_HYDRATION = 6  # M2b
L1 = "sol-earth-l1"  # the home orbit of the Climate Control Bernal (2B4c)


def anchored(state: State, player: str | None = None) -> list[Stack]:
    return [s for s in state.stacks.values() if ANCHORED in s.marks and player in (None, s.owner)]


def bernal_card(stack: Stack) -> Card | None:
    """The card that a Bernal's figure stands for. A second one is its cargo (2A7c)."""
    return next((card for card in stack.cards if card.deck == BERNAL), None)


def is_lab(stack: Stack) -> bool:
    """Whether a Bernal is promoted and anchored (2A3c)."""
    card = bernal_card(stack)
    return ANCHORED in stack.marks and card is not None and card.side == "purple"


def is_anchorage(space: Space) -> bool:
    """Whether a Bernal can anchor on this kind of space (2A5a)."""
    return not (space.is_site or space.lander or space.hazard)


def home(state: State, player: str) -> Stack | None:
    return next((s for s in anchored(state, player) if state.board[s.at].is_home_orbit), None)


@lru_cache(maxsize=2048)
def sites_below(board: Board, space: str) -> tuple[str, ...]:
    """The sites whose factories are dirtsides of a Bernal anchored here (2Ba)."""
    near = (board[each] for each in sorted(adjacent(board, space)))
    return tuple(site.id for site in near if site.is_site and site.body != "Luna")


def dirtsides(state: State, space: str) -> list[str]:
    return [site for site in sites_below(state.board, space) if state.site(site).factory]


def above(state: State, site: str, player: str | None = None) -> list[Stack]:
    """The Bernals of which a site is a dirtside."""
    return [stack for stack in anchored(state, player) if site in dirtsides(state, stack.at)]


def hydration(state: State, bernal: Stack) -> int:
    """A Bernal's dirtside hydration (2B5)."""
    printed = sum(state.board[site].hydration for site in dirtsides(state, bernal.at))
    own = HOME_HYDRATION if bernal == home(state, bernal.owner) else printed
    return own * hooks(state).hydration_factor(state, bernal.owner)


def may_use(state: State, bernal: Stack) -> bool:
    """Whether a Bernal is the active player's, or open by consent, law or felony (N6, O5f)."""
    allowed = state.granted(bernal.owner, "factory") or hooks(state).has_freedom_to_roam(state)
    return allowed or not why_no_felony(state, bernal.at)


def abilities(state: State, bernal: Stack) -> list[Ability]:
    """An anchored Bernal's abilities. Those of a white side work only at home (2B3c)."""
    card, at_home = bernal_card(bernal), state.board[bernal.at].is_home_orbit
    found = list(card.abilities if card else ())
    if (
        card
        and card.side == "purple"
        and not state.rules.revised(Revision.PROMOTION_ENDS_HOME_ABILITY)
    ):
        found += [a for a in state.rules.catalogue.flip(card).abilities if a.home]  # 2B3i
    if bernal.at != L1 and state.rules.revised(Revision.CLIMATE_CONTROL_AT_L1):
        found = [a for a in found if a.effect is not Effect.ALWAYS_FIRST_PLAYER]
    return [ability for ability in found if at_home or not ability.home]
