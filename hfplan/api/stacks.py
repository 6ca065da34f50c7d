"""Which stack to build from a hand of cards, for one trip."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from hfplan.api.request import NO_LIMITS, TripRequest
from hfplan.board.places import destination_ids
from hfplan.engine.cards import patent
from hfplan.engine.state import LEO
from hfplan.files.errors import InputError
from hfplan.planning.advice.best_stack import Hand, Ranking, rank_stacks
from hfplan.planning.plans.goal import reach
from hfplan.planning.routes.trip import Trip
from hfplan.planning.stack_view import StackView
from hfplan.ship.build import build_ship, card_names
from hfplan.ship.card import Card
from hfplan.ship.edition_cards import check_in_box, stand_in_notes
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship


@dataclass(frozen=True)
class BestStacks:
    ranking: Ranking
    trip: Trip  # with no ship
    destinations: tuple[str, ...]
    back: bool
    notes: tuple[str, ...]


def best_stacks(
    origin: str,
    destination: str,
    setting: LoadedShip[Ship | None],
    cards: Sequence[str],
    request: TripRequest = NO_LIMITS,
    *,
    must: Sequence[str] = (),
    cargo: int = 0,
    tanks: int = 0,
    back: bool = False,
    view: StackView | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> BestStacks:
    """Rank the stacks that these cards can build. `setting` gives the board and the situation.

    A game adds the player's cards at the origin, and in LEO their hand.
    """
    edition, box, catalogue = setting.situation.edition, setting.situation.box, setting.catalogue
    if edition.chit_race:
        cause = f"{edition.title} deals each player one spacecraft, so there is none to build"
        raise InputError(cause, mend='Ask "hfplan route" or "hfplan tour" about each card.')
    held, payload = (
        tuple(map(catalogue.find, card_names(names, catalogue))) for names in (cards, must)
    )
    if box:
        for card in (*held, *payload):
            check_in_box(card, edition, box)
    empty = LoadedShip(setting.board, build_ship(), setting.situation, catalogue)
    trip, ends = request.trip(empty, origin), destination_ids(setting.board, destination)
    if view:
        named = set(map(patent, held))
        held = (*(c for c in _cards_at(view, trip.origin) if patent(c) not in named), *held)
    hand = Hand(held, payload, cargo, tanks)
    goals = [reach(ends)]
    if back:
        goals.append(reach([trip.origin]))
    prefer = request.preference()
    ranking = rank_stacks(hand, trip, tuple(goals), catalogue, prefer, progress, view)
    notes = list(stand_in_notes(replace(trip.ship, cards=hand.all), catalogue, box))
    if view and view.ship and view.ship.fuel_steps and view.place == trip.origin and not tanks:
        notes.append("Each stack starts empty: the fuel aboard the rocket now is not counted.")
    return BestStacks(ranking, trip, ends, back, tuple(notes))


def _cards_at(view: StackView, place: str) -> list[Card]:
    """The cards that a player could put in a rocket here. Only white ones can be boosted (I4)."""
    state, player = view.game.state, view.stack.owner
    hand = state.players[player].hand if place == LEO else ()
    placed = (card for stack in state.stacks_of(player, place) for card in stack.cards)
    return [*(card for card in hand if card.side == "white"), *placed]
