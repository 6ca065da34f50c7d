"""The rulebooks, each as the parameters in which it differs, and the house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from hfplan.files.names import one_of
from hfplan.rulebook import citations, terms
from hfplan.rulebook.revisions import Revision
from hfplan.rulebook.terms import Terms
from hfplan.rulebook.violation import Violation
from hfplan.rulebook.zones import Zone

ISOFUEL_BURNS = 2  # for each chit (iE3b)
_HF4_MODULES = (
    *("0", "1", "2", "futures", "chits", "quick-start"),
    *("werners-star", "altruism", "hermes-fall", "ceo", "solitaire-assembly"),
)


@dataclass(frozen=True)
class Edition:
    """The defaults are HF4's. docs/editions.md gives the rule behind every other value."""

    name: str
    title: str
    board: str
    citations: Mapping[str, str] = field(default_factory=lambda: citations.HF4, compare=False)
    terms: Terms = field(default_factory=Terms)

    revises: str | None = None  # the edition whose actions and rule numbers it shares
    revisions: frozenset[Revision] = field(default=frozenset(), repr=False)
    modules: tuple[str, ...] = _HF4_MODULES  # those that a game may add

    # The game.
    most_players: int = 5
    fixed_length: bool = True  # it ends in a set year
    chit_race: bool = False  # it is a race for discovery chits, with no patents or factories
    crew_starts_in_leo: bool = True  # or else in the hand
    moves_first: bool = False  # the operation ends a turn's moves
    factory_products: bool = False  # a factory makes only the one card chosen for it
    factories_fill_tanks: bool = False  # a factory refuel gives all that the strip takes

    # What counts of all that the board prints.
    aerobrakes: bool = True
    lander_burns: Literal["printed", "plain", "free"] = "printed"
    belts: bool = True
    flybys: bool = True
    seasons: bool = True  # and so flares
    dark_zone: bool = True
    furthest_sites: Zone = "neptune"

    # The cards: HF4's own, HF4's standing in with or without supports, or one thrust triangle.
    cards: Literal["printed", "stand-ins", "plain stand-ins", "spacecraft"] = "printed"
    freighter_cubes: bool = False  # a freighter needs no card
    isofuel: bool = True  # whether there can be such chits (iAc)

    # Thrust.
    least_thrust: int = 0  # to move at all; with 0, any net thrust may coast
    weighs_sails: bool = True
    beams_rockets: bool = False  # the beam gives any rocket, and no freighter, thrust but no power
    push_factories: bool = False  # they give a freighter one more burn, and no Powersat
    emergency_sail: bool = False

    # The move.
    jettison: bool = True
    flyby_once: bool = False
    terawatts_ignore_seasons: bool = True
    hazards_wreck: bool = True  # or else a failed roll only ends the move
    finao: bool = True
    glitches: bool = True
    # Which aerobrake paths a stack may follow with no activated thruster (H6b).
    unpowered_aerobrakes: Literal["none", "to a site", "any"] = "to a site"
    flyby_outlasts_glitch: bool = False  # it pays although its glitch roll disables the thruster
    frugal_thrusters_need_fuel: bool = False  # see `Activation.fuel_to_activate` and `fuel_to_burn`
    restrictions_switch_off: bool = True  # with the rest of a card's text (J3)
    flares_lighten: bool = False  # a heavy radiator that fails turns light, as at a belt (E7d)
    sungrazer_spaces_burn: bool = False  # its yellow spaces are cleared with it

    # Sites.
    size_test: bool = True
    lander_fuel: bool = False  # a rocket that fails the size test pays the size in fuel steps
    factory_assist: bool = True
    assist_waivers: bool = True  # by a colony or Powersat
    acetylene: bool = True
    acetylene_pays_first_burn: bool = False  # for no fuel, and outside the limit on burns
    cubes_need_claims: bool = True  # a mobile factory lands only on one (1B6b)
    freighters_need_factories: bool = False  # to land, at any size

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def family(self) -> str:
        """The name under which its actions and rule records are kept."""
        return self.revises or self.name

    @property
    def has_stand_ins(self) -> bool:
        return self.cards in ("stand-ins", "plain stand-ins")

    @property
    def has_supports(self) -> bool:
        return self.cards in ("printed", "stand-ins")

    def cite(self, rule: str) -> str:
        """This book's id for a rule that the code cites. Any other id is left as it is."""
        return self.citations.get(rule, rule)

    def restate(self, violation: Violation) -> Violation:
        """The violation, with this book's id for its rule."""
        return replace(violation, rule=self.cite(violation.rule))


HF4 = Edition("hf4", "High Frontier 4 All", board="hf4")
LIVING = Edition(
    "living",
    "High Frontier 4 All, living rules",
    board="hf4",
    revises=HF4.name,
    revisions=frozenset(Revision),
    most_players=6,
    unpowered_aerobrakes="any",
    flyby_outlasts_glitch=True,
    frugal_thrusters_need_fuel=True,
    restrictions_switch_off=False,
    flares_lighten=True,
    sungrazer_spaces_burn=True,
    acetylene_pays_first_burn=True,
)
DIAMONDS = Edition(
    "diamonds",
    "Space Diamonds",
    board="hf4",
    citations=citations.DIAMONDS,
    terms=terms.DIAMONDS,
    modules=("starship-builder",),
    fixed_length=False,
    chit_race=True,
    aerobrakes=False,
    lander_burns="plain",
    belts=False,
    seasons=False,
    dark_zone=False,
    cards="spacecraft",
    weighs_sails=False,
    emergency_sail=True,
    jettison=False,
    hazards_wreck=False,
    finao=False,
    glitches=False,
    unpowered_aerobrakes="none",
    size_test=False,
    factory_assist=False,
    acetylene=False,
)
HF1 = Edition(
    "hf1",
    "High Frontier (2010), basic game",
    board="poster",
    citations=citations.HF1,
    terms=terms.HF1,
    modules=(),
    fixed_length=False,
    crew_starts_in_leo=False,
    moves_first=True,
    factory_products=True,
    lander_burns="free",
    belts=False,
    flybys=False,
    seasons=False,
    furthest_sites="jupiter",
    cards="plain stand-ins",
    freighter_cubes=True,
    isofuel=False,
    least_thrust=1,
    beams_rockets=True,
    jettison=False,
    glitches=False,
    unpowered_aerobrakes="none",
    lander_fuel=True,
    factory_assist=False,
    acetylene=False,
    freighters_need_factories=True,
)
COLONIZATION = Edition(
    "colonization",
    "High Frontier Colonization (2014)",
    board="poster",
    citations=citations.COLONIZATION,
    terms=terms.COLONIZATION,
    modules=(),
    fixed_length=False,
    crew_starts_in_leo=False,
    factories_fill_tanks=True,
    cards="stand-ins",
    freighter_cubes=True,
    isofuel=False,
    beams_rockets=True,
    push_factories=True,
    flyby_once=True,
    terawatts_ignore_seasons=False,
    glitches=False,
    unpowered_aerobrakes="none",
    assist_waivers=False,
    cubes_need_claims=False,
    acetylene=False,
)
EDITIONS = {edition.name: edition for edition in (HF4, LIVING, DIAMONDS, HF1, COLONIZATION)}

BOOK_FUTURES = "book-futures"
EVEN_EVENTS = "even-events"
FLYBY_ONCE = "flyby-once"
LANDER_BURNS = "lander-burns"
ONE_DOME_BONUS = "one-dome-bonus"
HOUSE_RULES = {
    ONE_DOME_BONUS: "A colony on a site both astrobiology and submarine scores the greater bonus.",
    FLYBY_ONCE: "Each flyby gives its bonus only once in a move.",
    LANDER_BURNS: "In the 2010 game, the poster's lander burns are paid as printed.",
    EVEN_EVENTS: "Events, and so flares, come at the end of even years.",
    BOOK_FUTURES: "Where a Future's card and the Module 1 rulebook differ, the rulebook wins.",
}


def find_edition(name: str) -> Edition:
    return EDITIONS[one_of(name, list(EDITIONS), "rulebook called")]


def find_house_rule(name: str) -> str:
    return one_of(name, list(HOUSE_RULES), "house rule called")
