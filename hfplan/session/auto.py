"""Plays a turn by the advice, seeing only what a player could."""

from collections.abc import Sequence
from copy import copy
from functools import cache as remembered
from typing import NamedTuple, Protocol

from hfplan.engine.action import Action
from hfplan.engine.cards import patent
from hfplan.engine.core.decks import visible
from hfplan.engine.state import State
from hfplan.engine.step import attempt
from hfplan.planning.advice.estimates import Cache
from hfplan.planning.advice.full_plans import AdvisedMission
from hfplan.planning.advice.purchases import lots_on_offer
from hfplan.planning.advice.ranking import best_mission
from hfplan.planning.advice.this_turn import TurnAdvice, this_turn
from hfplan.planning.plans.income import income
from hfplan.planning.plans.replay import new_action
from hfplan.session.answers import Answers, Option
from hfplan.session.dealer import Choose
from hfplan.session.game import Done
from hfplan.session.session import Session
from hfplan.ship.card import Card

_MOST_ADVICE = 4  # in one turn: it is asked again after each surprise


class Table(Protocol):
    """A game whose dealer rolls the dice."""

    @property
    def view(self) -> State: ...

    def play(self, action: Action, choose: Choose) -> Done: ...


class OpenTable:
    """A game at the prompt. If hfplan is not its dealer, `answers` gives the dice."""

    def __init__(self, session: Session, answers: Answers) -> None:
        self._session = session
        self._answers = Answers() if session.game.is_dealt else answers

    @property
    def view(self) -> State:
        return visible(self._session.game.state)

    def play(self, action: Action, choose: Choose) -> Done:
        answers = copy(self._answers)
        answers.choose = choose  # type: ignore[method-assign, assignment]
        done = self._session.play(action, answers)
        assert done
        return done[-1]


class PlayedTurn(NamedTuple):
    before: State
    done: tuple[Done, ...]
    advice: tuple[TurnAdvice, ...]
    after: State


def is_decided(state: State) -> bool:
    objective = state.rules.objective(state)
    return state.rules.is_over(state) or bool(objective and objective.result)


class AutoPlayer:
    """Plays by the advice, and remembers its searches and its mission from turn to turn."""

    def __init__(self, table: Table, cache: Cache | None = None) -> None:
        self._table, self._cache = table, cache or Cache()
        self._mission: AdvisedMission | None = None

    def play_turn(self) -> PlayedTurn:
        """Play what is left of the active player's turn, and end it."""
        table = self._table
        before, done, given = table.view, list[Done](), list[TurnAdvice]()
        for _ in range(_MOST_ADVICE):
            given.append(advice := self._advice(table.view))
            as_planned = all(_play(table, action, advice, done) for action in advice.actions)
            self._mission = advice.mission if as_planned else None
            if as_planned and (table.view.turn.operations or not advice.actions):
                break
        done.append(table.play(new_action(table.view, "end"), _keeping(given[-1].keep)))
        return PlayedTurn(before, tuple(done), tuple(given), table.view)

    def _advice(self, state: State) -> TurnAdvice:
        best = remembered(lambda: best_mission(state, self._cache))
        advice = this_turn(state, best, self._cache, self._mission)
        if not lots_on_offer(state) and any(each.verb == "research" for each in advice.actions):
            action = income(state)  # only the player knows the card that is on top
            return TurnAdvice((action,) if action else (), "the top cards are not known")
        return advice


def _play(table: Table, action: Action, advice: TurnAdvice, done: list[Done]) -> bool:
    """Play an action. Returns False if it is illegal now, or if its dice did harm."""
    expected = attempt(table.view, action)
    if expected.violations:
        return False
    done.append(table.play(action, _keeping(advice.keep)))
    now = table.view
    return (now.stacks, now.sites) == (expected.state.stacks, expected.state.sites)


def _keeping(wanted: frozenset[Card]) -> Choose:
    """Settles an event so as to keep the cards that are wanted, and the rocket free of glitches."""
    patents = set(map(patent, wanted))

    def merit(option: Option) -> tuple[int, ...]:
        state = option.state
        stacks = list(state.stacks_of(state.active))
        cards = [*state.player.hand, *(card for stack in stacks for card in stack.cards)]
        glitched = sum(len(stack.cards) for stack in stacks if stack.glitched)
        kept = sum(patent(card) in patents for card in cards)
        works = sum(card.deck in ("robonaut", "refinery") for card in cards)
        return kept, works, -glitched, state.aqua(state.active)

    def choose(options: Sequence[Option]) -> Option:
        return max(options, key=merit)

    return choose
