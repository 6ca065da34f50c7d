"""What card text and faction privileges do, as typed effects."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto


class Effect(StrEnum):
    """What an ability does. The comments say how each uses the ability's `amount` and `where`."""

    # Faction privileges (B6a).
    BLINK_TELESCOPE = auto()
    DHARMA_REFUEL = auto()
    FELONIOUS = auto()
    LAUNCH_FEES = auto()
    MARKETEER = auto()
    MOONCABLE = auto()
    OPEN_SOURCE_FINAO = auto()
    POWERSAT = auto()
    SCRUM_TROUBLESHOOTERS = auto()
    SECRETARY_GENERAL = auto()
    SKUNKWORKS = auto()
    TAXES = auto()

    # Of the card itself, in a move.
    SAIL = auto()  # burns up on entering an aerobrake hazard
    RADIATION_PROOF = auto()  # against belts and flares
    MAG_SAIL = auto()
    STRONG_PUSH = auto()  # a push gives `amount` thrust
    IRRADIATES = auto()  # in the active chain, destroys cards of rad-hardness under `amount`
    HEATSINK = auto()  # the heavy side turns light once it has cooled
    COOLS_OWN_SUPPORTS = auto()
    LIGHT_DUTY = auto()  # supports neither a Bernal nor industrializing
    LANDS_UNAIDED = auto()  # a freighter, on sites up to size `amount`
    BELT_START_THRUST = auto()  # `amount` more net thrust when starting on a belt
    FACTORY_START_THRUST = auto()  # `amount` more net thrust when starting on a factory
    SOLAR_HEATED = auto()  # unpushed, goes no further out than zone `where`

    # Of the whole stack, in a move.
    PARACHUTE = auto()  # no aerobrake hazard rolls
    NO_AEROBRAKES = auto()

    # Of all the player's spacecraft.
    ASSIST_THROUGH_LANDERS = auto()
    PUSH_PIVOT = auto()  # a push brings a bonus pivot
    MASS_BEAM = auto()  # a push gives `amount` thrust
    SOLAR_THRUST = auto()  # `amount` more net thrust on solar power
    EARTH_BELT_WAIVER = auto()
    CREW_REACTOR = auto()  # the crew supplies subtype `where`, or every one if that is None
    HUMAN_RAD_HARD = auto()  # crew and human colonists have at least `amount`
    FORCE_FIELD = auto()  # the player's other cards have `amount` more rad-hardness
    GLITCH_FREE = auto()
    FLARE_PROOF = auto()
    HALF_FINAO = auto()

    # At a site.
    ISRU_BONUS = auto()  # colocated ISRU is `amount` lower; `where`: None or "aerostat"
    PUSHED_ISRU = auto()  # this card's ISRU is `amount` lower given a push
    SIZE_ROLL_BONUS = auto()  # `amount` lower; `where`: None, "S", "D", "synodic" or "raygun"
    NANITES = auto()  # one failed size roll is rolled again
    AEROSTAT_HYDRATION = auto()  # adjacent and colocated aerostats have hydration `amount`
    DOUBLE_REFUEL = auto()
    DOUBLE_ISOTOPE = auto()
    MINE_REVIVAL = auto()  # on sites of at least size `amount`
    FREE_INDUSTRIALIZE = auto()
    ARCOLOGY = auto()  # industrializing keeps the robonaut, out to zone `where`
    POWER_GIRDLE = auto()  # Powersat for industrializing an airless site of size `amount` or more
    IONOSAT = auto()  # Powersat for industrializing an atmospheric site
    PRODUCES_ANYWHERE = auto()  # cards of spectral type `where`, at any factory

    # Of the rest of the game (Module 2).
    DIRECT_BOOST = auto()  # to the Home Bernal at the plain price; if `where`, only at that space
    ALWAYS_FIRST_PLAYER = auto()
    DIRTSIDE_VP = auto()  # `amount` for each
    DOME_VP = auto()  # `amount` for each
    DELEGATE_VP = auto()  # `amount` for each; `where`: None or "own ideology"
    IMPOSES_HAND_LIMIT = auto()
    NO_BUDGET_CUTS = auto()
    BOTH_PRIVILEGES = auto()
    PRIVILEGE_IN_ANARCHY = auto()
    ARMED_FELONIES = auto()
    BUILDS_ELEVATORS = auto()
    OPPONENTS_BOOST_DOUBLE = auto()
    FREE_EPIC_HAZARD = auto()
    SEARCHES_DECK = auto()
    DOUBLE_FREE_MARKET = auto()


def _effects_from(first: Effect, last: Effect) -> tuple[Effect, ...]:
    effects = tuple(Effect)
    return effects[effects.index(first) : effects.index(last) + 1]


PRIVILEGES = _effects_from(Effect.BLINK_TELESCOPE, Effect.TAXES)
# The effects that do not depend on where their card is.
PLAYER_WIDE = frozenset(
    (
        *PRIVILEGES,
        *_effects_from(Effect.ASSIST_THROUGH_LANDERS, Effect.HALF_FINAO),
        *_effects_from(Effect.DIRECT_BOOST, Effect.ARMED_FELONIES),
        *(Effect.OPPONENTS_BOOST_DOUBLE, Effect.SEARCHES_DECK, Effect.DOUBLE_FREE_MARKET),
    )
)


@dataclass(frozen=True, slots=True)
class Ability:
    effect: Effect
    amount: int = 0
    where: str | None = None
    home: bool = False  # a Bernal's, only while it is the Home Bernal


def has(abilities: Iterable[Ability], effect: Effect) -> bool:
    return any(ability.effect is effect for ability in abilities)


def amount(abilities: Iterable[Ability], effect: Effect) -> int:
    """The greatest amount of an effect among these abilities, or 0."""
    return max((ability.amount for ability in abilities if ability.effect is effect), default=0)
