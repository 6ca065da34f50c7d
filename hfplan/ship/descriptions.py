"""Abilities as a cards file writes them, and as they are told to a player."""

import re

from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, listed, one_of
from hfplan.rulebook.zones import ZONE_MODIFIER
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.bare import MAX_FIGURE
from hfplan.ship.card import REACTORS

SPECTRAL_TYPES = ("C", "D", "H", "M", "S", "V")

# {n} is the amount, and {where} one of the effect's phrases in _WHERE.
_TEXT = {
    Effect.BLINK_TELESCOPE: "Blink Telescope: a raygun prospect may repeat one failed size roll",
    Effect.DHARMA_REFUEL: "Dharma Refuel: site refuelling doubles while the crew has a glory chit",
    Effect.FELONIOUS: "Felonious: felonies are open to you",
    Effect.LAUNCH_FEES: "Launch Fees: anyone's boost operation earns you 1 {money}",
    Effect.MARKETEER: "Marketeer: tied auctions go to you",
    Effect.MOONCABLE: (
        "Mooncable: once a turn, in LEO or a home orbit, a dirt thruster takes on 7 free tanks of"
        " dirt (a crew's thruster, 1)"
    ),
    Effect.OPEN_SOURCE_FINAO: "Open Source FINAO: skipping a hazard roll costs 3 {money}, not 4",
    Effect.POWERSAT: "Powersat: you can push a thruster with the push icon, for +1 thrust",
    Effect.SCRUM_TROUBLESHOOTERS: "Scrum Troubleshooters: you repair glitches at any distance",
    Effect.SECRETARY_GENERAL: "Secretary-General: you begin with 2 more {money}",
    Effect.SKUNKWORKS: "Skunkworks: the size of your hand never keeps you out of an auction",
    Effect.TAXES: "Taxes: anyone's new claim or factory earns you 1 {money}",
    Effect.SAIL: "Burns up in an aerobrake hazard, even as cargo",
    Effect.RADIATION_PROOF: "Neither belts nor flares can harm this card",
    Effect.MAG_SAIL: "Flying on this card earns a bonus burn from each belt, once a move",
    Effect.STRONG_PUSH: "A push is worth +{n} thrust to this card",
    Effect.IRRADIATES: "Flying with it in the chain destroys cards of rad-hardness under {n}",
    Effect.HEATSINK: "The heavy end cools once, and then turns light",
    Effect.COOLS_OWN_SUPPORTS: "Its therms count towards the cards that power it",
    Effect.LIGHT_DUTY: "Too weak to power a Bernal or the building of a factory",
    Effect.LANDS_UNAIDED: "Needs no factory's help at sites up to size {n}",
    Effect.BELT_START_THRUST: "A move that begins in a belt has +{n} thrust",
    Effect.FACTORY_START_THRUST: "A move that begins at a factory has +{n} thrust",
    Effect.SOLAR_HEATED: "Needs a push to go beyond {where}",
    Effect.PARACHUTE: "The stack skips the roll at aerobrake hazards",
    Effect.NO_AEROBRAKES: "The stack must keep out of aerobrake hazards",
    Effect.ASSIST_THROUGH_LANDERS: "Lander burns do not stand in the way of your factory-assists",
    Effect.PUSH_PIVOT: "Your push also brings a bonus pivot",
    Effect.MASS_BEAM: "Your push is worth +{n} thrust",
    Effect.SOLAR_THRUST: "Your solar-powered moves have +{n} thrust",
    Effect.EARTH_BELT_WAIVER: "You can spare any spacecraft the rolls in Earth's belts",
    Effect.CREW_REACTOR: "Your crew serves as {where}",
    Effect.HUMAN_RAD_HARD: "Rad-hardness rises to {n} for your crew and human colonists",
    Effect.FORCE_FIELD: "Rad-hardness rises by {n} for the rest of your cards",
    Effect.GLITCH_FREE: "Glitches never touch your stacks",
    Effect.FLARE_PROOF: "Flares never touch your stacks",
    Effect.HALF_FINAO: "You pay half for FINAO, rounded down",
    Effect.ISRU_BONUS: "ISRU ratings on its space are {n} lower{where}",
    Effect.PUSHED_ISRU: "A push lowers this card's ISRU rating by {n}",
    Effect.SIZE_ROLL_BONUS: "Size rolls made from its space are {n} lower{where}",
    Effect.NANITES: "A prospect may repeat one failed size roll",
    Effect.AEROSTAT_HYDRATION: "An aerostat on or next to its space counts as hydration {n}",
    Effect.DOUBLE_REFUEL: "Site refuelling on its space yields twice the tanks",
    Effect.DOUBLE_ISOTOPE: "A factory refuel yields twice the isotope",
    Effect.MINE_REVIVAL: "An operation turns its busted site into your claim, from size {n} up",
    Effect.FREE_INDUSTRIALIZE: "Building a factory on its space uses no operation",
    Effect.ARCOLOGY: "Out to {where}, building a factory with it spares the robonaut",
    Effect.POWER_GIRDLE: (
        "A factory built with it on an airless site of size {n} or more gives you Powersat for good"
    ),
    Effect.IONOSAT: "A factory built with it on an atmospheric site gives you Powersat for good",
    Effect.PRODUCES_ANYWHERE: "Every factory can make {where}",
    Effect.DIRECT_BOOST: "Boosting straight to your Home Bernal costs no extra{where}",
    Effect.ALWAYS_FIRST_PLAYER: "Nobody can take the first player's place from you",
    Effect.DIRTSIDE_VP: "Each of its dirtsides scores {n} more VP",
    Effect.DOME_VP: "Each of your domes scores {n} more VP",
    Effect.DELEGATE_VP: "Each delegate of yours{where} scores {n} more VP",
    Effect.IMPOSES_HAND_LIMIT: "The academia hand limit binds every opponent",
    Effect.NO_BUDGET_CUTS: "Budget cuts pass you by",
    Effect.BOTH_PRIVILEGES: "The privilege on the back of your crew is yours too",
    Effect.PRIVILEGE_IN_ANARCHY: "You keep your privilege through Anarchy",
    Effect.ARMED_FELONIES: "Felonies are open to your humans, and no defender can stop them",
    Effect.BUILDS_ELEVATORS: "Stands in for the freighter in building a space elevator",
    Effect.OPPONENTS_BOOST_DOUBLE: "Opponents pay twice as much to boost",
    Effect.FREE_EPIC_HAZARD: "Its epic hazards use no operation, and it survives a failed one",
    Effect.SEARCHES_DECK: "You pick any card of a deck for the auctions that you start",
    Effect.DOUBLE_FREE_MARKET: "The free market pays you twice as much",
}

_ZONES: dict[str | None, str] = {zone: f"the {zone.title()} zone" for zone in ZONE_MODIFIER}
_WHERE: dict[Effect, dict[str | None, str]] = {
    Effect.SOLAR_HEATED: _ZONES,
    Effect.ARCOLOGY: _ZONES,
    Effect.CREW_REACTOR: {
        None: "a reactor of any subtype",
        **{subtype: f"a reactor ({subtype})" for subtype in sorted(REACTORS)},
    },
    Effect.ISRU_BONUS: {None: "", "aerostat": " at aerostats"},
    Effect.SIZE_ROLL_BONUS: {
        None: "",
        "synodic": " for synodic sites",
        "raygun": " with a raygun",
        **{letter: f" for type {letter} sites" for letter in SPECTRAL_TYPES},
    },
    Effect.PRODUCES_ANYWHERE: {letter: f"type {letter} cards" for letter in SPECTRAL_TYPES},
    Effect.DIRECT_BOOST: {None: "", "geo": ", if it is in GEO"},
    Effect.DELEGATE_VP: {None: "", "own ideology": " in your faction's ideology"},
}
_NOWHERE: dict[str | None, str] = {None: ""}


def describe(ability: Ability, money: str = "Aqua") -> str:
    """One sentence on what an ability does."""
    where = _WHERE.get(ability.effect, _NOWHERE)[ability.where]
    text = _TEXT[ability.effect].format(n=ability.amount, where=where, money=money)
    return f"{text} (as your Home Bernal)." if ability.home else f"{text}."


def effect_name(effect: Effect) -> str:
    return effect.value.replace("_", "-")


def parse_ability(text: str) -> Ability:
    """`sail`, `strong-push 3` or `size-roll-bonus 2 synodic`: the effect, its amount, and where."""
    word, *rest = text.split() or [""]
    effects = {effect_name(effect): effect for effect in Effect}
    effect = effects.get(word.lower().replace("_", "-"))
    if effect is None:
        mend = did_you_mean(word, effects) or "`hfplan card NAME --json` shows a card's effects."
        raise InputError(f'there is no ability "{word}"', mend=mend)
    name, amount = effect_name(effect), 0
    if "{n}" in _TEXT[effect]:
        if not (rest and re.fullmatch(r"\+?[0-9]{1,6}", rest[0]) and int(rest[0]) <= MAX_FIGURE):
            mend = f'Write it like "{name} 2", with an amount up to {MAX_FIGURE}.'
            raise InputError(f"{name} needs an amount", mend=mend)
        amount = int(rest.pop(0))
    places = _WHERE.get(effect, _NOWHERE)
    named = [place for place in places if place]
    if not rest and None in places:
        return Ability(effect, amount)
    if not named:
        raise InputError(f'{name} does not take "{" ".join(rest)}"', mend="Leave that out.")
    if not rest:
        raise InputError(f"{name} needs to say where", mend=f"Add {listed(named, 'or')}.")
    return Ability(effect, amount, one_of(" ".join(rest), named, f"{name} for"))
