"""The ways to put a rocket together: in LEO, at a factory, or from what is flying already."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from hfplan.engine.cards import face, patent
from hfplan.engine.core.cargo import Jettison, Swap, Transfer
from hfplan.engine.core.fuel import Dirt, Fuel
from hfplan.engine.core.industry import Produce
from hfplan.engine.core.market import Boost
from hfplan.engine.core.refuel import Refuel
from hfplan.engine.core.stacks import AN_OUTPOST, THE_ROCKET, room_for_fuel
from hfplan.engine.state import LEO, OUTPOST, ROCKET, Stack, State
from hfplan.engine.words import Amount, StackName
from hfplan.planning.advice import stacks
from hfplan.planning.advice.funds import makes
from hfplan.planning.advice.outposts import delivery, room_for_outpost
from hfplan.planning.advice.rehearsal import Actions, after, count_operations
from hfplan.planning.plans.start import with_aqua
from hfplan.ship import strip
from hfplan.ship.card import Card

MOST_TANKS = 12  # bought in LEO
MOST_REFUELS = 5
_PLENTY = 999  # Aqua, so that a launch can be priced before it can be paid for


class Source(NamedTuple):
    """How a card would come to be in the rocket."""

    card: Card  # the face and end that would fly
    way: Literal["there", "boost", "produce", "deliver"]
    factory: str = ""  # from which it is delivered

    @property
    def operations(self) -> int:
        """The fewest operations that the card takes. A boost is counted once for the stack."""
        return {"there": 0, "boost": 0, "produce": 1, "deliver": 2}[self.way]


class Load(NamedTuple):
    """One amount of fuel to set out with."""

    actions: Actions
    aqua: int
    rocket: Stack


def origins(state: State) -> list[str]:
    """LEO, the player's factories, and where their rocket and outposts stand."""
    standing = (stack.at for stack in _own_stacks(state) if stack.cards)
    return list(dict.fromkeys((*standing, LEO, *state.owned(state.active, "factory"))))


def _own_stacks(state: State) -> list[Stack]:
    return [s for s in state.stacks_of(state.active) if s.role in (LEO, ROCKET, OUTPOST)]


def sources(state: State, origin: str) -> dict[Card, Source]:
    """The cheapest source of each face that could leave from the origin."""
    rules, factories = state.rules, state.owned(state.active, "factory")
    held = [(card, stack.at) for stack in _own_stacks(state) for card in stack.cards]
    found = [Source(card, "there") for card, at in held if at == origin]
    # A patent in play can be decommissioned to the hand at any time (G6).
    patents = [*state.player.hand, *(card for card, _ in held if rules.is_patent(state, card))]
    if origin in factories:
        blacks = stacks.with_both_ends(makes(state, origin, patents))
        found += [Source(card, "produce") for card in blacks]
    if origin == LEO:
        away = [card for card in patents if (card, LEO) not in held]
        whites = filter(None, (face(rules.catalogue, card, "white") for card in away))
        found += [Source(card, "boost") for card in stacks.with_both_ends(whites)]
        for site in factories if "deliver" in rules.action_table else ():
            standing = [card for card, at in held if at == site and card.side == "black"]
            blacks = [*standing, *stacks.with_both_ends(makes(state, site, patents))]
            found += [Source(card, "deliver", site) for card in blacks]
    return {source.card: source for source in reversed(found)}


@dataclass(frozen=True)
class Launch:
    """A rocket, and the actions that form it but for the fuel."""

    origin: str
    recall: Actions  # these take cards back to the hand, and come before any earning
    recalled: State
    actions: Actions
    price: int  # the Aqua that the actions need
    ready: State  # with the rocket formed, and more Aqua than the player has

    @property
    def rocket(self) -> Stack:
        return self.ready.stacks[self.ready.active, ROCKET]

    @property
    def refund(self) -> int:
        """What the boost brings back, too late to pay for it (Gl. Launch Fees)."""
        return self.ready.aqua(self.ready.active) - (_PLENTY - self.price)

    @property
    def products_given_up(self) -> int:
        """The black cards that are decommissioned to form it."""
        items = (item for each in self.recall if isinstance(each, Jettison) for item in each.items)
        return sum(isinstance(item, Card) and item.side == "black" for item in items)

    @property
    def can_wait(self) -> bool:
        """Whether it is shielded from flares until it leaves (K2d)."""
        return self.origin == LEO or self.ready.board[self.origin].is_site

    @cached_property
    def operations(self) -> int:
        return count_operations(self.actions)

    @cached_property
    def loads(self) -> list[Load]:
        """The loads from the least fuel to the most: tanks bought in LEO, or made on a site."""
        rocket, loads = self.rocket, [Load((), 0, self.rocket)]
        if self.origin == LEO:
            for tanks in range(1, min(MOST_TANKS, room_for_fuel(rocket)) + 1):
                fuelled = replace(rocket, wet=rocket.strip.add_mass(rocket.wet_mass, tanks))
                loads.append(Load((Fuel(tanks=Amount(tanks, "water")),), tanks, fuelled))
            return loads
        state: State | None = self.ready
        refuel = Refuel(site=self.origin)
        while state and len(loads) <= MOST_REFUELS and room_for_fuel(loads[-1].rocket):
            if state := after(state, [refuel]):
                fuelled = state.stacks[state.active, ROCKET]
                if fuelled.wet == loads[-1].rocket.wet or not _within_limits(state):
                    break
                loads.append(Load((*loads[-1].actions, refuel), 0, fuelled))
        return loads


def _within_limits(state: State) -> bool:
    outposts = sum(stack.role == OUTPOST for stack in state.stacks_of(state.active))
    return outposts <= state.rules.role_table[OUTPOST].limit


def launches(state: State, origin: str, chosen: Sequence[Source]) -> Iterator[Launch]:
    """The launch of these cards, and again with dirt for fuel where that can be loaded."""
    recall = _recall(state, origin, chosen)
    recalled = None if recall is None else after(state, recall)
    if recall is None or recalled is None:
        return
    actions = _assembly(with_aqua(recalled, _PLENTY), origin, chosen)
    ready = None if actions is None else after(with_aqua(recalled, _PLENTY), actions)
    if actions is None or ready is None:
        return
    price = sum(source.card.mass for source in chosen if source.way == "boost")
    yield Launch(origin, recall, recalled, actions, price, ready)
    burns_dirt = any(s.card.triangle and s.card.triangle.grade == "dirt" for s in chosen)
    if burns_dirt and origin != LEO and (dirty := after(ready, [Dirt()])):
        yield Launch(origin, recall, recalled, (*actions, Dirt()), price, dirty)


def _recall(state: State, origin: str, chosen: Sequence[Source]) -> Actions | None:
    """Decommission what is to be boosted or produced anew, and free the rocket's figure (E5b)."""
    ways = {patent(source.card): source for source in chosen}
    factories = state.owned(state.active, "factory")

    def goes_back(card: Card, stack: Stack) -> bool:
        if not state.rules.is_patent(state, card):
            return False
        if source := ways.get(patent(card)):
            return source.card != card or stack.at not in (origin, source.factory)
        sells = card.side == "black" and stack.at in (LEO, *factories)
        return stack.name == ROCKET and not (sells and stack.at != origin)

    cards = [card for stack in _own_stacks(state) for card in stack.cards if goes_back(card, stack)]
    actions: Actions = (Jettison(items=tuple(cards)),) if cards else ()
    recalled = after(state, actions)
    rocket = recalled and recalled.stacks.get((state.active, ROCKET))
    if recalled and rocket and rocket.at != origin:
        room = room_for_outpost(recalled)
        return None if room is None else (*actions, *room, Swap(stack=THE_ROCKET, role=AN_OUTPOST))
    return actions


def _assembly(state: State, origin: str, chosen: Sequence[Source]) -> Actions | None:
    """The actions that form the rocket. The boost is late, for fear of a pad explosion (K2c)."""
    actions: Actions = ()
    cards = [source.card for source in chosen]
    for source in (source for source in chosen if source.way == "deliver"):
        brought = delivery(state, source.card, source.factory)
        if brought is None or (delivered := after(state, brought)) is None:
            return None
        actions, state = (*actions, *brought), delivered
    beside = [s for s in _own_stacks(state) if s.at == origin and s.name != ROCKET]
    rocket = state.stacks.get((state.active, ROCKET))
    if left := [card for card in (rocket.cards if rocket else ()) if card not in cards]:
        actions += (Transfer(items=tuple(left), source=THE_ROCKET, target=StackName(LEO)),)
    for source in (source for source in chosen if source.way == "produce"):
        actions += (Produce(cards=(source.card,), site=origin, target=THE_ROCKET),)
    if boosted := tuple(source.card for source in chosen if source.way == "boost"):
        actions += (Boost(cards=boosted, target=THE_ROCKET),)
    for stack in beside:
        if wanted := tuple(card for card in stack.cards if card in cards):
            actions += (Transfer(items=wanted, source=StackName(stack.name), target=THE_ROCKET),)
    for stack in beside:
        if stack.water and origin != LEO:
            tanks = Amount(
                min(stack.water, strip.MAX_WET - sum(card.mass for card in cards)), "water"
            )
            actions += (Fuel(tanks=tanks, source=StackName(stack.name)),)
    return actions
