"""What a player holds besides the ship: factories, and abilities from cards elsewhere."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hfplan.board.model import Board, Space
from hfplan.board.places import find_place
from hfplan.files.errors import InputError
from hfplan.files.names import fold, one_of, squashed
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import PLAYER_WIDE, PRIVILEGES, Ability, Effect, has
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.situation import Factory

MAX_WATER = 999

_FUTURES = {
    "mass beam": Ability(Effect.MASS_BEAM, 2),
    "golden apples": Ability(Effect.FLARE_PROOF),
}
_EXTRAS = ("colony", "water", "borrowed", "powersat")


class FactoryAtSite(NamedTuple):
    site: Space
    factory: Factory
    borrowed: bool = False

    @property
    def gives_powersat(self) -> bool:
        return "push" in self.site.tags and not self.borrowed  # H3d


def find_site(board: Board, text: str) -> Space:
    space = find_place(board, text)
    if not space.is_site:
        mend = "Factories, colonies and claims stand on sites."
        raise InputError(f"{space.name or space.id} is not a site", mend=mend)
    return space


def parse_factory(board: Board, text: str) -> FactoryAtSite:
    """Read a factory such as `ceres` or `ceres,colony,water=12,borrowed,powersat`."""
    name, *extras = text.split(",")
    site, given = find_site(board, name), {}
    for extra in filter(str.strip, extras):
        word, equals, value = (part.strip() for part in extra.partition("="))
        key = one_of(word, _EXTRAS, "factory detail called")
        if key in given:
            raise InputError(f"{key} is given twice", mend="Remove one.")
        if key != "water" and equals:
            raise InputError(f"{key} takes no value", mend=f'Write just "{key}", or leave it out.')
        if key == "water" and not (re.fullmatch("[0-9]{1,9}", value) and int(value) <= MAX_WATER):
            mend = f"Write water=N, with N up to {MAX_WATER}."
            raise InputError("water needs a whole number of tanks", mend=mend)
        given[key] = int(value or 1)
    borrowed = "borrowed" in given
    if "powersat" in given and not borrowed:
        mend = "Add borrowed, or give your own Powersat with --powersat."
        raise InputError("powersat here is that of another player's factory", mend=mend)
    powersat = "powersat" in given or (borrowed and "push" in site.tags)  # H3d, N5
    return FactoryAtSite(
        site, Factory("colony" in given, given.get("water", 0), powersat), borrowed
    )


def find_ability_card(text: str, catalogue: Catalogue) -> Card:
    """A card in play elsewhere, or a stand-in for a privilege or a completed Future."""
    name = fold(text).removesuffix(" future")
    for known, ability in _FUTURES.items():
        if squashed(name) == squashed(known):
            return Card(known, known.title(), "bare", abilities=(ability,))
    for privilege in PRIVILEGES:
        if squashed(name) == squashed(privilege.value):
            return Card(name, name.title(), "crew", abilities=(Ability(privilege),))
    card = catalogue.find(text)
    if not any(ability.effect in PLAYER_WIDE for ability in card.abilities):
        mend = "If it is aboard, give it with --card."
        if card.has(Effect.POWER_GIRDLE) or card.has(Effect.IONOSAT):
            mend = "If it has earned you Powersat, give --powersat."
        raise InputError(f"{card.name} has no ability that reaches other stacks", mend=mend)
    return card


def keeps_privilege(cards: Sequence[Card], anarchy: bool) -> bool:
    """Whether the faction privilege is on, given all of the player's known cards (B6a)."""
    return not anarchy or any(card.has(Effect.PRIVILEGE_IN_ANARCHY) for card in cards)


def works_everywhere(card: Card, edition: Edition) -> bool:
    """Whether a card's player-wide ability reaches other spaces. One card's does not (2C4)."""
    return card.id != "josephson-implants" or Revision.IMPLANTS_WORK_EVERYWHERE in edition.revisions


def abilities_from(
    elsewhere: Sequence[Card],
    aboard: Sequence[Card],
    catalogue: Catalogue,
    edition: Edition,
    *,
    anarchy: bool,
) -> tuple[Ability, ...]:
    """The abilities that reach a stack from cards that are not in it."""
    for card in elsewhere:
        if card.deck == "bernal" and {card.id, card.other_side} & {held.id for held in aboard}:
            cause = f"{card.name} cannot be both anchored and aboard"
            raise InputError(cause, mend="Give it with --card or with --ability.")
    cards = (*elsewhere, *aboard)
    privilege = keeps_privilege(cards, anarchy)
    sources = [card for card in elsewhere if works_everywhere(card, edition)]
    if not anarchy and has((a for card in cards for a in card.abilities), Effect.BOTH_PRIVILEGES):
        sources += [catalogue.flip(c) for c in cards if c.deck == "crew" and c.other_side]
    return tuple(
        ability
        for card in sources
        if privilege or card.deck != "crew"
        for ability in card.abilities
        if ability.effect in PLAYER_WIDE
    )
