"""What could change a ship's moves, but depends on game state that was not given."""

from collections.abc import Iterator

from hfplan.files.names import listed
from hfplan.rulebook.editions import Edition
from hfplan.ship.abilities import PRIVILEGES, Effect, amount
from hfplan.ship.active_abilities import ActiveAbilities, active_abilities
from hfplan.ship.card import Card
from hfplan.ship.descriptions import describe
from hfplan.ship.operational import why_not_operational
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import MAX_DRY

# The abilities that bear on a move whichever thruster makes it.
_BEAR_ON_MOVES = frozenset(
    {
        Effect.POWERSAT,
        Effect.OPEN_SOURCE_FINAO,
        Effect.ASSIST_THROUGH_LANDERS,
        Effect.SOLAR_THRUST,
        Effect.EARTH_BELT_WAIVER,
        Effect.CREW_REACTOR,
        Effect.HUMAN_RAD_HARD,
        Effect.FORCE_FIELD,
        Effect.PARACHUTE,
    }
)


def notes(ship: Ship, situation: Situation) -> tuple[str, ...]:
    """A line for each thing that the answer leaves out, with how to put it in."""
    in_force = active_abilities(ship.cards, situation)
    edition = situation.edition
    return (
        *_immobility_notes(ship, edition),
        *(
            _beam_notes(ship, in_force, edition)
            if edition.beams_rockets
            else _push_notes(ship, in_force)
        ),
        *_inactive_ability_notes(situation, in_force),
        *_radiation_notes(ship),
        *_privilege_notes(ship, situation, in_force),
        *_factory_notes(ship, situation, in_force),
    )


def _immobility_notes(ship: Ship, edition: Edition) -> Iterator[str]:
    if ship.craft == "rocket" and ship.dry > MAX_DRY:
        rule = edition.cite("F2a")
        yield f"Dry mass {ship.dry} is over {MAX_DRY}, so the stack cannot move ({rule})."
    unfed = [c.name for c in ship.thrusters if c.triangle and not c.triangle.burns(ship.grade)]
    if unfed and ship.fuel_steps:
        yield f"{listed(unfed)} cannot burn {ship.grade} ({edition.cite('F4c')})."


def _radiation_notes(ship: Ship) -> Iterator[str]:
    for card in ship.cards:
        if level := amount(card.abilities, Effect.IRRADIATES):
            yield (
                f"Activating {card.name} also destroys cards of rad-hardness under {level} in your"
                " other stacks on that space, LEO included (J1c)."
            )


def _beam_notes(ship: Ship, in_force: ActiveAbilities, edition: Edition) -> Iterator[str]:
    if ship.craft == "rocket" and ship.thrusters and not in_force.has(Effect.POWERSAT):
        rule = edition.cite("H3d")
        yield f"ESA's beamed power adds 1 thrust ({rule}). If you have it, add --powersat."


def _push_notes(ship: Ship, in_force: ActiveAbilities) -> Iterator[str]:
    pushable = [card for card in ship.thrusters if card.triangle and card.triangle.pushable]
    if not pushable or in_force.has(Effect.POWERSAT):
        return
    names = listed(card.name for card in pushable)
    yield f"{names} can be pushed (H3d): add --powersat if you can."
    for card in pushable:
        for ability in card.abilities:
            if ability.effect in (Effect.STRONG_PUSH, Effect.SOLAR_HEATED):
                yield f"{card.name}: {describe(ability)}"


def _inactive_ability_notes(situation: Situation, in_force: ActiveAbilities) -> Iterator[str]:
    for card in in_force.cards:
        for ability in card.abilities:
            if ability.effect not in _BEAR_ON_MOVES or ability in in_force.abilities:
                continue
            if card.deck == "bernal":
                why = "it is not anchored"
            elif card.deck == "crew" and not situation.crew_privilege:
                why = "this is Anarchy"
            else:
                why = f"it {why_not_operational(card, in_force.cards, edition=situation.edition)}"
            what = describe(ability, situation.edition.terms.money)
            yield f"{what} Not counted for {card.name}: {why}."


def _privilege_notes(ship: Ship, situation: Situation, in_force: ActiveAbilities) -> Iterator[str]:
    if in_force.has(Effect.MOONCABLE) and (dirt := [c for c in ship.thrusters if _burns_dirt(c)]):
        tanks = "1 tank" if all(card.deck == "crew" for card in dirt) else "7 tanks"
        yield (
            f"Mooncable can add {tanks} of dirt a turn in LEO or a home orbit. Count any that you"
            " take in --tanks, with --grade dirt."
        )
    if in_force.has(Effect.SCRUM_TROUBLESHOOTERS) and ship.glitched:
        yield "Scrum Troubleshooters can repair the glitch first. If they do, leave out --glitched."
    crew_known = any(map(in_force.has, PRIVILEGES)) or not situation.crew_privilege
    if in_force.has(Effect.BOTH_PRIVILEGES) and not crew_known:
        yield "You have both of your crew's privileges. To count them, name it with --ability."


def _burns_dirt(card: Card) -> bool:
    return card.triangle is not None and card.triangle.grade == "dirt"


def _factory_notes(ship: Ship, situation: Situation, in_force: ActiveAbilities) -> Iterator[str]:
    if ship.craft == "mobile-factory" and not situation.claims:
        rule = situation.edition.cite("1B6b")
        yield f"A mobile factory assists itself at a claim ({rule}). Name the claims with --claim."
    if situation.factories:
        return
    for card in ship.thrusters:
        for ability in card.abilities:
            if ability.effect is Effect.FACTORY_START_THRUST:
                yield f"{card.name}: {describe(ability)} Name the factories with --factory."
    if in_force.has(Effect.ASSIST_THROUGH_LANDERS):
        yield "Your factory-assists pass lander burns. Name the factories with --factory."
