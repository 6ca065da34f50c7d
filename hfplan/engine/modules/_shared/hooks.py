"""The class that Modules 0, 1 and 2 extend. Its hooks do nothing until a module fills them in."""

from typing import ClassVar, NamedTuple, cast

from hfplan.engine.action import Action
from hfplan.engine.core import market
from hfplan.engine.core.rules import CoreRules
from hfplan.engine.draft import Draft
from hfplan.engine.plan.override import Set
from hfplan.engine.state import Stack, State
from hfplan.files.names import counted, listed
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Card


class Limit(NamedTuple):
    """The most cards of a deck that one player may own."""

    deck: str
    most: int
    noun: str
    rule: str


class ModuleRules(CoreRules):
    has_general_assembly: ClassVar[bool] = True  # the law of unity is that of O5c

    def card_limits(self) -> list[Limit]:
        return []

    def game_lengths(self) -> tuple[str, tuple[int, ...]] | None:
        """The rule that fixes the game's length, and the years that it allows, the usual first."""
        return None

    def at_war(self, state: State) -> bool:
        return False

    def has_freedom_to_roam(self, state: State) -> bool:
        """Whether the active player may use anyone's factories and Bernals (O5f)."""
        return False

    def honored_chits(self, state: State, player: str) -> int:
        """The glory chits that a fundraise pays for under the law of honor (O5b)."""
        return sum(chit.owner == player for chit in state.glory.values())

    def lobby_price(self, state: State) -> int:
        return 0 if self.at_war(state) else 1

    def research_by_law(self, draft: Draft, action: market.Research) -> None:
        """Carry out a research operation under the law of equality."""

    def bundle_price(self, state: State, prices: list[int], from_hand: bool) -> int | None:
        """What several cards fetch in one free market, if that is allowed."""
        return None

    def is_factory(self, state: State, stack: Stack) -> bool:
        """Whether a spacecraft's figure is also the factory on its site (1B6c)."""
        return False

    def elevator_to_earth(self, state: State, space: str) -> bool:
        """Whether a space elevator joins this space to Earth (1B9e)."""
        return False

    def loose_cubes(self, state: State, player: str) -> int:
        """How many of a player's cubes score as factory cubes without being factories (1E2)."""
        return 0

    def colonist_limit(self, state: State, player: str) -> int:
        return 0

    def hydration_factor(self, state: State, player: str) -> int:
        """What a player's dirtside hydration is multiplied by."""
        return 1

    def has_cult(self, state: State, player: str) -> bool:
        """Whether a player has completed the Supreme Cult Future (1D5b)."""
        return False

    def anchored(self, draft: Draft, bernal: Stack) -> None:
        """React to the active player's anchoring of a Bernal."""

    def colonist_arrived(self, draft: Draft, colonist: Card) -> None:
        """React to the active player's exomigration."""

    def game_years(self) -> int:
        lengths = self.game_lengths()
        return lengths[1][0] if lengths else super().game_years()

    def set_up(self, draft: Draft) -> None:
        super().set_up(draft)
        self.check_length(draft)

    def check_length(self, draft: Draft) -> None:
        if (lengths := self.game_lengths()) and draft.state.last_year not in (None, *lengths[1]):
            allowed = listed(map(str, sorted(lengths[1])), "or")
            message = f"This game lasts {allowed} years, not {draft.state.last_year}"
            fault = Violation(lengths[0], message, "Leave years out.")
            if fault not in draft.violations:
                draft.violations.append(fault)

    def check_position(self, draft: Draft) -> None:
        super().check_position(draft)
        for limit in self.card_limits():
            for player in draft.state.players:
                if len(owned_cards(draft.state, player, limit.deck)) > limit.most:
                    draft.violations.append(_over(limit, player))

    def why_not_bid(self, state: State, player: str, lot: Card) -> Violation | None:
        for limit in self.card_limits():
            if limit.deck == lot.deck and len(owned_cards(state, player, lot.deck)) >= limit.most:
                return _over(limit, player)
        return super().why_not_bid(state, player, lot)

    def after(self, draft: Draft, action: Action) -> None:
        super().after(draft, action)
        if isinstance(action, Set) or draft.violations:
            return
        for limit in self.card_limits():
            for player in draft.state.players:
                now = len(owned_cards(draft.state, player, limit.deck))
                if now > limit.most and now > len(owned_cards(draft.start, player, limit.deck)):
                    draft.violations.append(_over(limit, player))


def hooks(state: State) -> ModuleRules:
    return cast(ModuleRules, state.rules)


def owned_cards(state: State, player: str, deck: str) -> list[Card]:
    """A player's two-sided cards of one deck, in play and then in hand."""
    in_play = [card for _, card in cards_in_play(state, player, deck)]
    return [*in_play, *(card for card in state.players[player].hand if card.deck == deck)]


def cards_in_play(state: State, player: str, deck: str) -> list[tuple[Stack, Card]]:
    return [
        (stack, card)
        for stack in state.stacks.values()
        for card in stack.cards
        if card.deck == deck and card.other_side and state.rules.owner(state, stack, card) == player
    ]


def _over(limit: Limit, player: str) -> Violation:
    message = f"{counted(limit.most, limit.noun)} is the most that {player} may own"
    return Violation(limit.rule, message, "Sell or discard one first.")
