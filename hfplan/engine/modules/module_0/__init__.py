"""Module 0, Politics: the assembly and its laws (O)."""

from collections import Counter
from collections.abc import Iterator

from hfplan.engine.action import Action
from hfplan.engine.core import events, market
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared.hooks import ModuleRules
from hfplan.engine.modules._shared.selling import Sell
from hfplan.engine.modules.module_0 import assembly, cycle, politics, scoring
from hfplan.engine.modules.module_0.assembly import Assembly, in_effect
from hfplan.engine.modules.module_0.keys import KEYS
from hfplan.engine.ruleset import Keys, Points
from hfplan.engine.state import State, Turn
from hfplan.ship.card import Card

FREE_TRADE_PRICE = 5  # O5a, for two cards
# An earned delegate waits through these, and is forgone by any other action.
_BEFORE_SEATING = ("delegate", "exomigrate", "recall", "abandon", "set")


class Rules(ModuleRules):
    def actions(self) -> list[type[Action]]:
        return [
            *super().actions(),
            *(politics.Fundraise, politics.Lobby, politics.Delegate, politics.Recall),
            *(politics.Research, Sell, cycle.Event, cycle.Legacy),
        ]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), KEYS]

    def free_cubes(self, state: State, player: str) -> int:
        return super().free_cubes(state, player) - len(assembly.seats(state, player))

    def has_freedom_to_roam(self, state: State) -> bool:
        return in_effect(state, "individuality")

    def may_use(self, state: State, site: str, piece: str) -> bool:
        roaming = (
            piece == "factory" and state.site(site).factory and self.has_freedom_to_roam(state)
        )
        return bool(roaming) or super().may_use(state, site, piece)

    def research_by_law(self, draft: Draft, action: market.Research) -> None:
        politics.research_grant(draft, action)

    def bundle_price(self, state: State, prices: list[int], from_hand: bool) -> int | None:
        if len(prices) == 2 and from_hand and in_effect(state, "freedom"):
            return FREE_TRADE_PRICE
        return super().bundle_price(state, prices, from_hand)

    def score(self, state: State, player: str) -> Iterator[Points]:
        yield from super().score(state, player)
        yield from scoring.score(state, player)

    def holdings(self, state: State, player: str) -> Iterator[str]:
        yield from super().holdings(state, player)
        if seats := Counter(assembly.seats(state, player)):
            yield f"Delegates: {', '.join(f'{n} in {each}' for each, n in seats.items())}."
        yield f"Law: {state.part(Assembly).law}{', suspended' if assembly.lawless(state) else ''}."

    def set_up(self, draft: Draft) -> None:
        super().set_up(draft)
        if draft.state.part(Assembly) != Assembly():
            draft.refuse("O1", "The setup places the star and the first delegates itself")
            return
        for player in draft.state.players.values():
            assembly.seat(draft, player.name, assembly.ideology_of(player.crew))

    def before(self, draft: Draft, action: Action) -> None:
        if action.verb == "income":
            draft.refuse("O2b", "Module 0 has no income operation", 'Use "fundraise".')
        if action.verb not in _BEFORE_SEATING:
            politics.withdraw(draft, politics.offers(draft.state))
        super().before(draft, action)

    def after(self, draft: Draft, action: Action) -> None:
        super().after(draft, action)
        if not (action.ends_turn or action.verb == "set"):
            assembly.note_change_of_law(draft)

    def colony_founded(self, draft: Draft, site: str, settler: Card) -> None:
        super().colony_founded(draft, site, settler)
        politics.offer_delegate(draft, settler)

    def colonist_arrived(self, draft: Draft, colonist: Card) -> None:
        super().colonist_arrived(draft, colonist)
        politics.offer_delegate(draft, colonist)

    def event(self, draft: Draft, event: events.Event) -> None:
        assert isinstance(event, cycle.Event)
        cycle.insure(draft, event)
        super().event(draft, event)
        draft.change(turn=Turn())
        cycle.purge(draft, event)

    def pad_exploded(self, draft: Draft, player: str, card: Card) -> None:
        super().pad_exploded(draft, player, card)
        if f"insured {player}" in draft.state.turn.used:
            draft.earn(player, card.mass)
            draft.note(f"Mishap Insurance: {card.mass} Aqua to {player}.")

    def year_ends(self, draft: Draft) -> None:
        super().year_ends(draft)
        if cycle.ends_cycle(draft.state):
            cycle.end_cycle(draft)
