"""hfplan as dealer: it rolls the dice and the events of a game that has a seed.

A die follows from the seed, the turn and what is rolled for, and not from how many dice came
before it. So an action that is undone and played again gets the same roll.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from hfplan.engine.action import Action, Slot, parse_action, slots
from hfplan.engine.core.calendar import End, event_is_due
from hfplan.engine.core.decks import visible, whereabouts
from hfplan.engine.core.events import Event
from hfplan.engine.core.moving import Fly
from hfplan.engine.core.prospect import Prospect
from hfplan.engine.draft import Note, Undecided
from hfplan.engine.modules.module_2 import colonists
from hfplan.engine.move import Die
from hfplan.engine.plan.write import plan_text
from hfplan.engine.state import State
from hfplan.engine.step import attempt
from hfplan.engine.words import DIE, FACE, PLAYER
from hfplan.files.errors import InputError
from hfplan.session.answers import Answers, Option, WantedDie
from hfplan.session.dice import flight_of, with_dice
from hfplan.session.game import Done, Game, new_header, parse_game
from hfplan.session.shuffle import draw, shuffled

Choose = Callable[[Sequence[Option]], Option]
_FIRST = Answers().choose


def play_dealt(game: Game, action: Action, choose: Choose) -> tuple[Game, Done]:
    """Play an action with the dealer's dice. Ending a year rolls its event, if one is due."""
    after, done = game.after(_Dealer(game, choose).complete(action))
    return after, replace(done, notes=(*done.notes, *_new_tops(game.state, after.state)))


class DealtGame:
    """A whole game in memory, for a program to play. It shows only what a player can see."""

    def __init__(
        self,
        seed: int,
        crews: Sequence[str],
        modules: Sequence[str] = (),
        rules: str | None = None,
        house: Sequence[str] = (),
    ) -> None:
        header = new_header("game", rules, modules, house, None, (), crews=crews, seed=seed)
        self._game = parse_game("", "game", header)

    @property
    def view(self) -> State:
        """The position, with each deck unknown below its top card."""
        return visible(self._game.state)

    def play(self, action: Action | str, choose: Choose = _FIRST) -> Done:
        """Raises Refused for an illegal action, and InputError for an unclear one."""
        if isinstance(action, str):
            action = parse_action(action, self._game.state)
        self._game, done = play_dealt(self._game, action, choose)
        return done

    def text(self, comment: str = "") -> str:
        """The game as a file, with its decks and dice."""
        return plan_text(self._game.plan, comment)


class _Dealer(Answers):
    def __init__(self, game: Game, choose: Choose) -> None:
        assert game.plan.seed is not None
        self.game, self.state, self.seed = game, game.state, game.plan.seed
        self.pick = choose
        self.craft: tuple[str, ...] = ()  # the one that is moving, and from where
        self.rolled: Counter[tuple[object, ...]] = Counter()

    def complete(self, action: Action) -> Action:
        """The action with its dice. An illegal one is left as it is, for the engine to refuse."""
        action = self.with_colonist(action)
        if action.ends_turn and event_is_due(self.state):
            return self.with_event(action)
        if _given_dice(action):
            mend = 'Type "end".' if action.ends_turn else 'Leave them out, or say "finao".'
            raise InputError("hfplan rolls the dice in this game", mend=mend)
        return self.with_move_dice(action) if isinstance(action, Fly) else self.with_dice(action)

    def roll(self, *purpose: object) -> int:
        self.rolled[purpose] += 1
        turn = self.state.year, self.state.active
        return 1 + draw(self.seed, *turn, *purpose, self.rolled[purpose]) % 6

    def with_move_dice(self, move: Fly) -> Action:
        flight = flight_of(self.state, move)
        if flight is None or attempt(self.state, move).violations:
            return move
        self.craft = move.craft.name.split()[0], flight.move.path[0]
        bought = replace(move, finao=False, dice=tuple(roll.die for roll in flight.rolls))
        return with_dice(self.state, bought, self, planned=True)

    def die(self, state: State, wanted: WantedDie) -> Die:
        assert wanted.roll
        return self.roll(*self.craft, wanted.roll.kind, wanted.roll.space)

    def with_dice(self, action: Action) -> Action:
        """Roll one die at a time, since each may change what the next is rolled for."""
        while (outcome := attempt(self.state, action)).unrolled and not outcome.violations:
            keyword, name = outcome.unrolled[0]
            slot = next((slot for slot in _dice_slots(action) if slot.keyword == keyword), None)
            if slot is None:
                mend = 'Make it in an outpost, and then "transfer" it.'
                raise InputError(f'"{action.verb}" has no place for {name}', mend=mend)
            action = _adding(action, slot, self.roll(name, self.earlier_rolls(action, keyword)))
            if isinstance(action, Event):  # a purge may tie the vote
                action = self.chosen(list(self.decided(action)) or [action])
        return action

    def earlier_rolls(self, action: Action, keyword: str) -> int:
        """How many of this turn's actions have rolled such a die. A size roll goes by its site."""
        if not self.game.turn_is_open or (isinstance(action, Prospect) and keyword == "roll"):
            return 0
        return sum(
            slot.keyword == keyword and any(_held(earlier, slot))
            for earlier in self.game.plan.turns[-1].actions
            if not isinstance(earlier, Fly | Prospect) or keyword != "roll"
            for slot in _dice_slots(earlier)
        )

    def with_event(self, ending: Action) -> Action:
        """The year's event. A player may type it only to settle one that has been rolled."""
        die = self.roll("event")
        if isinstance(ending, Event) and _given_dice(ending) == [die]:
            return self.with_dice(ending)
        if not isinstance(ending, End):
            raise InputError("hfplan rolls the event that ends this year", mend='Type "end".')
        if attempt(self.state, ending).violations:
            return ending
        event = parse_action(f"event {die}", self.state)
        options = [each for way in self.reactions(event) for each in self.decided(way)]
        return self.with_dice(self.chosen(options) if options else event)

    def reactions(self, event: Action) -> Iterator[Action]:
        """The event as rolled, and with each thing that a player could pay to do about it."""
        yield event
        for slot in slots(type(event)):
            if slot.kind is None:
                yield _adding(event, slot, True)
            elif slot.kind is PLAYER:
                yield from (_adding(event, slot, player) for player in self.state.order)

    def decided(self, event: Action) -> Iterator[Action]:
        """The event with each legal answer to the questions that it raises."""
        try:
            if not attempt(self.state, event).violations:
                yield event
        except Undecided as question:
            slot = next(slot for slot in slots(type(event)) if slot.keyword == question.keyword)
            for answer in question.options:
                yield from self.decided(_adding(event, slot, answer))

    def chosen(self, events: list[Action]) -> Action:
        if len(events) == 1:
            return events[0]
        options = []
        for event in events:
            seen = attempt(visible(self.state), event)
            text = " ".join(note.text for note in seen.notes if note.kind == "did")
            options.append(Option(event, visible(seen.state), text))
        return self.pick(options).action

    def with_colonist(self, action: Action) -> Action:
        """Draw from the colonist queue where an emancipation has shuffled it (2A6b)."""
        queue = self.state.decks.get(colonists.COLONIST)
        if not queue or queue[0] or colonists.vacancies(self.state, self.state.active) < 1:
            return action
        if isinstance(action, colonists.Exomigrate):
            dealt = filter(None, self.game.plan.start.decks[colonists.COLONIST])
            waiting = [card for card in dealt if not whereabouts(self.state, card)]
            return replace(
                action, cards=tuple(shuffled(waiting, self.seed, "queue")[:1]) or action.cards
            )
        if action.verb != "set":
            raise InputError("a colonist is due from the shuffled queue", mend='Type "exomigrate".')
        return action


def _dice_slots(action: Action) -> list[Slot]:
    return [slot for slot in slots(type(action)) if slot.kind in (FACE, DIE)]


def _given_dice(action: Action) -> list[int]:
    return [
        die for slot in _dice_slots(action) for die in _held(action, slot) if isinstance(die, int)
    ]


def _held(action: Action, slot: Slot) -> Iterable[Any]:
    value = getattr(action, slot.name)
    return value if slot.many else [value]


def _adding(action: Action, slot: Slot, item: object) -> Action:
    value: Any = (*getattr(action, slot.name), item) if slot.many else item
    return replace(action, **{slot.name: value})


def _new_tops(before: State, after: State) -> Iterator[Note]:
    tops = [
        deck[0] for name, deck in after.decks.items() if deck[:1] != before.decks[name][:1] and deck
    ]
    if names := [f"{card.name} ({card.deck})" for card in tops if card]:
        yield Note("did", f"Now on top: {', '.join(names)}.")
