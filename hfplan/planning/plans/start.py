"""Turns a ship and its situation into a position that the engine can play from."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from hfplan.engine.assembly import assemble
from hfplan.engine.core.presence import POWERSAT
from hfplan.engine.core.stacks import free_name
from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN, ISOFUEL, Chit, ChitRace
from hfplan.engine.modules.module_1 import DECKS
from hfplan.engine.modules.module_1.cubes import FREIGHTER, MOBILE, card_behind, cube_card
from hfplan.engine.plan.position import LONE_PLAYER
from hfplan.engine.ruleset import Ruleset
from hfplan.engine.state import LEO, OUTPOST, Player, Site, Stack, State
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.routes.trip import Trip
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.edition_cards import without_cube
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

LENDER = "lender"  # the owner of each borrowed factory whose Powersat spares the roll


def rules_for(trip: Trip, catalogue: Catalogue, modules: Iterable[str]) -> Ruleset:
    """The trip's rules, with those of these modules that its edition can take."""
    edition, house, box = trip.situation.edition, trip.situation.house, trip.situation.box
    fitting = (name for name in modules if name in edition.modules)
    return assemble(edition.name, fitting, house, trip.board, catalogue, box)


def modules_for(cards: Iterable[Card]) -> list[str]:
    """A Bernal or a colonist flies by the core rules; Module 2 would switch the privilege off."""
    return ["1"] if any(card.deck in DECKS for card in cards) else []


def ship_state(trip: Trip, rules: Ruleset, crew: Card | None = None) -> tuple[State, str]:
    """A game of one player with the trip's ship and situation, and the name of the ship's stack."""
    crew = next((card for card in trip.ship.cards if card.deck == "crew"), crew)
    you = Player(LONE_PLAYER, crew, privilege=trip.situation.crew_privilege)
    state = _seated(State(rules, {}, {}, you.name, you.name, trip.year), you)
    name = stack_name(rules, trip.ship)
    state = with_ship(state, name, trip.ship, trip.origin)
    return with_situation(state, trip.situation), name


def stack_name(rules: Ruleset, ship: Ship) -> str:
    role = next(role for role in rules.roles() if role.craft == ship.craft)
    return f"{role.name} 1" if role.numbered else role.name


def with_ship(state: State, name: str, ship: Ship, place: str) -> State:
    """The position with this ship as the active player's stack of this name."""
    cards, me = without_cube(ship.cards), state.active
    ballast = ship.mass - sum(card.mass for card in ship.cards)
    if ship.craft == MOBILE:  # it flies by the card of a freighter that stands elsewhere
        freighter = card_behind(state.rules.catalogue, cards[0])
        if not state.holder(freighter):
            state = state.with_stack(Stack(me, FREIGHTER, LEO, (freighter,)))
        cards = (cube_card(freighter, 1),) if cards[0] == freighter else cards
    wet = ship.wet if ship.fuel_steps else None
    return state.with_stack(
        Stack(me, name, place, cards, 0, 0, ballast, wet, ship.grade, ship.glitched)
    )


def with_situation(state: State, wanted: Situation, held: Situation | None = None) -> State:
    """The position with the abilities, factories and claims that `wanted` has and `held` lacks."""
    held, me = held or Situation(), state.active
    gained = (ability for ability in wanted.abilities if ability not in held.abilities)
    state = state.with_player(replace(state.player, abilities=(*state.player.abilities, *gained)))
    for site, factory in wanted.factories.items():
        if factory == held.factories.get(site):
            continue
        owner = LENDER if factory.powersat else me
        if owner not in state.players:
            state = _seated(state, Player(LENDER, abilities=(POWERSAT,)))
        state = state.with_site(site, Site(owner, owner, owner if factory.colony else None))
        store = Stack(me, free_name(state, me, OUTPOST), site, water=factory.water)
        state = state.with_stack(store)
    for site in sorted(wanted.claims - held.claims - wanted.factories.keys()):
        state = state.with_site(site, Site(me))
    return state


def with_aqua(state: State, aqua: int) -> State:
    """The position with at least so much Aqua in the active player's Bank."""
    bank = state.bank(state.active)
    return state.with_stack(replace(bank, water=max(bank.water, aqua)))


def with_chits(state: State, isofuel: int, to_return: bool) -> State:
    """The position with so many isofuel chits, and perhaps enough others to enter LEO (iH1)."""
    chits = (Chit(ISOFUEL),) * isofuel + (Chit(),) * (CHITS_TO_RETURN if to_return else 0)
    return state.with_part(ChitRace(chits={state.active: chits})) if chits else state


def route_state(
    trip: Trip, moves: Sequence[PlannedMove], catalogue: Catalogue
) -> tuple[State, str]:
    """As `ship_state`, with only the pieces that matter to these moves."""
    ship = trip.ship
    if not without_cube(ship.cards):  # an empty stack ceases to exist, so a bare cube gets a load
        ship = replace(ship, mass=ship.dry)
    ends = dict.fromkeys(end for move in moves for end in (move.path[0], move.path[-1]))
    lifts = {move.path[0] for move in moves if move.flight.water_paid}
    situation = narrowed(trip.situation, ends, lifts)
    modules = [*modules_for(ship.cards), *(["chits"] if ship.isofuel else [])]
    rules = rules_for(trip, catalogue, modules)
    state, name = ship_state(replace(trip, ship=ship, situation=situation), rules)
    returns = rules.edition.chit_race and bool(moves) and moves[-1].path[-1] == LEO
    state = with_chits(state, ship.isofuel, returns)
    return with_aqua(state, sum(move.flight.aqua_paid for move in moves)), name


def narrowed(situation: Situation, sites: Collection[str], watered: Collection[str]) -> Situation:
    """The situation with pieces only on `sites`, and water standing only on those `watered`."""
    factories = {
        site: factory if site in watered else replace(factory, water=0)
        for site in sites
        if (factory := situation.factories.get(site))
    }
    return replace(situation, factories=factories, claims=situation.claims.intersection(sites))


def _seated(state: State, player: Player) -> State:
    return state.with_player(player).with_stack(Stack(player.name, LEO, LEO))
