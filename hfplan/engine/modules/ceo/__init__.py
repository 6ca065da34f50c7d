"""CEO Solitaire (V6): meet the Board's demand, the KPI, at the end of every cycle."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from hfplan.engine.draft import Draft
from hfplan.engine.modules._solitaire import SolitaireRules
from hfplan.engine.modules.futures import scoring as futures
from hfplan.engine.modules.futures.stars import stars_of
from hfplan.engine.plan.tables import Count, about
from hfplan.engine.ruleset import Keys, Objective
from hfplan.engine.state import Stack, State
from hfplan.files.documents import Table
from hfplan.files.names import counted
from hfplan.rulebook.seasons import CYCLE
from hfplan.ship.card import Card

FATALITY_POINTS = 3  # V6c
# V6e: each rating, with the least VP that earn it without Futures and with them.
RATINGS = {"legendary": (60, 115), "memorable": (40, 95), "good": (35, 78), "controversial": (0, 0)}
_POLITICS_BONUS = "O7"  # it waits for the final vote, and counts for the rating only


@dataclass(frozen=True)
class DemandPile:
    """The Board's demand pile. Its seniority disks follow from the year."""

    fatalities: int = 0  # disks; those of a missed KPI stay
    missed: bool = False


class DemandTable(Table):
    fatalities: Count = about("Fatality disks in the demand pile.", 0)
    kpi_missed: bool = about("Whether the last Board meeting ended the game.", False)


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    return state.with_part(DemandPile(game.fatalities, game.kpi_missed))


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    pile = state.part(DemandPile)
    keys = {"fatalities": pile.fatalities, "kpi_missed": pile.missed}
    return {key: value for key, value in keys.items() if value}, {}


def kpi(year: int, fatalities: int = 0) -> int:
    """The VP demanded at the meeting that ends this year's cycle (V6c)."""
    disks = (year - 1) // len(CYCLE)
    return disks * (7 + disks) + FATALITY_POINTS * fatalities


def board_points(state: State) -> int:
    """The VP that the Board would count now."""
    lines = state.rules.score(state, state.first)
    return sum(line.points for line in lines if not line.rule.startswith(_POLITICS_BONUS))


def _has_future(state: State) -> bool:
    end = futures.at_the_end(state)
    return any(not futures.lapses(end, s, s.future(end)) for s in stars_of(end, end.first))


class Rules(SolitaireRules):
    title = "CEO Solitaire"
    excludes = ("altruism", "chits", "quick-start", "werners-star")
    player_counts = range(1, 2)

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), Keys(_load, _save, DemandTable)]

    def game_lengths(self) -> tuple[str, tuple[int, ...]] | None:
        return "V6b", (48,)

    def is_over(self, state: State) -> bool:
        return state.part(DemandPile).missed or super().is_over(state)

    def objective(self, state: State) -> Objective:
        pile = state.part(DemandPile)
        if pile.missed:
            demand = self._demand(state, max(state.year - 1, 1))
            text = f"The game is lost: the Board wanted {_wanted(state, demand)} (V6d)."
            return replace(demand, text=text, result="lost")
        if self.is_over(state):
            total = sum(line.points for line in self.score(state, state.first))
            long = "futures" in self.modules
            rating = next(name for name, least in RATINGS.items() if total >= least[long])
            text = f"The game is won: every KPI was met, and {total} VP rate as {rating} (V6e)."
            return Objective(text, self.last_year(state), result="won")
        demand = self._demand(state, state.year)
        text = f"The Board meets after year {demand.year}, and wants {_wanted(state, demand)}"
        return replace(demand, text=f"{text} (V6c).")

    def _demand(self, state: State, year: int) -> Objective:
        """What is asked at the meeting that ends this year's cycle, with no text."""
        meeting = year + -year % len(CYCLE)
        if "futures" in self.modules and meeting == self.last_year(state):
            return Objective("", meeting, future=True)
        return Objective("", meeting, kpi(meeting, state.part(DemandPile).fatalities))

    def card_lost(self, draft: Draft, stack: Stack, card: Card, by_choice: bool) -> None:
        super().card_lost(draft, stack, card, by_choice)
        # To irradiate a human is a choice, and is the only way that a move harms another stack.
        irradiated = any(
            card in flight.activation.irradiated or craft.name != stack.name
            for craft, flight in draft.flown
        )
        if self.is_human(draft.state, card) and not (by_choice or irradiated):
            pile = draft.state.part(DemandPile)
            draft.put_part(replace(pile, fatalities=pile.fatalities + 1))
            draft.note(f"A fatality disk for {card.name} goes to the demand pile.")

    def year_ends(self, draft: Draft) -> None:
        super().year_ends(draft)
        state = draft.state
        if state.year % len(CYCLE):
            return
        demand = self._demand(state, state.year)
        if _has_future(state) if demand.future else board_points(state) >= demand.points:
            draft.note(f"The Board wanted {_wanted(state, demand)}: met.")
            draft.put_part(DemandPile())
        else:
            draft.put_part(replace(state.part(DemandPile), missed=True))
        if "0" in self.modules:
            text = "A seniority disk goes both to the demand pile and to the assembly (V6c)."
            draft.note(text, "unconfirmed")


def _wanted(state: State, demand: Objective) -> str:
    if demand.future:
        return f"a completed Future; you have {'one' if _has_future(state) else 'none'}"
    deaths = state.part(DemandPile).fatalities
    blame = f", {FATALITY_POINTS * deaths} of them for {counted(deaths, 'death')}" if deaths else ""
    return f"{demand.points} VP{blame}; you have {board_points(state)}"
