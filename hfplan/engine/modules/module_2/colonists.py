"""Colonists: their limit, exomigration, robots, professions and homesteading (2A4, 2A6, 2C)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hfplan.engine.action import Action, Operation, any_of, maybe
from hfplan.engine.cards import front, patent
from hfplan.engine.core import decks, losses, presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import cards_in_play, hooks
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import CARD, PLACE, STACK, StackName
from hfplan.files.errors import InputError
from hfplan.files.names import counted, listed
from hfplan.ship.card import Card

COLONIST = "colonist"  # the deck, which is the queue


@dataclass(frozen=True)
class Colonization:
    emancipated: bool = False
    had_home: frozenset[str] = frozenset()  # players who have anchored a Home Bernal
    passengers: Mapping[str, str] = field(default_factory=dict)  # patent -> owner (N3d)
    return_to_leo: frozenset[str] = frozenset()  # players whose crew does, and not home (2B3a)


def colonists(state: State, player: str) -> list[tuple[Stack, Card]]:
    return cards_in_play(state, player, COLONIST)


def vacancies(state: State, player: str) -> int:
    """How many more colonists a player may have; below 0 if over the limit (2Ca)."""
    return hooks(state).colonist_limit(state, player) - len(colonists(state, player))


def specialists(state: State, specialty: str, spaces: set[str]) -> list[Card]:
    """The colonists of a specialty on these spaces that the active player may use (N7)."""
    cards = (card for space in sorted(spaces) for _, card in presence.usable_cards(state, space))
    return [card for card in cards if card.specialty == specialty]


def retire(draft: Draft, named: Card, rule: str, *, robots_to_hand: bool = False) -> None:
    """Discard a colonist to the bottom of the queue, with no felony."""
    stack, card = stacks.find_own_card(draft, named, rule)
    if card.deck != COLONIST or draft.rules.owner(draft.state, stack, card) != draft.me:
        raise Impossible(rule, f"{card.name} is not a colonist of yours")
    losses.decommission(draft, stack, [card], by_choice=True)
    if decks.in_hand(draft.state, draft.me, card) and not (
        robots_to_hand or draft.rules.uncorrected
    ):
        decks.pick_up(draft, card)
        decks.put_under_deck(draft, card)


def retire_surplus(
    draft: Draft, named: tuple[Card, ...], rule: str, *, robots_to_hand: bool = False
) -> None:
    surplus = max(0, -vacancies(draft.state, draft.me))
    everyone = [card for _, card in colonists(draft.state, draft.me)]
    leaving = named or (everyone if surplus == len(everyone) else ())
    if len(leaving) != surplus:
        message = f"{counted(surplus, 'colonist')} must leave, not {len(leaving)}"
        draft.refuse(rule, message, 'Name those over the limit after "retiring".')
    for card in leaving:
        retire(draft, card, rule, robots_to_hand=robots_to_hand)


def track_passengers(draft: Draft) -> None:
    """Record the owner of each human colonist in an opponent's stack (N3d)."""
    start, rules, riding = draft.start, draft.rules, {}
    for stack in draft.state.stacks.values():
        for card in stack.cards:
            if (
                card.deck == COLONIST
                and rules.is_human(start, card)
                and (was := start.holder(card))
            ):
                riding[patent(card)] = rules.owner(start, was, card), stack.owner
    passengers = {key: owner for key, (owner, host) in riding.items() if owner != host}
    if passengers != draft.state.part(Colonization).passengers:
        draft.put_part(replace(draft.state.part(Colonization), passengers=passengers))


def emancipate(draft: Draft) -> None:
    """Emancipate the robots: they leave every hand, and the queue is shuffled (2A6b)."""
    state = draft.state
    robots = [c for player in state.players.values() for c in player.hand if c.deck == COLONIST]
    for robot in robots:
        decks.pick_up(draft, robot)
    if robots:
        decks.set_deck(draft, COLONIST, [None] * (len(state.decks[COLONIST]) + len(robots)))
    draft.put_part(replace(state.part(Colonization), emancipated=True))
    draft.note("The robots are emancipated.")


def exomigrate(draft: Draft, named: tuple[Card, ...] = (), target: Stack | None = None) -> None:
    """Draw until a human arrives, or the next card is neither known nor named."""
    left = list(named)
    while True:
        if not draft.state.decks[COLONIST] and not draft.state.part(Colonization).emancipated:
            emancipate(draft)
        queue = draft.state.decks[COLONIST]
        card = front(draft.rules.catalogue, left.pop(0)) if left else next(iter(queue), None)
        if card is None:
            return
        if card.deck != COLONIST:
            raise Impossible("2A6a", f"{card.name} is not a colonist")
        decks.draw(draft, draft.me, card, "2A6a")
        if draft.rules.is_human(draft.state, card):
            break
        draft.note(f"{card.name}, a robot, goes to your hand.")
        draft.note("That drawing goes on past robots (2A6).", "unconfirmed")
    if left:
        draft.refuse("2A6", f"One exomigration ends with its first human, {card.name}")
    decks.pick_up(draft, card)
    target = target or draft.state.bank(draft.me)
    stacks.add_cards(draft, target, [card])
    draft.note(f"{card.name} arrives in {target}.")
    hooks(draft.state).colonist_arrived(draft, card)


def fill_vacancies(draft: Draft) -> None:
    """Make the compulsory exomigrations, as far as the queue is known (2A6)."""
    for _ in range(vacancies(draft.state, draft.me)):
        exomigrate(draft)


class Exomigrate(Action):
    """Fill a vacancy from the queue: name any robots drawn, then the human who arrives (2A6)."""

    verb = "exomigrate"
    cards: tuple[Card, ...] = any_of(CARD)
    target: StackName | None = maybe(STACK, "to")

    def apply(self, draft: Draft) -> None:
        state = draft.state
        if vacancies(state, draft.me) < 1:
            limit = counted(hooks(state).colonist_limit(state, draft.me), "colonist")
            draft.refuse("2Ca", f"You are at your limit of {limit}", "Anchor or promote a Bernal.")
        queue = state.decks[COLONIST]
        if not self.cards and queue and queue[0] is None:
            raise InputError("the top of the queue is not known", mend="Name the colonist.")
        if not queue and state.part(Colonization).emancipated:
            raise Impossible("2A6", "The queue is empty")
        target = stacks.find_stack(draft, self.target) if self.target else None
        if target and target not in (state.bank(draft.me), state.stacks[draft.me, LEO]):
            draft.refuse("2A6a", "A colonist arrives in your LEO stack or at your Home Bernal")
        exomigrate(draft, self.cards, target)


class Homestead(Operation):
    """Put a dome on any factory of yours, for a black-side card at home and a colonist (2A4)."""

    verb = "homestead"
    site: str | None = maybe(PLACE)
    product: Card | None = maybe(CARD, "with")
    settler: Card | None = maybe(CARD, "settler")

    def apply(self, draft: Draft) -> None:
        state = draft.state
        bare = [site for site in state.owned(draft.me, "factory") if not state.site(site).colony]
        site = self.site or presence.infer_place(
            state, bare, "2A4", "No factory of yours lacks a dome"
        )
        if site not in bare:
            raise Impossible("2A4", f"You have no factory without a dome on {state.place(site)}")
        if "sungrazer" in draft.board[site].tags and not draft.rules.felonious(state, site):
            draft.refuse("G3a", f"Colonizing {state.place(site)} is a felony")
        homes = {LEO, state.bank(draft.me).at}
        at_home = (c for s in state.stacks_of(draft.me) if s.at in homes for c in s.cards)
        black = [c for c in at_home if c.side == "black" and draft.rules.is_patent(state, c)]
        product = _pick(
            black, self.product, "black-side card in LEO or at your Home Bernal", "with"
        )
        humans = [c for _, c in colonists(state, draft.me) if draft.rules.is_human(state, c)]
        settler = _pick(humans, self.settler, "human colonist in play", "settler")
        losses.decommission(
            draft, stacks.find_own_card(draft, product, "2A4a")[0], [product], by_choice=True
        )
        decks.pick_up(draft, product)
        decks.put_under_deck(draft, product)
        retire(draft, settler, "2A4b")
        draft.change_site(site, colony=draft.me)
        draft.note(f"{settler.name} settles {state.place(site)}, for {product.name}.")


def settle_with_support(draft: Draft, site: str, spent: tuple[Card, ...]) -> None:
    """Found a colony with a human colonist spent as a support in industrializing (2C3)."""
    humans = (c for c in spent if c.deck == COLONIST and draft.rules.is_human(draft.state, c))
    if settler := next(humans, None):
        if "sungrazer" in draft.board[site].tags and not draft.rules.felonious(draft.state, site):
            draft.refuse("G3a", f"Colonizing {draft.state.place(site)} is a felony")
        draft.change_site(site, colony=draft.me)
        draft.note(f"{settler.name} founds a colony there (2C3).")
        draft.rules.colony_founded(draft, site, settler)


def _pick(cards: list[Card], named: Card | None, what: str, keyword: str) -> Card:
    fitting = [card for card in cards if not named or patent(card) == patent(named)]
    if not fitting:
        raise Impossible("2A4", f"{named.name} is no {what}" if named else f"You have no {what}")
    if len(fitting) > 1:
        cause = f"this could take {listed((card.name for card in fitting), 'or')}"
        raise InputError(cause, mend=f'Name one after "{keyword}".')
    return fitting[0]


def workplaces(state: State, site: str) -> set[str]:
    """A site, and the active player's Bernals of which it is a dirtside (2A7d, 2A7e, 2C1)."""
    return {site, *(stack.at for stack in bernals.above(state, site, state.active))}
