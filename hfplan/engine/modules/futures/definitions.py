"""Every Future (1D3 to 1D5), as its card has it and, where that differs, as the rulebook does."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from hfplan.engine.modules.futures import needs
from hfplan.engine.modules.futures.comets import COMET, CometMover
from hfplan.engine.modules.futures.needs import (
    Cables,
    Colonists,
    Dirtside,
    Fact,
    Hydration,
    Lab,
    Need,
    Pieces,
    Present,
    Where,
)
from hfplan.engine.modules.module_0.politics import glory_chits
from hfplan.engine.modules.module_1.elevators import connected_factories, standing
from hfplan.engine.state import State
from hfplan.files.names import listed
from hfplan.rulebook.editions import BOOK_FUTURES
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.card import Card

UPLIFT_PRICE = 20

Reward = Literal[
    "double isotope",
    "mass beam",
    "flare-proof",
    "extra colonist",
    "double hydration",
    "free homestead",
    "open market",
    "cult",
    "seti",
    "emancipation",
    "ad astra",
    "comet",
    "venus",
    "war",
]
REWARD_WORDS: dict[Reward, str] = {
    "double isotope": "your isotope refuels double",
    "mass beam": "your push is worth +2 thrust",
    "flare-proof": "flares pass you by",
    "extra colonist": "your colonist limit rises by 1",
    "double hydration": "your dirtside hydration doubles",
    "free homestead": "homesteading costs you no operation",
    "open market": "one free market sells any number of cards",
    "cult": "lobbying costs you no delegate, and every seniority disk goes to authority",
    "seti": "you get one free inspiration and one free homestead",
    "emancipation": "every robot is emancipated",
    "ad astra": "the whole stack leaves play",
    "comet": "the comet's tokens do not score",
    "venus": "nor do those on Venus",
    "war": "the War of Independence is on",
}
REWARD_ABILITIES: dict[Reward, Ability] = {
    "double isotope": Ability(Effect.DOUBLE_ISOTOPE),
    "mass beam": Ability(Effect.MASS_BEAM, 2),
    "flare-proof": Ability(Effect.FLARE_PROOF),
}


@dataclass(frozen=True)
class Rate:
    """Points that depend on the position."""

    words: str
    count: Callable[[State, str], int]


@dataclass(frozen=True)
class Future:
    name: str
    rule: str
    needs: tuple[Need, ...]
    points: int | Rate
    rewards: tuple[Reward, ...] = ()
    endgame: bool = False  # its needs are checked again, and its points counted, at the end (1D2b)
    price: int = 0  # in Aqua
    isotope_price: int = 0  # in tanks, where its need is met
    rulebook: str = ""  # what the rulebook has, where that is not what the card has

    @property
    def is_counted_once(self) -> bool:
        """Whether its points depend on the position when it is earned."""
        return not (self.endgame or isinstance(self.points, int))

    def worth(self) -> str:
        points = f"{self.points} VP" if isinstance(self.points, int) else self.points.words
        return points + (" if it still holds at the end" if self.endgame else "")

    def asks(self) -> str:
        return listed(need.words() for need in self.needs)

    def gives(self) -> str:
        return "; ".join([self.worth(), *(REWARD_WORDS[reward] for reward in self.rewards)])

    def value(self, state: State, player: str) -> int:
        return self.points if isinstance(self.points, int) else self.points.count(state, player)


def _tagged(words: str, tag: str, named: bool = False) -> Where:
    return Where(words, lambda space: tag in space.tags, named)


def _bodies(*bodies: str) -> Where:
    return Where(listed(bodies, "or"), lambda space: space.is_site and space.body in bodies, True)


def _site(words: str, site: str) -> Where:
    return Where(words, lambda space: space.id == site, True)


def _of_type(letter: str) -> Where:
    return Where(f"a type {letter} site", lambda space: space.spectral == letter)


def _camp(words: str, group: str) -> Where:
    return Where(words, lambda space: space.is_site and space.group == group, True)


def _each(points: int, what: str, pieces: Pieces) -> Rate:
    return Rate(f"{points} VP for each {what}", lambda s, p: points * len(pieces.held(s, p)))


def _sunlens_rate(need: Need) -> Rate:
    return Rate(
        "6 VP at the neutrino sunlens or 11 VP at the EM sunlens",
        lambda state, player: 11 if "em-sunlens" in need.judge(state, player).spaces else 6,
    )


def _elevators_with_factories(state: State) -> int:
    return sum(bool(set(cable) & set(connected_factories(state))) for cable in standing(state))


_EXIT = _tagged("an exit from the map", "exit")
_ASTROBIOLOGY = _tagged("an astrobiology site", "astrobiology")
_LIFE = Pieces(2, "colony", _tagged("astrobiology sites", "astrobiology"))
_SUNLENS = _tagged("a sunlens", "sunlens")
_AT_SUNLENS = Present("your promoted freighter", needs.promoted_freighter, _SUNLENS)
_CUBE_AT_SUNLENS = Present("a mobile factory", needs.mobile_factory, _SUNLENS, attended=False)
_THICK_AIR = Where(
    "an atmospheric site off Mars", lambda s: "atmospheric" in s.tags and s.body != "Mars"
)
_NEPTUNE_ZONE = Where("sites in the Neptune zone", lambda s: s.is_site and s.zone == "neptune")
_FREIGHTER_THERE = "the freighter must be at that Bernal"
_SUPPORTS_TOO = "the thruster's supports go too, and the tokens stay"

# fmt: off
FUTURES = {
    # TW thrusters.
    "spacefaring": Future("Spacefaring", "1D3a", (Hydration(8),), 7, ("extra colonist",)),
    "mini-black-hole": Future(
        "Mini-Black Hole", "1D3b",
        (Present("10 isotope tanks as cargo", needs.ten_isotope_tanks,
                 _tagged("a centaur", "centaur", named=True), industrialized=True),),
        10, ("double isotope",), rulebook="the tanks are spent"),
    "mass-beam": Future("Mass Beam", "1D3c", (Lab(_bodies("Io", "Triton")),), 7, ("mass beam",)),
    "fusion-candle": Future(
        "Fusion Candle", "1D3d",
        (Pieces(1, "colony", _bodies("Triton")),
         Lab(_site("the Neptune aerostat", "neptune-aerostat"))),
        14, ("double isotope",)),
    "protium-fusion": Future(
        "Protium Fusion", "1D3e", (Lab(_of_type("H")),), 10, ("double isotope",)),
    "enzmann-starship": Future(
        "Enzmann Starship", "1D3f",
        (Present("a stack with 2 promoted colonists and a mobile factory",
                 needs.starship_complement, _EXIT),),
        12, ("ad astra",)),
    "lithiated-ammonia-ice-starship": Future(
        "Lithiated Ammonia Ice Starship", "1D3g",
        (Present("a stack with 10 tanks of isotope", needs.ten_isotope_fuel, _EXIT),),
        14, ("ad astra",)),

    # Freighters.
    "terraform": Future("Terraform", "1D4a", (Lab(_THICK_AIR),), 8, rulebook=_FREIGHTER_THERE),
    "beehive-ark": Future("Beehive Ark", "1D4b", (Lab(COMET),), 7, rulebook=_FREIGHTER_THERE),
    "exoplanet-hunt": Future(
        "Exoplanet Hunt", "1D4c", (Pieces(1, "claim", _site("Sedna", "sedna"), attended=True),),
        12, endgame=True, rulebook="it is worth 14 VP"),
    "beanstalk": Future(  # on a colonist too (1D5l)
        "Beanstalk", "1D4d", (Cables(),),
        Rate("3 VP for each factory on an elevator", lambda s, _: 3 * len(connected_factories(s))),
        endgame=True, rulebook="the freighter's counts elevators, not factories"),
    "golden-apples": Future(
        "Golden Apples", "1D4e",
        (Pieces(1, "factory", _tagged("the Kreutz sungrazer", "sungrazer", named=True),
                attended=True),),
        14, ("flare-proof",)),
    "antimatter": Future(
        "Antimatter", "1D4f", (Lab(_of_type("S")),),
        10, ("double isotope",), rulebook=_FREIGHTER_THERE),
    "star-wisp": Future(
        "Star Wisp", "1D4g", (_AT_SUNLENS,), _sunlens_rate(_AT_SUNLENS),
        endgame=True, rulebook="any mobile factory will do"),

    # Colonists.
    "new-venus": Future(
        "New Venus", "1D5a", (CometMover(),), 12, ("comet", "venus"), rulebook=_SUPPORTS_TOO),
    "supreme-cult": Future(
        "Supreme Cult", "1D5b", (Fact("authority as the active law", needs.authority_rules),),
        10, ("cult",), endgame=True),
    "artificial-consciousness": Future(
        "Artificial Consciousness", "1D5c", (Colonists(Dirtside(_ASTROBIOLOGY)),),
        10, ("open market",)),
    "seti": Future(
        "SETI", "1D5d",
        (Pieces(1, "factory", _camp("one of Jupiter's Greeks", "Greeks")),
         Pieces(1, "factory", _camp("one of Jupiter's Trojans", "Trojans"))),
        10, ("seti",)),
    "secession": Future("Secession", "1D5e", (Colonists(Lab(), human=True),), 7, ("war",)),
    "soldiers-secession": Future(
        "Secession", "1D5e", (Colonists(Hydration(5), human=True),),
        10, ("war",), rulebook="there is only the other card's Secession, for 7 VP"),
    "footfall": Future(
        "Footfall", "1D5f", (CometMover(),), 10, ("comet", "war"), rulebook=_SUPPORTS_TOO),
    "et-life": Future(
        "ET Life", "1D5g", (_LIFE,), _each(2, "such colony", _LIFE), endgame=True),
    "aerostat": Future(
        "Aerostat", "1D5h", (Lab(_tagged("an aerostat", "aerostat")),), 14, ("free homestead",)),
    "pan-sapiens": Future(
        "Pan Sapiens", "1D5i", (Cables(factories=True),),
        Rate("2 VP for each glory chit", lambda s, p: 2 * glory_chits(s, p)),
        ("war",), endgame=True),
    "dyson-bubble": Future(
        "Dyson Bubble", "1D5j", (Pieces(2, "factory", _bodies("Mercury"), anyones=True),),
        _each(5, "of them that is yours", Pieces(1, "factory", _bodies("Mercury")))),
    "submariner": Future(
        "Submariner", "1D5k", (Pieces(3, "factory", _tagged("submarine sites", "submarine")),),
        0, ("double hydration",)),
    "tno": Future("TNO", "1D5m", (Pieces(2, "factory", _NEPTUNE_ZONE),), 12, ("free homestead",)),
    "uplift": Future(
        "Uplift", "1D5n",
        (Fact("robots not yet emancipated", needs.robots_in_bondage),
         Fact(f"{UPLIFT_PRICE} Aqua to spend", lambda s, p: s.aqua(p) >= UPLIFT_PRICE),
         needs.PromotedBernal()),
        12, ("emancipation", "war"), price=UPLIFT_PRICE),
}

# What the house rule book-futures puts in their place.
_RULEBOOK: dict[str, dict[str, Any]] = {
    "mini-black-hole": {"isotope_price": 10},
    "terraform": {"needs": (Lab(_THICK_AIR, attended=True),)},
    "beehive-ark": {"needs": (Lab(COMET, attended=True),)},
    "exoplanet-hunt": {"points": 14},
    "beanstalk": {"points": Rate("3 VP for each elevator with a factory",
                                 lambda s, p: 3 * _elevators_with_factories(s))},
    "antimatter": {"needs": (Lab(_of_type("S"), attended=True),)},
    "star-wisp": {"needs": (_CUBE_AT_SUNLENS,), "points": _sunlens_rate(_CUBE_AT_SUNLENS)},
    "new-venus": {"needs": (CometMover(with_supports=True),), "rewards": ()},
    "soldiers-secession": {"needs": FUTURES["secession"].needs, "points": 7},
    "footfall": {"needs": (CometMover(with_supports=True),), "rewards": ("war",)},
}
# fmt: on


def by_the_card(key: str, deck: str | None = None) -> Future:
    """A Future as the card of this deck prints it. Beanstalk is on two cards (1D5l)."""
    agreed = (key, deck) == ("beanstalk", "colonist")
    return replace(FUTURES[key], rulebook="") if agreed else FUTURES[key]


def by_the_rulebook(key: str, deck: str | None = None) -> Future:
    future = by_the_card(key, deck)
    return replace(future, **_RULEBOOK[key]) if future.rulebook else future


def as_played(state: State, key: str, deck: str | None = None) -> Future:
    return (by_the_rulebook if BOOK_FUTURES in state.rules.house else by_the_card)(key, deck)


def difference(state: State, future: Future) -> str | None:
    """Say which text a Future follows, if its card and the rulebook differ."""
    if not future.rulebook:
        return None
    if BOOK_FUTURES in state.rules.house:
        return f"{future.name} follows the rulebook, not the card: {future.rulebook}."
    return (
        f"{future.name} follows the card. In the rulebook, {future.rulebook} ({future.rule});"
        f" for that, add the house rule {BOOK_FUTURES}."
    )


def key_of(card: Card) -> str | None:
    """The key in FUTURES of what a face shows. Two different Futures are called Secession."""
    key = "soldiers-secession" if card.id == "soldier-caste" else card.future
    return key if key in FUTURES else None
