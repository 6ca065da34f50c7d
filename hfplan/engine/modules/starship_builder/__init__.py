"""The Starship Builder variant (iI): a draft of patents. A year of the plan is a round."""

from collections.abc import Iterator

from hfplan.engine.action import Action, one, some
from hfplan.engine.cards import patent
from hfplan.engine.core import calendar, decks, market
from hfplan.engine.core.rules import CoreRules
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules.starship_builder import starship
from hfplan.engine.plan.override import Set
from hfplan.engine.ruleset import Keys, Points
from hfplan.engine.state import LEO, ROCKET, Stack, State
from hfplan.engine.words import CARD
from hfplan.ship.card import Card


def draft_is_over(state: State) -> bool:
    """Whether a deck has run out, which ends the draft (iI2c)."""
    return not all(state.decks.values())


def _round_rule(state: State) -> str:
    return "iI2a" if state.year == 1 else "iI2b"


class Take(Action):
    """Take the top card of a deck, once in each round (iI2a, iI2b)."""

    verb = "take"
    aliases = ("pick",)
    on_the_map = False
    lot: Card | str = one(market.LOT)

    def apply(self, draft: Draft) -> None:
        rule = _round_rule(draft.state)
        if draft_is_over(draft.state):
            draft.refuse("iI2c", "A deck has run out, which ends the draft", 'Use "build".')
        draft.once("take", rule, "A player takes one card in a round")
        decks.draw(draft, draft.me, market.top_card(draft, self.lot, rule), rule)


class Build(Action):
    """Once a deck has run out, build your rocket and discard the rest of your hand (iI2c)."""

    verb = "build"
    on_the_map = False
    cards: tuple[Card, ...] = some(CARD)

    def apply(self, draft: Draft) -> None:
        if starship.built(draft.state, draft.me):
            raise Impossible("iI2c", "You have built your rocket already")
        if not draft_is_over(draft.state):
            draft.refuse("iI2c", "Rockets are built once a deck has run out", "Go on drafting.")
        for card in self.cards:
            if card.side != "white":
                draft.refuse("iI1", f"{card.name} is not the white side of a patent")
            decks.take_from_hand(draft, draft.me, card, "iI2c")
        cards = tuple({patent(card): card for card in self.cards}.values())
        if flaw := starship.flaw(cards):
            draft.refuse("iI2c", flaw)
        # The discards stay out of the decks, one of which must stay empty.
        draft.change_player(draft.me, hand=())
        draft.put(Stack(draft.me, ROCKET, LEO, cards))


class Rules(CoreRules):
    """The rules of the draft. They replace the whole game, so no hook calls `super()`."""

    player_counts = range(1, 7)

    def actions(self) -> list[type[Action]]:
        return [Take, Build, calendar.End, Set]

    def decks(self) -> list[str]:
        return CoreRules.decks(self)

    def position_keys(self) -> list[Keys]:
        return []

    def is_over(self, state: State) -> bool:
        """Whether the draft is over, and nobody is left who could still build."""
        return draft_is_over(state) and all(starship.flaw(p.hand) for p in state.players.values())

    def score(self, state: State, player: str) -> Iterator[Points]:
        return starship.score(state, player)

    def holdings(self, state: State, player: str) -> Iterator[str]:
        if cards := starship.built(state, player):
            flaw = starship.flaw(cards)
            yield f"{flaw}, so it scores nothing (iI2c)." if flaw else str(starship.figures(cards))

    def remarks(self, state: State, player: str) -> Iterator[str]:
        yield from list(self.holdings(state, player)) or ["No rocket is built."]

    def set_up(self, draft: Draft) -> None:
        state = draft.state
        if any(p.hand or starship.built(state, p.name) for p in state.players.values()):
            draft.refuse("iI1", "The game starts with every card in its deck")

    def before(self, draft: Draft, action: Action) -> None:
        """Forbid nothing here: each action checks when it is allowed."""

    def turn_ends(self, draft: Draft) -> None:
        state = draft.state
        if "take" not in state.turn.used and not draft_is_over(state):
            draft.refuse(_round_rule(state), f"{draft.me} must take a card in this round")

    def year_ends(self, draft: Draft) -> None:
        """Cycle the decks, and pass on the role of first player (iI2b)."""
        if not draft_is_over(draft.state):
            decks.turn_over_tops(draft)
            order = draft.state.order
            draft.change(first=order[1 % len(order)])
