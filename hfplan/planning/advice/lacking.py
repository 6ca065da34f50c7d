"""What a player's cards lack for a factory, and the cards that would mend it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hfplan.engine.cards import face, patent, why_not_operational
from hfplan.engine.core.market import support_decks
from hfplan.engine.modules.hermes_fall import is_dirt_rocket
from hfplan.engine.state import LEO, State
from hfplan.planning.advice import launches, stacks
from hfplan.planning.advice.estimates import Cache, Estimator
from hfplan.planning.advice.screening import best_factory
from hfplan.ship.card import Card
from hfplan.ship.supports import is_operational

PARTS = ("robonaut", "refinery", "thruster")
_STACKS_TRIED = 2  # for each card that would complete the hand


@dataclass(frozen=True)
class Lack:
    """A part of a factory mission that no card can play."""

    deck: str
    idle: tuple[tuple[Card, str], ...]  # cards of that deck that are held, and why each is idle
    cards: tuple[Card, ...]  # to look out for, the best first
    mending: tuple[Card, ...]  # any one of these is enough


def needs_dirt(state: State) -> bool:
    """Whether the factories that win the game take a dirt rocket too (V5c)."""
    objective = state.rules.objective(state)
    return bool(objective and objective.sites)


def pool(state: State) -> list[Card]:
    """The faces that could leave from LEO."""
    cards = list(launches.sources(state, LEO))
    if needs_dirt(state):
        return [card for card in cards if card.deck != "thruster" or is_dirt_rocket(card)]
    return cards


def working_sets(deck: str, cards: Sequence[Card]) -> set[stacks.Cards]:
    """Each way for the cards to play a part. A crew's thruster is too thirsty to count."""
    decks = ("thruster", "robonaut") if deck == "thruster" else (deck,)
    able = (card for card in cards if card.deck in decks and (card.triangle or deck != "thruster"))
    return {
        each
        for card in able
        for each in stacks.supported(card, cards, cooled=deck != "refinery")
        if deck != "robonaut" or is_operational(card, [*each])  # it prospects with no afterburn
    }


def fitting(
    card: Card, deck: str, supports: Sequence[Card], held: Sequence[Card] | None = None
) -> tuple[Card, ...]:
    """The supports of this deck that meet the card's need, and work with the cards held."""
    pool = list(supports if held is None else held)

    def fits(support: Card) -> bool:
        if deck == "radiator":
            meets = support.therms >= card.therms_needed
        else:
            meets = any(support.supplies & need for need in card.needs)
        return meets and bool(stacks.supported(support, pool))

    return tuple(support for support in supports if support.deck == deck and fits(support))


def unseen(state: State, deck: str) -> list[Card]:
    """The white faces of a deck that are in no hand and no stack."""
    held = [card for player in state.players.values() for card in player.hand]
    held += [card for stack in state.stacks.values() for card in stack.cards]
    taken = set(map(patent, held))
    catalogue = state.rules.catalogue
    whites = (face(catalogue, card, "white") for card in catalogue.deck(deck))
    return [card for card in dict.fromkeys(whites) if card and patent(card) not in taken]


def _every_unseen(state: State) -> list[Card]:
    return [card for deck in state.rules.decks() for card in unseen(state, deck)]


def lacks(state: State) -> list[Lack]:
    cards = pool(state)
    return [_lack(state, deck, cards) for deck in PARTS if not working_sets(deck, cards)]


def _lack(state: State, deck: str, cards: list[Card]) -> Lack:
    """For a card that is idle its supports are listed, and otherwise the cards of its deck."""
    held = [card for card in cards if card.deck == deck and card.side == "white"]
    masses: dict[Card, float] = {}
    for card in _every_unseen(state):
        if sets := working_sets(deck, [*cards, *stacks.with_both_ends([card])]):
            masses[card] = min(sum(each.mass for each in chain) for chain in sets)
    mending = sorted(masses, key=lambda card: (masses[card] + (card.isru or 0), card.name))
    listed = [card for card in mending if (card.deck not in PARTS if held else card.deck == deck)]
    if not held:  # the rest would work only with the bonus supports that come with them (I2g)
        rest = (card for card in unseen(state, deck) if card not in listed)
        listed += sorted(rest, key=lambda card: (len(support_decks(card)), card.mass, card.name))
    idle = tuple((card, why_not_operational(card, cards) or "") for card in held)
    return Lack(deck, idle, tuple(listed), tuple(mending))


def completing(state: State, missing: Sequence[Lack], cache: Cache) -> list[Card]:
    """The cards of which one alone would make a factory possible, the best first."""
    values = {}
    for card in missing[0].mending if missing else ():
        if all(card in lack.mending for lack in missing):
            hand = (*state.player.hand, card)
            estimator = Estimator(state.with_player(replace(state.player, hand=hand)), cache)
            if best := best_factory(estimator, _STACKS_TRIED):
                values[card] = best.value
    return sorted(values, key=lambda card: -values[card])
