"""Module 1, Terawatt: freighters, GW thrusters, promotion and space elevators."""

from collections.abc import Iterator
from typing import Any

from hfplan.engine.action import Action
from hfplan.engine.cards import front
from hfplan.engine.core import cargo, claims, deals, losses
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared.bernals import bernal_card
from hfplan.engine.modules._shared.hooks import Limit, ModuleRules
from hfplan.engine.modules._shared.promotion import Promote
from hfplan.engine.modules.module_1 import cubes, elevators, freighters, isotope, loading
from hfplan.engine.modules.module_1.cubes import FREIGHTER, MOBILE, Fleet
from hfplan.engine.modules.module_1.isotope import GW_THRUSTER
from hfplan.engine.modules.module_1.keys import KEYS
from hfplan.engine.plan.override import Set
from hfplan.engine.ruleset import Keys, Points, Role
from hfplan.engine.state import Stack, State
from hfplan.files.names import listed
from hfplan.ship.card import Card

DECKS = (FREIGHTER, GW_THRUSTER)


class Rules(ModuleRules):
    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.catalogue = cubes.FleetCatalogue(self.catalogue)

    def actions(self) -> list[type[Action]]:
        return [
            *super().actions(),
            *(freighters.Fly, isotope.Refuel, Promote, freighters.BigCube, freighters.Stow),
            *(elevators.Elevator, elevators.Ride),
            *([freighters.Nanofacture] if "2" in self.modules else []),
        ]

    def roles(self) -> list[Role]:
        fleet = Role(FREIGHTER, craft="freighter"), Role(MOBILE, self.cubes, "mobile-factory")
        return [*super().roles(), *fleet]

    def decks(self) -> list[str]:
        return [*super().decks(), *DECKS]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), KEYS]

    def card_limits(self) -> list[Limit]:
        own = Limit(FREIGHTER, 1, "freighter", "1A4"), Limit(GW_THRUSTER, 1, "GW thruster", "1A4")
        return [*super().card_limits(), *own]

    def game_lengths(self) -> tuple[str, tuple[int, ...]] | None:
        return "1A2b", (60, 48)

    def is_patent(self, state: State, card: Card) -> bool:
        return super().is_patent(state, card) and not cubes.is_cube(card)

    def free_cubes(self, state: State, player: str) -> int:
        big = player in state.part(Fleet).factory
        return super().free_cubes(state, player) - len(cubes.small_cubes(state, player)) + big

    def is_factory(self, state: State, stack: Stack) -> bool:
        return stack.role == FREIGHTER and stack.owner in state.part(Fleet).factory

    def elevator_to_earth(self, state: State, space: str) -> bool:
        return (space, None) in elevators.standing(state)

    def loose_cubes(self, state: State, player: str) -> int:
        big = (player, FREIGHTER) in state.stacks and player not in state.part(Fleet).factory
        return len(cubes.small_cubes(state, player)) + big

    def sheltered(self, state: State, stack: Stack, event: str) -> bool:
        return (event == "glitch" and stack.role == MOBILE) or super().sheltered(
            state, stack, event
        )

    def score(self, state: State, player: str) -> Iterator[Points]:
        counted_as_factory = player in state.part(Fleet).factory
        for line in super().score(state, player):
            if not (
                line.label.startswith(MOBILE) or (line.label == FREIGHTER and counted_as_factory)
            ):
                yield line
        if small := len(cubes.small_cubes(state, player)):
            yield Points("mobile factories" if small > 1 else "mobile factory", small, "1E2")
        for site in elevators.connected_factories(state):
            if state.site(site).factory == player:
                price = self.stock_price(state, self.board[site].spectral or "")
                yield Points(f"stock doubled by the elevator at {state.place(site)}", price, "1B9d")

    def holdings(self, state: State, player: str) -> Iterator[str]:
        yield from super().holdings(state, player)
        if built := elevators.standing(state):
            yield f"Elevators: {listed(elevators.cable_words(state, each) for each in built)}."

    def check_position(self, draft: Draft) -> None:
        super().check_position(draft)
        for stack in draft.state.stacks.values():
            if stack.role == FREIGHTER and (card := cubes.freighter_in(stack)):
                freighters.check_load(draft, stack, card)

    def before(self, draft: Draft, action: Action) -> None:
        if action.verb == "deliver":
            draft.refuse("1A8", "There is no delivery with Module 1", "Fly it home in a freighter.")
        big_factory = draft.state.part(Fleet).factory.get(draft.me)
        if isinstance(action, claims.Abandon) and action.site == big_factory:
            mend = "Move or decommission the freighter."
            raise Impossible("1B6c", "Your big cube is a factory while it sits on the claim", mend)
        super().before(draft, action)

    def after(self, draft: Draft, action: Action) -> None:
        if not isinstance(action, Set):
            freighters.check_stacks(draft)
        if not (isinstance(action, Set | elevators.Elevator) or action.ends_turn):
            freighters.check_colonies(draft)
        if isinstance(action, cargo.Transfer | deals.HandOver) or action.verb == "fuel":
            isotope.check_trades(draft)
        cubes.settle(draft)
        loading.remember(draft, draft.state if isinstance(action, Set) else draft.start)
        super().after(draft, action)

    def send_home(self, draft: Draft, owner: str, card: Card) -> None:
        if not cubes.is_cube(card):  # a cube goes back to the reserve
            super().send_home(draft, owner, card)

    def card_lost(self, draft: Draft, stack: Stack, card: Card, by_choice: bool) -> None:
        super().card_lost(draft, stack, card, by_choice)
        if card.deck == FREIGHTER and card.side == "purple" and not cubes.is_cube(card):
            cubes.note_fleet(draft, "wrecked", stack.owner, card)
            if self._has_small_cube(draft.state, stack.owner):
                draft.note('"bigcube" can put the freighter in place of a small cube (1B7a).')

    def _has_small_cube(self, state: State, player: str) -> bool:
        factories = len(state.owned(player, "factory")) - (player in state.part(Fleet).factory)
        return bool(factories or cubes.small_cubes(state, player))

    def flare_strikes(self, draft: Draft, stack: Stack, cards: list[Card]) -> None:
        """Glitch a freighter stack instead of losing its cargo (1B6e)."""
        if stack.role == FREIGHTER:
            own = [card for card in cards if card == cubes.freighter_in(stack)]
            if len(cards) > len(own) and not stack.glitched:
                losses.set_glitch(draft, stack, True)
                draft.note(f"The flare glitches {stack} ({stack.owner}).")
            cards = own
        super().flare_strikes(draft, stack, cards)

    def anchored(self, draft: Draft, bernal: Stack) -> None:
        """Build Earth's elevator when the GEO Elevator Bernal anchors at GEO (1B9e)."""
        super().anchored(draft, bernal)
        card, cable = bernal_card(bernal), (bernal.at, None)
        tied = card and any(a.where == bernal.at for a in front(self.catalogue, card).abilities)
        if tied and cable in self.board.elevators:
            elevators.build(draft, cable)
            draft.note("Earth's space elevator stands.")

    def turn_ends(self, draft: Draft) -> None:
        elevators.collapse(draft)
        cubes.note_fleet(draft, "wrecked", draft.me, None)
        super().turn_ends(draft)
