"""The abilities in force for a ship, and what they do to its cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hfplan.rulebook.editions import Edition
from hfplan.ship.abilities import Ability, Effect, amount, has
from hfplan.ship.card import REACTORS, Card
from hfplan.ship.situation import Situation
from hfplan.ship.supports import is_operational

FINAO_PRICE = 4  # H7e


@dataclass(frozen=True)
class ActiveAbilities:
    """The abilities that work for a stack, and its cards as those abilities change them."""

    cards: tuple[Card, ...]  # with any rad-hardness and on-board supports that abilities give them
    active: tuple[Card, ...]  # those whose abilities work (J2e)
    abilities: tuple[Ability, ...]

    def has(self, effect: Effect) -> bool:
        return has(self.abilities, effect)

    def amount(self, effect: Effect) -> int:
        return amount(self.abilities, effect)

    @property
    def exposed(self) -> tuple[Card, ...]:
        """The cards that belts and flares can harm."""
        return tuple(
            card
            for card in self.cards
            if card.rad_hard is not None
            and not (card.has(Effect.RADIATION_PROOF) and card in self.active)
        )

    @property
    def finao_price(self) -> int:
        price = FINAO_PRICE - self.has(Effect.OPEN_SOURCE_FINAO)
        return price // 2 if self.has(Effect.HALF_FINAO) else price


def active_abilities(
    cards: Sequence[Card], situation: Situation, *, dark: bool = False
) -> ActiveAbilities:
    """Find the abilities in force for a stack. `dark` is the Neptune zone without a push."""
    stack = tuple(_improved(card, situation.abilities) for card in cards)
    found = _in_force(stack, situation, dark)
    # An operational card aboard may improve the others too, but not so as to start itself.
    better = tuple(_improved(card, found.abilities) for card in cards)
    same = all(
        a.rad_hard == b.rad_hard and a.supplies == b.supplies
        for a, b in zip(stack, better, strict=True)
    )
    return found if same else _in_force(better, situation, dark)


def _in_force(stack: tuple[Card, ...], situation: Situation, dark: bool) -> ActiveAbilities:
    # A Bernal gives its abilities only when anchored, as part of the situation (2B4).
    able = (card for card in stack if card.abilities and card.deck != "bernal")
    active = tuple(card for card in able if is_operational(card, stack, dark=dark))
    aboard = (
        ability
        for card in active
        if situation.crew_privilege or card.deck != "crew"
        for ability in card.abilities
    )
    return ActiveAbilities(stack, active, (*situation.abilities, *aboard))


def cards_barring_aerobrakes(
    in_force: ActiveAbilities, thruster: Card, situation: Situation
) -> list[Card]:
    """The cards that keep the stack out of aerobrakes, and that the move cannot switch off (J3)."""
    if not situation.edition.restrictions_switch_off:
        restricting = (c for c in in_force.cards if c in in_force.active or frozenset() in c.needs)
        return [card for card in restricting if card.has(Effect.NO_AEROBRAKES)]
    barring = (card for card in in_force.active if card.has(Effect.NO_AEROBRAKES))
    return [
        c for c in barring if c.id == thruster.id or not (situation.switches_off and _is_useless(c))
    ]


def _is_useless(card: Card) -> bool:
    """Whether a card is of no use to a move made with another thruster."""
    effects = {ability.effect for ability in card.abilities}
    helps = card.supplies or card.therms or effects - {Effect.NO_AEROBRAKES, Effect.SIZE_ROLL_BONUS}
    return not helps


def takes_push(card: Card, edition: Edition) -> bool:
    if card.triangle is None:
        return False
    return card.deck != "freighter" if edition.beams_rockets else card.triangle.pushable


def push_gives_power(
    thrusters: Sequence[Card], in_force: ActiveAbilities, edition: Edition
) -> bool:
    """Whether a push powers the solar cards (J3a). The older games' beam never does."""
    pushable = not edition.beams_rockets and any(takes_push(card, edition) for card in thrusters)
    return pushable and in_force.has(Effect.POWERSAT)


def _improved(card: Card, abilities: tuple[Ability, ...]) -> Card:
    if card.rad_hard is None:
        return card
    rad_hard, supplies = card.rad_hard, card.supplies
    if card.human:
        rad_hard = max(rad_hard, amount(abilities, Effect.HUMAN_RAD_HARD))
    if not card.has(Effect.FORCE_FIELD):
        rad_hard += amount(abilities, Effect.FORCE_FIELD)
    for ability in abilities:
        if ability.effect is Effect.CREW_REACTOR and card.deck == "crew":
            supplies |= {subtype for subtype in REACTORS if ability.where in (None, subtype)}
    if (rad_hard, supplies) == (card.rad_hard, card.supplies):
        return card
    return replace(card, rad_hard=rad_hard, supplies=supplies)
