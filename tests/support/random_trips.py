"""Small random boards, ships and trips, made from a seed so that Hypothesis can replay them."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from hfplan.board.loops import gaining_loops
from hfplan.board.model import Board, Link, Space
from hfplan.engine.cards import patent
from hfplan.planning.routes.trip import Trip, Visit
from hfplan.rulebook.editions import FLYBY_ONCE, LANDER_BURNS
from hfplan.rulebook.seasons import SEASONS
from hfplan.ship import strip
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.bare import parse_thruster
from hfplan.ship.catalogue import load_catalogue
from hfplan.ship.edition_cards import FREIGHTER_CUBE, SAIL, catalogue_for, without_supports
from hfplan.ship.played_board import as_played
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Factory, Situation
from hfplan.ship.thrust import activations


@st.composite
def _randoms(draw):
    """As many seeds as the test has examples, so that every run tries the very same ones."""
    return Random(draw(st.integers(0, settings().max_examples - 1)))


randoms = _randoms()

# The cards that bend movement rules, which random picks alone would seldom meet.
ODD_CARDS = (
    *("mag sail", "photon heliogyro", "electric sail", "calypso 2", "magbeam", "esa", "norse"),
    *("magnetoshell", "project valkyrie", "li heatsink", "magnetocaloric", "dusty plasma mhd"),
)
LIGHT_CARDS = (
    *("ablative nozzle", "metastable helium", "dumbo", "colliding beam", "ion drive", "wakefield"),
    *("kuck mosquito", "positronium", "pulsed ntr", "antimatter gdm", "omeara", "buckyball"),
    "casimir battery",
)
ABILITIES = (
    *map(Ability, (Effect.POWERSAT, Effect.POWERSAT, Effect.ASSIST_THROUGH_LANDERS)),
    *map(Ability, (Effect.PUSH_PIVOT, Effect.EARTH_BELT_WAIVER, Effect.GLITCH_FREE)),
    Ability(Effect.SOLAR_THRUST, 2),
    Ability(Effect.MASS_BEAM, 2),
    Ability(Effect.FORCE_FIELD, 1),
    Ability(Effect.CREW_REACTOR),
)


def random_space(rng, name, zones):
    space = Space(name, "lagrange", rng.choice(zones))
    season = rng.choice(SEASONS) if rng.random() < 0.12 else None
    skull = rng.choice((None, None, None, "crash"))
    tags = rng.choice(((), (), ("atmospheric",), ("atmospheric",), ("sungrazer",)))
    kinds = (
        {"hazard": skull},
        {"hazard": "aerobrake"},
        {"flyby": rng.choice((1, 1, 2, 4)), "flyby_season": rng.choice((None, None, "blue"))},
        *[{"kind": "hohmann"}] * 2,
        *[{"kind": "burn", "hazard": skull}] * 2,
        {"kind": "burn", "lander": rng.choice(("full", "half")), "hazard": skull},
        {"kind": "belt", "tags": frozenset(rng.choice(((), ("earth-belt",))))},
        *[{"kind": "site", "size": rng.choice((1, 1, 2, 3, 6)), "tags": frozenset(tags)}] * 2,
    )
    if rng.random() < 0.04:
        return replace(
            space, kind="burn", lander=rng.choice(("full", None)), hazard="crash", oberth=True
        )
    return replace(space, season=season, **rng.choice(kinds))


def random_board(rng, size):
    zones = rng.choice((["earth"], ["venus", "earth", "mars"], ["earth", "earth", "neptune"]))
    spaces = [random_space(rng, f"s{i}", zones) for i in range(size)]
    pairs = {(rng.randrange(max(i - 3, 0), i), i) for i in range(1, size)}
    pairs |= {tuple(sorted(rng.sample(range(size), 2))) for _ in range(rng.randint(0, size // 2))}
    lines = [[1, 1, 2, 2] if space.kind == "hohmann" else [] for space in spaces]

    def line(end):
        left = lines[end]
        return left.pop(rng.randrange(len(left))) if left else None

    links = [
        Link(f"s{a}", f"s{b}", rng.random() < 0.12, line(a), line(b)) for a, b in sorted(pairs)
    ]
    board = Board("random", spaces, links)
    crowded = any(s.kind == "hohmann" and len(board.neighbours[s.id]) > 4 for s in spaces)
    return random_board(rng, size) if crowded or gaining_loops(board) else board


def random_triangle(rng):
    extras = ("afterburn=1", "pivots=1", "solar", "push", "sail")
    consumptions = ("0", "1/3", "1/2", "1", "1", "2", "3", "8")
    figures = f"{rng.choice((0, 1, 2, 2, 3, 3, 4, 5, 14))}x{rng.choice(consumptions)}"
    return parse_thruster(",".join([figures, *(e for e in extras if rng.random() < 0.25)]))


def fuelled(rng, ship, most_steps):
    rank = ship.strip.index
    masses = [m for m in ship.strip.positions if 0 <= rank(m) - rank(ship.dry) <= most_steps]
    return replace(ship, wet=max(rng.choices(masses, k=2)))


def bare_ship(rng, most_steps):
    cards = tuple(dict.fromkeys(random_triangle(rng) for _ in range(rng.randint(1, 2))))
    dry = rng.choice((1, 2, 4, 4, 7, 8, 15, 22))
    return fuelled(rng, Ship(cards, dry, Fraction(dry)), most_steps)


def real_ship(rng, most_steps):
    """A stack of real cards with at least one thruster that works."""
    catalogue = load_catalogue()
    faces = list(catalogue)

    def pick(*decks):
        card = rng.choice([card for card in faces if card.deck in decks])
        return card.light if card.light and rng.random() < 0.5 else card

    if rng.random() < 0.12:
        cards = (pick("freighter"), *[pick("radiator", "generator")] * rng.randint(0, 1))
        mass = sum(card.mass for card in cards)
        ship = Ship(cards, mass, Fraction(max(mass, 1)), craft="freighter")
        return ship if cards[-1].mass <= cards[0].load_limit else real_ship(rng, most_steps)
    chosen = [
        pick("thruster"),
        *(catalogue.find(name) for name in rng.sample(ODD_CARDS, rng.randint(0, 2))),
        *(pick(deck) for deck in ("generator", "reactor", "radiator") if rng.random() < 0.7),
        *[pick("thruster", "robonaut", "crew", "gw-thruster", "bernal")] * rng.randint(0, 1),
    ]
    cards = tuple({patent(card): card for card in chosen}.values())
    mass = sum(card.mass for card in cards)
    grade = rng.choice(("water", "water", "isotope", "isotope", "dirt"))
    ship = Ship(cards, mass, Fraction(max(mass, 1)), grade, glitched=rng.random() < 0.2)
    if mass > strip.MAX_DRY or not any(activations(ship, Situation())):
        return real_ship(rng, most_steps)
    return fuelled(rng, ship, most_steps)


def fleet_ship(rng, most_steps):
    """Several thrusters, so that the kernel has drives to compare with one another."""
    if rng.random() < 0.5:
        cards = tuple(dict.fromkeys(random_triangle(rng) for _ in range(rng.randint(3, 5))))
        dry = rng.choice((1, 4, 7, 15))
        return fuelled(rng, Ship(cards, dry, Fraction(dry)), most_steps)
    ships = [real_ship(rng, most_steps) for _ in range(3)]
    cards = {patent(card): card for ship in ships for card in ship.cards}.values()
    mass = sum(card.mass for card in cards)
    if mass > strip.MAX_DRY or any(card.deck in ("freighter", "bernal") for card in cards):
        return fleet_ship(rng, most_steps)
    return fuelled(rng, Ship(tuple(cards), mass, Fraction(max(mass, 1)), "isotope"), most_steps)


def failing_ship(rng, most_steps):
    """Thrusters that an aerobrake or the dark can stop in mid-move."""
    figures = (
        f"{rng.choice((2, 3, 4, 5, 8))}x{rng.choice(('0', '1/3', '1/2', '1', '2'))},"
        f"{rng.choice(('solar', 'sail', 'solar,sail'))},pivots={rng.randint(0, 2)}"
        for _ in range(rng.randint(1, 2))
    )
    cards = tuple(dict.fromkeys(map(parse_thruster, figures)))
    return fuelled(rng, Ship(cards, 4, Fraction(4)), most_steps)


def crowded_ship(rng, most_steps):
    """Light thrusters and supports, most often with a sail and a heatsink: four variants."""
    names = [name for name in LIGHT_CARDS if rng.random() < 0.6]
    names += [rng.choice(("electric sail", "photon kite"))] * (rng.random() < 0.8)
    names += ["thermochemical"] * (rng.random() < 0.8)
    cards = tuple(map(load_catalogue().find, names))
    mass = max(sum(card.mass for card in cards), 1)
    ship = Ship(cards, mass, Fraction(mass), "isotope", glitched=rng.random() < 0.15)
    return fuelled(rng, ship, most_steps)


def random_situation(rng, board):
    sites = [site.id for site in board.sites]
    factories = {
        site: Factory(rng.random() < 0.3, rng.choice((0, 9, 16, 60)), rng.random() < 0.2)
        for site in sites
        if rng.random() < 0.4
    }
    return Situation(
        abilities=tuple(ability for ability in ABILITIES if rng.random() < 0.12),
        factories=factories,
        claims=frozenset(site for site in sites if rng.random() < 0.3),
        house=frozenset([FLYBY_ONCE] * (rng.random() < 0.3)),
    )


def random_trip(rng, make_ship, *, size=7, most_steps=5, most_turns=8, board=None):
    board = board or random_board(rng, rng.randint(max(size - 3, 3), size))
    stops = [space.id for space in board if not space.lander]
    starts = [stop for stop in stops if board[stop].zone != "neptune" or rng.random() < 0.3]
    if not starts:
        return random_trip(rng, make_ship, size=size, most_steps=most_steps, most_turns=most_turns)
    return Trip(
        board,
        make_ship(rng, most_steps),
        rng.choice(starts),
        random_situation(rng, board),
        year=rng.randint(1, 12),
        max_turns=rng.randint(most_turns // 2, most_turns),
        max_hazards=rng.choice((None, None, None, 1)),
        via=(Visit((rng.choice(stops),), rng.random() < 0.5),) * (rng.random() < 0.2),
        avoid=frozenset([rng.choice(stops)] * (rng.random() < 0.1)),
        exact=True,
    )


def edition_ship(rng, most_steps, edition):
    """A ship that this edition could have."""
    if edition.cards == "spacecraft":
        card = rng.choice((SAIL, *map(parse_thruster, ("1x1", "3x1", "4x2", "5x3"))))
        dry = rng.choice((1, 3, 4, 7, 8, 15))
        ship = Ship((card,), dry, Fraction(dry), isofuel=rng.choice((0, 0, 1, 2)))
        return ship if card is SAIL else fuelled(rng, ship, most_steps)
    catalogue = catalogue_for(edition, load_catalogue())
    if edition.freighter_cubes and rng.random() < 0.2:
        cards = (FREIGHTER_CUBE, *[catalogue.find("hall effect")] * rng.randint(0, 1))
        return Ship(cards, 2, Fraction(2), craft="freighter")
    ship = rng.choice((bare_ship, real_ship))(rng, most_steps)
    if edition.cards == "printed":
        return replace(ship, isofuel=rng.randint(1, 2))
    cards = tuple(card if card.deck == "bare" else catalogue[card.id] for card in ship.cards)
    cards = tuple(map(without_supports, cards)) if edition.cards == "plain stand-ins" else cards
    ship = replace(ship, glitched=False).carrying(cards)
    too_heavy = ship.wet > strip.MAX_WET or ship.dry > strip.MAX_DRY
    overloaded = ship.craft != "rocket" and ship.mass - cards[0].mass > cards[0].load_limit
    return edition_ship(rng, most_steps, edition) if too_heavy or overloaded else ship


def edition_trip(rng, edition, **sizes):
    """As `random_trip`. In HF4 the ship has isofuel."""
    trip = random_trip(rng, lambda rng, steps: edition_ship(rng, steps, edition), **sizes)
    pushing = {"push"} if rng.random() < 0.5 else set()
    spaces = (replace(s, tags=s.tags | pushing) if s.is_site else s for s in trip.board)
    board = Board("random", spaces, trip.board.links)
    house = trip.situation.house | ({LANDER_BURNS} if rng.random() < 0.3 else set())
    situation = replace(trip.situation, edition=edition, house=house)
    if edition.cards == "spacecraft":
        situation = Situation(edition=edition, house=house)
    if gaining_loops(as_played(board, situation)):
        return edition_trip(rng, edition, **sizes)
    return replace(trip, board=board, situation=situation)


def random_strip(rng):
    """Any that a box file may give."""
    steps = sorted((rng.randint(1, 12) for _ in range(rng.randint(1, 12))), reverse=True)
    plain = strip.Strip(steps)
    if plain.top_index > strip.MAX_STEPS:
        return random_strip(rng)
    starts = [mass for mass in plain.positions if 1 < mass <= rng.choice((9, 24))]
    return strip.Strip(steps, sorted(rng.sample(starts, 4)))


def on_a_random_strip(rng, trip, most_steps):
    ship = replace(trip.ship, wet=Fraction(trip.ship.dry), strip=random_strip(rng))
    return replace(trip, ship=fuelled(rng, ship, most_steps) if ship.craft == "rocket" else ship)
