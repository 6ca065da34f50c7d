"""What each space does to a particular stack, compiled to marks."""

from array import array
from collections.abc import Collection

from hfplan.board.model import Space
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.zones import DARK_ZONE, ZONES
from hfplan.search import problem as marks
from hfplan.search.compile.network import CompiledBoard
from hfplan.ship.abilities import Effect
from hfplan.ship.active_abilities import ActiveAbilities, active_abilities, cards_barring_aerobrakes
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

UNHARMED = 99  # the rad-hardness of a stack with nothing that a belt could harm
LARGEST_ASSISTED = 5  # H6c


def mark_spaces(
    board: CompiledBoard,
    cards: tuple[Card, ...],
    situation: Situation,
    *,
    thruster: Card,
    pushed: bool,
) -> tuple["array[int]", "array[int]"]:
    """The marks of each place, and the least rad-hardness exposed there."""
    freighter = thruster if thruster.deck == "freighter" else None
    lit = active_abilities(cards, situation)
    solar = not pushed and any(card.solar for card in cards)
    dark = active_abilities(cards, situation, dark=True) if solar else lit
    edition = situation.edition
    shielding = freighter if edition.glitches else None
    least = {id(each): _least_hardness(each, shielding) for each in (lit, dark)}
    marked = board.marks[:]
    hardness = array("i", [UNHARMED]) * len(marked)
    for place in board.marked:
        space = board.spaces[place]
        here = dark if space.zone == DARK_ZONE else lit
        if space.hazard == "aerobrake":
            marked[place] &= ~(here.has(Effect.PARACHUTE) * marks.ROLL)
            marked[place] |= (
                bool(cards_barring_aerobrakes(here, thruster, situation)) * marks.BARRED
            )
        if space.kind == "belt":
            hardness[place] = least[id(here)]
            if "earth-belt" in space.tags and here.has(Effect.EARTH_BELT_WAIVER):
                marked[place] &= ~marks.BELT_ROLL
        has_factory = space.id in situation.factories
        if edition.factory_assist and (has_factory or space.id in situation.claims):
            marked[place] |= _assist(space, situation, here, freighter)
        if freighter and edition.freighters_need_factories and space.is_site and not has_factory:
            marked[place] |= marks.BARRED
    limits = (a.where for a in lit.abilities if a.effect is Effect.SOLAR_HEATED)
    furthest = next(limits, None) if freighter and not pushed else None
    beyond = ZONES[ZONES.index(furthest) + 1 :] if furthest else ()
    if solar or beyond:
        for place, space in enumerate(board.spaces):
            marked[place] |= (solar and space.zone == DARK_ZONE) * marks.DARK
            marked[place] |= (space.zone in beyond) * marks.BARRED
    return marked, hardness


def _least_hardness(in_force: ActiveAbilities, freighter: Card | None) -> int:
    # 1B6e: a freighter's cargo is never lost to a belt.
    exposed = (card for card in in_force.exposed if freighter in (None, card))
    return min((card.rad_hard for card in exposed if card.rad_hard is not None), default=UNHARMED)


def _assist(
    space: Space, situation: Situation, in_force: ActiveAbilities, freighter: Card | None
) -> int:
    factory = situation.factories.get(space.id)
    small = space.size <= LARGEST_ASSISTED
    if not (factory or (small and freighter and freighter.side == "purple")):  # 1B6b
        return 0
    waived = in_force.has(Effect.POWERSAT) or (factory and (factory.colony or factory.powersat))
    roll = 0 if waived and situation.edition.assist_waivers else marks.FACTORY_ROLL
    if in_force.has(Effect.ASSIST_THROUGH_LANDERS):
        return roll | marks.ASSIST | marks.ASSIST_PAST_LANDERS
    return roll | small * marks.ASSIST


def glitch_faces(ship: Ship, cards: tuple[Card, ...], situation: Situation) -> int:
    """How many faces of a glitch roll match no card's rad-hardness (K2b)."""
    in_force = active_abilities(cards, situation)
    if not (ship.glitched and situation.edition.glitches) or in_force.has(Effect.GLITCH_FREE):
        return 6
    return len(set(range(1, 7)) - {card.rad_hard for card in in_force.cards})


def acetylene_indexes(board: CompiledBoard, ship: Ship, situation: Situation) -> "array[int]":
    """For each place, the highest strip index at which its water pays for a rocketplane (H6c)."""
    indexes = array("i", [-1]) * len(board.spaces)
    for site, factory in situation.factories.items():
        place = board.index[site]
        if situation.edition.acetylene and "atmospheric" in board.spaces[place].tags:
            masses = (ship.spend(steps).wet for steps in range(ship.fuel_steps + 1))
            affordable = (ship.strip.index(wet) for wet in masses if 2 * wet <= factory.water)
            indexes[place] = next(affordable, -1)
    return indexes


def descent_marks(board: CompiledBoard, edition: Edition) -> tuple[list[bool], list[int]]:
    """By place, for a move with no thruster: whether it may start there, and the marks it adds."""
    starts, limits = [False] * len(board.spaces), [0] * len(board.spaces)
    for place in board.on_one_way_links:
        space = board.spaces[place]
        links = board.neighbours[space.id].values()
        leads_down = any(link.one_way and link.leads_from(space.id) for link in links)
        starts[place] = leads_down and not space.is_site
        limits[place] = (
            (marks.BARRED if space.kind == "burn" else 0)
            | (0 if all(link.one_way for link in links) else marks.ENDS_MOVE)
            | (0 if space.is_site or edition.unpowered_aerobrakes == "any" else marks.NO_STOP)
        )
    return starts, limits


def mark(marked: "array[int]", places: Collection[int], bits: int) -> None:
    for place in places:
        marked[place] |= bits
