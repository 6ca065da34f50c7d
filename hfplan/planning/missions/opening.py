"""The position in which a mission begins."""

from hfplan.engine.assembly import assemble
from hfplan.engine.cards import front, patent
from hfplan.engine.core.presence import POWERSAT
from hfplan.engine.plan.position import LONE_PLAYER
from hfplan.engine.ruleset import Ruleset
from hfplan.engine.state import LEO, OUTPOST, Player, Site, Stack, State
from hfplan.planning.missions.mission import FREIGHTER, Mission
from hfplan.planning.missions.products import with_products
from hfplan.rulebook.editions import HF4
from hfplan.ship.card import Card
from hfplan.ship.edition_cards import without_cube

ME = LONE_PLAYER
LENDER = "lender"  # of each borrowed factory whose Powersat spares the roll
_MODULE_1_DECKS = ("gw-thruster", "freighter")


def opening(mission: Mission, aqua: int) -> tuple[State, str]:
    """The position with so much Aqua in the Bank, and the name of the spacecraft's stack."""
    trip, rules = mission.trip, _rules(mission)
    state = State(rules, {}, {}, ME, ME, trip.year).with_player(_player(mission))
    state = state.with_stack(Stack(ME, LEO, LEO, water=aqua))
    for waiting in mission.waiting:
        state = state.with_stack(Stack(ME, waiting.stack, waiting.place, waiting.cards))
    if mission.elevators:
        from hfplan.engine.modules.module_1.elevators import Elevators

        state = state.with_part(Elevators(frozenset(mission.elevators)))
    craft = _craft(mission, rules)
    state = _with_sites(state.with_stack(craft), mission)
    return with_products(state, dict(mission.products)), craft.name


def all_cards(mission: Mission) -> tuple[Card, ...]:
    return (*mission.trip.ship.cards, *(card for goal in mission.goals for card in goal.cards))


def _rules(mission: Mission) -> Ruleset:
    situation = mission.trip.situation
    edition = situation.edition.name
    terawatt = any(card.deck in _MODULE_1_DECKS for card in all_cards(mission))
    terawatt |= any(goal.craft == FREIGHTER for goal in mission.goals)
    modules = ["1"] if (terawatt or mission.elevators) and edition == HF4.name else []
    board, catalogue = mission.trip.board, mission.catalogue
    return assemble(edition, modules, situation.house, board, catalogue, situation.box)


def _player(mission: Mission) -> Player:
    situation = mission.trip.situation
    crew = next((card for card in all_cards(mission) if card.deck == "crew"), None)
    waiting = (card for stack in mission.waiting for card in stack.cards)
    in_play = set(map(patent, (*mission.trip.ship.cards, *waiting)))
    made = (card for goal in mission.goals if goal.verb == "produce" for card in goal.cards)
    products = {patent(card): card for card in made if patent(card) not in in_play}.values()
    hand = tuple(
        front(mission.catalogue, card) for card in (*mission.boosted, *products) if card != crew
    )
    return Player(ME, crew, hand, situation.abilities, situation.crew_privilege)


def _craft(mission: Mission, rules: Ruleset) -> Stack:
    """Cargo that is to be dropped rides as water, since the engine can part that from the rest."""
    ship = mission.trip.ship
    role = next(role for role in rules.roles() if role.craft == ship.craft)
    cargo = ship.mass - sum(card.mass for card in ship.cards)
    water = min(max(cargo, 0), sum(goal.cargo for goal in mission.goals))
    return Stack(
        ME,
        f"{role.name} 1" if role.numbered else role.name,
        mission.trip.origin,
        tuple(card for card in without_cube(ship.cards) if card not in mission.boosted),
        water=water,
        ballast=cargo - water,
        wet=ship.wet if ship.fuel_steps else None,
        grade=ship.grade,
        glitched=ship.glitched,
    )


def _with_sites(state: State, mission: Mission) -> State:
    situation, origin = mission.trip.situation, mission.trip.origin
    claims_matter = any(goal.verb in ("prospect", "industrialize") for goal in mission.goals)
    for site in sorted(situation.claims) if claims_matter else ():
        state = state.with_site(site, Site(ME))
    for site in sorted(mission.closed) if claims_matter else ():
        state = state.with_site(site, Site(busted=True))
    for site, factory in situation.factories.items():
        owner = LENDER if factory.powersat else ME
        state = state.with_site(site, Site(owner, owner, owner if factory.colony else None))
    if any(site.factory == LENDER for site in state.sites.values()):
        state = state.with_player(Player(LENDER, abilities=(POWERSAT,)))
        state = state.with_stack(Stack(LENDER, LEO, LEO))
    if origin in situation.factories:
        water = situation.factories[origin].water
        state = state.with_stack(Stack(ME, store_name(mission), origin, water=water))
    return state


def store_name(mission: Mission) -> str:
    """The outpost of the water that stands at a factory where the mission starts."""
    taken = {goal.stack for goal in mission.goals if goal.stack}
    return f"{OUTPOST} {len(taken) + 1}"
