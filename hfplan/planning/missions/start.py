"""Sets a mission up: from a position, or from a ship with or without a game beneath it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from hfplan.engine.core.calendar import check_stack_limits
from hfplan.engine.core.decks import pick_up, put_in_hand
from hfplan.engine.draft import Draft
from hfplan.engine.modules.module_1.elevators import Elevators
from hfplan.engine.plan import check
from hfplan.engine.plan.read import PlanFile
from hfplan.engine.state import LEO, Site, State, Turn
from hfplan.engine.step import attempt
from hfplan.files.errors import InputError
from hfplan.planning.missions.cargo import Manifest
from hfplan.planning.missions.mission import FREIGHTER, Mission
from hfplan.planning.missions.products import with_products
from hfplan.planning.plans import start as ships
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.replay import new_action, stack_of
from hfplan.planning.routes.front import without_repeats
from hfplan.planning.routes.trip import Trip
from hfplan.planning.stack_view import StackView
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue

Locate = Callable[[int], AbstractContextManager[object]]  # gives an error the place of its goal


def mission_from(
    state: State, craft: str, trip: Trip, goals: Iterable[Goal], at: Locate = nullcontext
) -> Mission:
    """The mission of the active player's stack. `trip_in` gives its trip."""
    manifest = Manifest(state, craft, trip.ship)
    for number, goal in enumerate(goals):
        with at(number):
            manifest.add(goal)
    state, stack = manifest.state, stack_of(manifest.state, craft)
    # Cargo that is to be dropped rides as water, since the engine can part that from the rest.
    dropped = sum(goal.cargo for goal in manifest.goals if goal.verb == "drop")
    if (water := min(stack.ballast, dropped - stack.water)) > 0:
        stack = replace(stack, water=stack.water + water, ballast=stack.ballast - water)
        state = state.with_stack(stack)
    return Mission(state, craft, tuple(manifest.goals), trip)


def new_mission(
    trip: Trip,
    catalogue: Catalogue,
    goals: Sequence[Goal],
    *,
    view: StackView | None = None,
    boost: bool = False,
    elevators: Iterable[tuple[str, str]] = (),
    products: Mapping[str, str] | None = None,
    at: Locate = nullcontext,
) -> Mission:
    """The mission of a trip's ship. With `boost`, its white-side patents start in the hand."""
    cards = (*trip.ship.cards, *(card for goal in goals for card in goal.cards))
    cables = frozenset(elevators)
    modules = ships.modules_for(cards)
    if cables or any(goal.craft == FREIGHTER for goal in goals):
        modules = ["1"]
    if not view:
        modules += _modules_for(goals, cards)
    if view and _is_played_alike(view.game.state, trip):
        state, craft = _over_game(view, trip, catalogue, modules, boost)
    else:
        state, craft = _alone(trip, catalogue, modules, boost, cards, view)
    if cables:
        state = state.with_part(Elevators(state.part(Elevators).built | cables))
    mission = mission_from(with_products(state, products or {}), craft, trip, goals, at)
    _check_start(mission.start, view)
    return mission


def _modules_for(goals: Iterable[Goal], cards: Iterable[Card]) -> Iterator[str]:
    """The modules that some goals belong to."""
    for goal in goals:
        if goal.verb == "elevator" or goal.method == "isotope":
            yield "1"
        promotes = goal.verb == "promote" and not ships.modules_for(goal.cards or cards)
        if promotes or goal.verb == "anchor" or goal.craft.startswith("bernal"):
            yield "2"


def refusal(fault: Violation) -> InputError:
    return InputError(f"the mission cannot begin: {fault.message} ({fault.rule})", mend=fault.mend)


def outpost_faults(state: State) -> list[Violation]:
    """What the engine says of the active player's outposts as the turn ends (E3)."""
    check_stack_limits(draft := Draft(state))
    return list(map(state.rules.edition.restate, draft.violations))


def _check_start(state: State, view: StackView | None) -> None:
    """What is wrong with a game's own position does not stop a mission."""

    def faults(position: State) -> list[Violation]:
        return [*check.opening(PlanFile(position)).violations, *outpost_faults(position)]

    if found := faults(state):
        for fault in (f for f in found if not view or f not in faults(view.game.state)):
            raise refusal(fault)


def _in_hand(trip: Trip, state: State, boost: bool) -> list[Card]:
    """The ship's cards that a boost would lift."""
    crew_is_boosted = not state.rules.edition.crew_starts_in_leo
    return [
        card
        for card in (trip.ship.cards if boost and trip.origin == LEO else ())
        if (card.side == "white" and not card.human) or (card.deck == "crew" and crew_is_boosted)
    ]


def _with_ship(state: State, craft: str, trip: Trip, boost: bool) -> State:
    """The position with the trip's ship in place of this stack. Cards in LEO stay there for now."""
    draft, ship = Draft(state.without_stack(stack_of(state, craft))), trip.ship
    may_load = trip.origin == LEO and ship.craft == "rocket" and not ship.fuel_steps
    in_leo = [card for card in ship.cards if may_load and card in stack_of(state, LEO).cards]
    launched = [card for stack in state.stacks_of(state.active, LEO) for card in stack.cards]
    lifted = [card for card in _in_hand(trip, state, boost) if card not in launched]
    for card in (card for card in ship.cards if card not in in_leo and card.deck != "bare"):
        pick_up(draft, card)
        if card in lifted and card.deck != "crew":
            put_in_hand(draft, draft.me, card)
    aboard = tuple(card for card in ship.cards if card not in (*lifted, *in_leo))
    return ships.with_ship(draft.state, craft, ship.carrying(aboard), trip.origin)


def _alone(
    trip: Trip,
    catalogue: Catalogue,
    modules: Iterable[str],
    boost: bool,
    cards: Iterable[Card],
    view: StackView | None,
) -> tuple[State, str]:
    """A game of one player. Only the water that stands where the mission starts is counted."""
    situation, closed = trip.situation, _closed_sites(view)
    sites = [*situation.factories, *situation.claims - closed]
    trip = replace(trip, situation=ships.narrowed(situation, sites, [trip.origin]))
    crew = next((card for card in cards if card.deck == "crew"), None)
    state, craft = ships.ship_state(trip, ships.rules_for(trip, catalogue, modules), crew)
    unknown = {name: (None,) * len(cards) for name, cards in state.rules.patents.items()}
    state = replace(state, decks=unknown)
    for site in sorted(closed.intersection(trip.board.spaces) - situation.factories.keys()):
        state = state.with_site(site, Site(busted=True))
    if lifted := _in_hand(trip, state, boost):
        state = _with_ship(state.without_stack(stack_of(state, craft)), craft, trip, bool(lifted))
    if view and (view.game.state.year, view.game.state.active) == (trip.year, view.stack.owner):
        state = replace(state, turn=replace(view.game.state.turn, consents=frozenset()))
    return state, craft


def with_flyby_once(mission: Mission) -> Mission:
    """The mission at a table where a flyby pays only once in a move."""
    trip, rules = without_repeats(mission.trip), mission.start.rules
    start = replace(mission.start, rules=ships.rules_for(trip, rules.catalogue, rules.modules))
    return replace(mission, trip=trip, start=start)


def _closed_sites(view: StackView | None) -> frozenset[str]:
    """The sites of a game that are busted, or claimed by others."""
    sites = view.game.state.sites.items() if view else ()
    own = (None, view and view.stack.owner)
    return frozenset(at for at, site in sites if site.busted or site.claim not in own)


def _is_played_alike(game: State, trip: Trip) -> bool:
    """Whether the trip can be played in the game itself. Space Diamonds is planned alone."""
    same_rules = game.rules.edition == trip.situation.edition and not game.rules.edition.chit_race
    return same_rules and game.board.spaces == trip.board.spaces


def _over_game(
    view: StackView, trip: Trip, catalogue: Catalogue, modules: Iterable[str], boost: bool
) -> tuple[State, str]:
    """The game in the trip's year, with whatever the trip has that the game does not."""
    game, wanted, held = view.game.state, trip.situation, view.situation()
    state, craft = _in_year(game, view.stack.owner, trip.year), view.stack.name
    modules = {*game.rules.modules, *modules}
    other_rules = modules != set(game.rules.modules) or wanted.house != game.rules.house
    if other_rules or catalogue is not game.rules.catalogue:
        state = replace(state, rules=ships.rules_for(trip, catalogue, modules))
    if held.crew_privilege and not wanted.crew_privilege:
        state = state.with_player(replace(state.player, privilege=False))
    unchanged = (
        view.ship and replace(trip.ship, name=None) == view.ship and trip.origin == view.place
    )
    if not (unchanged and (state.active, craft) in state.stacks):
        if trip.ship.craft != state.rules.role_table[view.stack.role].craft:
            craft = ships.stack_name(state.rules, trip.ship)
        state = _with_ship(state, craft, trip, boost)
    return ships.with_situation(state, wanted, held), craft


def _in_year(game: State, player: str, year: int) -> State:
    """The game at this player's turn in this year. Until then everyone passes."""
    state = game
    while (state.year, state.order.index(state.active)) < (year, state.order.index(player)):
        if not (ended := attempt(state, new_action(state, "end"))).understood:
            break
        state = ended.state
    if (state.year, state.active) != (year, player):
        for stack in state.stacks.values():
            state = state.with_stack(replace(stack, travelled=()))
        state = replace(state, year=year, active=player, turn=Turn(), moved={})
    if state.rules.is_over(state):
        raise refusal(Violation("M1", f"The game ends with year {state.last_year}"))
    return replace(state, turn=replace(state.turn, consents=game.turn.consents))
