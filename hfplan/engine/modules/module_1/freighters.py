"""Freighter stacks and mobile factories: loading, moving, swapping and making them (1B, 1A7)."""

from dataclasses import replace

from hfplan.engine.action import Action, Operation, any_of, maybe, one
from hfplan.engine.cards import patent
from hfplan.engine.core import decks, industry, losses, moving, presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.spending import cheapest, cooled_chains, to_outpost
from hfplan.engine.modules.module_1 import cubes, loading
from hfplan.engine.modules.module_1.cubes import FREIGHTER, MOBILE, Fleet
from hfplan.engine.state import Stack, State
from hfplan.engine.words import CARD, PLACE, STACK, StackName
from hfplan.ship.card import Card


def check_stacks(draft: Draft) -> None:
    """Check the freighter stacks and the cubes that an action has changed."""
    for stack in draft.state.stacks.values():
        before = draft.start.stacks.get((stack.owner, stack.name))
        if stack == before:
            continue
        if stack.role == FREIGHTER:
            _check_freighter(draft, before or Stack(stack.owner, stack.name, stack.at), stack)
        elif stack.role == MOBILE and not is_lone_cube(stack):
            raise Impossible("1B6a", "A mobile factory is one cube, and carries no cargo")


def is_lone_cube(stack: Stack) -> bool:
    cube = stack.cards[0] if len(stack.cards) == 1 else None
    return cube is not None and cubes.is_cube(cube) and stack.mass == cube.mass


def _check_freighter(draft: Draft, before: Stack, stack: Stack) -> None:
    card = cubes.freighter_in(stack)
    if card is None:
        if not cubes.freighter_in(before):
            mend = "Put that card in first."
            raise Impossible("1B2", "A freighter stack must hold its freighter card", mend)
        _strand(draft, stack)
        return
    old = cubes.freighter_in(before)
    if not old or stack.mass - card.mass > before.mass - old.mass:
        check_load(draft, stack, card)
    loading.check(draft, stack, card)


def _strand(draft: Draft, cargo: Stack) -> None:
    """Make an outpost of a lost freighter's cargo, or lose it if there is no room (1B7)."""
    state, outpost = draft.state, stacks.AN_OUTPOST.name
    held = sum(stack.role == outpost for stack in state.stacks_of(cargo.owner))
    in_turn = cargo.owner == draft.start.active == draft.me and state.year == draft.start.year
    if in_turn or held < draft.rules.role_table[outpost].limit:
        to_outpost(draft, cargo)
        return
    draft.note(f"With no outpost free, the cargo of {cargo} is lost (1B7).")
    losses.lose_tanks(draft, cargo)
    losses.decommission(draft, cargo, cargo.cards, by_choice=False)


def check_load(draft: Draft, stack: Stack, card: Card) -> None:
    load, limit = stack.mass - card.mass, card.load_limit
    if limit is not None and load > limit:
        message = f"A load of {load} is over the limit of {limit} for {card.name}"
        draft.refuse("1B3a", message, f"Leave {load - limit} mass out.")


def check_colonies(draft: Draft) -> None:
    for player in draft.state.players:
        if (site := cubes.site_left_by_big_cube(draft.state, player)) and draft.state.site(
            site
        ).colony:
            raise _colonized(draft.state, site)


def _colonized(state: State, site: str) -> Impossible:
    return Impossible("1B6d", f"The cube on {state.place(site)} is under a colony, and must stay")


def _fleet_card(state: State, rule: str) -> Card:
    if not (freighter := cubes.promoted_freighter(state, state.active)):
        raise Impossible(rule, "You have no promoted freighter", "Promote yours first.")
    return freighter


def _small_factories(state: State) -> list[str]:
    big = state.part(Fleet).factory.get(state.active)
    return [site for site in state.owned(state.active, "factory") if site != big]


def _loose_cubes(state: State, at: str | None = None) -> list[Stack]:
    return [stack for stack in state.stacks_of(state.active, at) if stack.role == MOBILE]


def _no_cube(state: State, space: str, rule: str) -> Impossible:
    return Impossible(rule, f"You have no small cube at {state.place(space)}")


def uproot(draft: Draft, site: str) -> Stack:
    """A factory's cube as a piece that can leave. The caller takes the factory off the site."""
    state, freighter = draft.state, _fleet_card(draft.state, "1B6")
    if site not in _small_factories(state):
        raise _no_cube(state, site, "1B6")
    if state.site(site).colony:
        raise _colonized(state, site)
    cube = cubes.place_cube(draft, freighter, site)
    if f"landed {site}" in state.turn.used:  # H1b
        draft.change(moved={**state.moved, patent(cube.cards[0]): draft.me})
    return cube


class Fly(moving.Fly):
    """Move a spacecraft. A factory lifts off as "move mobile-factory from PLACE" (1B4, 1B6)."""

    def apply(self, draft: Draft) -> None:
        state = draft.state
        if self.craft.name.startswith(MOBILE) and self.craft.owner in (None, draft.me):
            _fleet_card(state, "1B6")
        if self.craft.name != MOBILE or self.craft.owner not in (None, draft.me):
            super().apply(draft)
            return
        places = [stack.at for stack in _loose_cubes(state)] or _small_factories(state)
        start = self.start or _only(state, places)
        loose = sorted(_loose_cubes(state, start), key=lambda s: s.cards[0].id in state.moved)
        cube = loose[0] if loose else uproot(draft, start)
        replace(self, craft=StackName(cube.name)).apply(draft)
        if not loose:  # only now, since it assists its own liftoff (1B6b)
            draft.change_site(start, factory=None)
            draft.note(f"{state.place(start)} no longer has a factory.")


def _only(state: State, places: list[str]) -> str:
    """The only place that has a small cube. Where the rocket stands is no hint."""
    return presence.infer_place(replace(state, stacks={}), places, "1B6", "You have no small cube")


class Stow(Action):
    """Take your mobile factory off its claim and aboard a stack there, as cargo (1B6a)."""

    verb = "stow"
    site: str = one(PLACE)
    target: StackName = one(STACK, "to", stacks.THE_ROCKET)

    def apply(self, draft: Draft) -> None:
        target = stacks.receiver(draft, StackName(self.target.name), self.site, "G1")
        cube = uproot(draft, self.site)
        draft.state = draft.state.without_stack(cube)
        stacks.add_cards(draft, target, cube.cards)
        draft.change_site(self.site, factory=None)


class BigCube(Action):
    """Swap your empty promoted freighter with a small cube, or replace one just lost (1B7, 1B8)."""

    verb = "bigcube"
    space: str = one(PLACE, "to")

    def apply(self, draft: Draft) -> None:
        state, big = draft.state, cubes.big_cube(draft.state, draft.me)
        card = cubes.freighter_in(big) if big else self._salvage(draft)
        assert card
        if big and (len(big.cards) > 1 or big.mass > card.mass):
            raise Impossible("1B8", "The freighter is carrying cargo", "Unload it first.")
        loose = _loose_cubes(state, self.space)
        if not loose and self.space not in _small_factories(state):
            raise _no_cube(state, self.space, "1B8")
        moved = f"landed {self.space}" in state.turn.used
        if loose:
            moved = cubes.take_cube(draft, loose[0])
        if big and draft.me not in state.part(Fleet).factory:
            small = cubes.place_cube(draft, card, big.at)
            if moved:
                draft.change(moved={**draft.state.moved, small.cards[0].id: draft.me})
        elif big and moved:
            draft.mark(f"landed {big.at}")
        draft.put(replace(big or Stack(draft.me, FREIGHTER, "", (card,)), at=self.space))
        cubes.note_fleet(draft, "factory", draft.me, None if loose else self.space)

    def _salvage(self, draft: Draft) -> Card:
        """Take back from the hand a promoted freighter that has just been lost (1B7a)."""
        card = draft.state.part(Fleet).wrecked.get(draft.me)
        if not card or not decks.in_hand(draft.state, draft.me, card):
            raise Impossible("1B8", "You have no promoted freighter in a freighter stack")
        decks.pick_up(draft, card)
        cubes.note_fleet(draft, "wrecked", draft.me, None)
        return card


class Nanofacture(Operation):
    """Make a mobile factory at your Bernal from a robonaut, a refinery and their supports (1A7)."""

    verb = "nanofacture"
    space: str | None = maybe(PLACE, "at")
    cards: tuple[Card, ...] = any_of(CARD, "with")

    def place(self, state: State) -> str:
        lack = "You have no anchored Bernal other than a Home Bernal"
        return self.space or presence.infer_place(state, _workshops(state), "1A7", lack)

    def apply(self, draft: Draft) -> None:
        state = draft.state
        space, freighter = self.place(state), _fleet_card(state, "1A7")
        if space not in _workshops(state):
            message = f"{state.place(space)} has no anchored Bernal of yours but a Home Bernal"
            draft.refuse("1A7", message)
        industry.require_cube(draft, "Take one back first.")
        spent = cheapest(self.cards, *(_works(state, space, d) for d in ("robonaut", "refinery")))
        if spent is None:
            message = f"You have no such operational robonaut and refinery at {state.place(space)}"
            draft.refuse("1A7", message, "Each needs its supports and radiators in its stack.")
        for stack in state.stacks_of(draft.me, space):
            losses.decommission(draft, stack, spent or (), by_choice=True)
        draft.note(f"{stacks.title_of(cubes.place_cube(draft, freighter, space))} is made.")


def _workshops(state: State) -> list[str]:
    home = bernals.home(state, state.active)
    return [stack.at for stack in bernals.anchored(state, state.active) if stack != home]


def _works(state: State, space: str, deck: str) -> list[tuple[Card, ...]]:
    return [
        (card, *supports)
        for stack in state.stacks_of(state.active, space)
        for cards in [presence.cards_with_abilities(state, stack)]
        for card in cards
        if card.deck == deck
        for supports in cooled_chains(card, cards, presence.is_dark(state, stack))
    ]
