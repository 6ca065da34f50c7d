"""Werner's Star, the solitaire of Module 1 (1F)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hfplan.engine.action import Action
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared.hooks import ModuleRules
from hfplan.engine.modules._solitaire.research import Purchase
from hfplan.engine.modules.futures.definitions import FUTURES
from hfplan.engine.modules.futures.stars import stars_of
from hfplan.engine.modules.module_0 import assembly
from hfplan.engine.plan.tables import about
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import Stack, State
from hfplan.files.documents import Table
from hfplan.ship.card import Card

TW_FUTURES = "1D3"


@dataclass(frozen=True)
class Werner:
    dead: bool = False


class WernerGame(Table):
    tragedy: bool = about("Whether Werner has died.", False)


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    return state.with_part(Werner(game.tragedy))


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    return {"tragedy": True} if state.part(Werner).dead else {}, {}


class Research(Purchase):
    """Take the top card of a deck and its bonus supports, at 1 Aqua a card (1Fb)."""

    rule = "1Fb"

    def is_auction(self, state: State) -> bool:
        return False

    def price(self, state: State, cards: int) -> int:
        return cards

    def check_buyer(self, draft: Draft, card: Card) -> None:
        """This game has no hand limit."""


class Rules(ModuleRules):
    requires = ("1", "2", "futures")
    player_counts = range(1, 2)

    def actions(self) -> list[type[Action]]:
        return [*super().actions(), Research]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), Keys(_load, _save, WernerGame)]

    def game_lengths(self) -> tuple[str, tuple[int, ...]] | None:
        return "1Fa", (72,)

    def card_lost(self, draft: Draft, stack: Stack, card: Card, by_choice: bool) -> None:
        super().card_lost(draft, stack, card, by_choice)
        if card.deck == "crew" and not by_choice and not _has_star(draft.state):
            draft.put_part(Werner(dead=True))
            draft.note("Werner has died, and the game is lost (1Fc).", "warning")

    def remarks(self, state: State, player: str) -> Iterator[str]:
        yield from super().remarks(state, player)
        yield self._verdict(state)

    def _verdict(self, state: State) -> str:
        if state.part(Werner).dead:
            return "Werner has died: the game is lost (1Fc)."
        lacks = [] if _has_star(state) else ["a TW thruster's Future"]
        if "0" in self.modules and assembly.leaders(state, final=True)[0] != "freedom":
            lacks.append("freedom as the final law")
        if not lacks:
            return "Werner has his star: the game is won (1Fd)."
        outlook = "The game is lost for want of" if self.is_over(state) else "To win, Werner needs"
        return f"{outlook} {' and '.join(lacks)} (1Fd)."


def _has_star(state: State) -> bool:
    return any(FUTURES[s.key].rule.startswith(TW_FUTURES) for s in stars_of(state, state.active))
