"""A game in progress: a plan whose last turn may still be open, and the state that it leads to."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import tomli_w

from hfplan.board.maps import built_in_name
from hfplan.engine.action import Action, parse_action, slots
from hfplan.engine.assembly import assemble
from hfplan.engine.draft import Note
from hfplan.engine.plan.check import check_plan
from hfplan.engine.plan.checkpoint import Checkpoint
from hfplan.engine.plan.migration import uncorrected
from hfplan.engine.plan.position import load_position
from hfplan.engine.plan.read import PlanFile, PlanTurn, parse_plan
from hfplan.engine.plan.tables import MAX_ITEMS, MAX_TURNS, VERSION, Header
from hfplan.engine.plan.write import table_text, written_position
from hfplan.engine.ruleset import Ruleset
from hfplan.engine.state import State
from hfplan.engine.step import attempt
from hfplan.engine.words import DIE, FACE, MAX_NUMBER
from hfplan.files.documents import parse_toml
from hfplan.files.errors import InputError
from hfplan.files.paths import relative_name
from hfplan.files.text import read_text
from hfplan.files.toml_lines import key_name
from hfplan.rulebook.editions import HF4
from hfplan.rulebook.violation import Violation
from hfplan.session.shuffle import deal_decks

DEFAULTS = ("prefer", "min_odds")  # the options whose defaults a game may set
# How hfplan 0.1.0 added an action to a file, which it left with no version if it had none.
_ADDED_TO = re.compile(r'\n    ".*",\n\]')


class Refused(Exception):
    """An action breaks the rules."""

    def __init__(self, violations: tuple[Violation, ...]) -> None:
        self.violations = violations


@dataclass(frozen=True)
class Done:
    """An action that has been played, and what there is to say about it."""

    action: Action
    year: int
    notes: tuple[Note, ...]
    odds: Fraction  # that the rolls left out succeeded

    @property
    def was_rolled(self) -> bool:
        """Whether the action was given any die."""
        dice = (slot for slot in slots(type(self.action)) if slot.kind in (DIE, FACE))
        return any(getattr(self.action, slot.name) for slot in dice)


@dataclass(frozen=True)
class Game:
    path: str
    plan: PlanFile
    state: State  # in which the next action is played
    reached: State  # after the last action, before any players who enter no turns have passed
    restored: tuple[Checkpoint, ...] = ()  # saved positions that the actions do not lead to
    faults: tuple[InputError, ...] = ()  # in its past turns, which it carried on from
    defaults: Mapping[str, str] = field(default_factory=dict)  # of the options in `DEFAULTS`

    @property
    def turn_is_open(self) -> bool:
        turns = self.plan.turns
        return bool(turns) and not any(action.ends_turn for action in turns[-1].actions)

    @property
    def is_shared(self) -> bool:
        """Whether several players each enter their own turns."""
        return sum(map(self.enters_turns, self.state.players)) > 1

    def enters_turns(self, player: str) -> bool:
        """False for a rival who only passes: one beside a lone player, or seated by a `set`."""
        lone = self.plan.lone_player
        return player == lone if lone else player in self.plan.start.players

    @property
    def is_dealt(self) -> bool:
        """Whether hfplan rolls its dice."""
        return self.plan.seed is not None

    @property
    def map(self) -> str | None:
        """A built-in board or a full path; None for the rulebook's own."""
        return self.plan.map and (built_in_name(self.plan.map) or self._beside(self.plan.map))

    @property
    def card_files(self) -> tuple[str, ...]:
        return tuple(map(self._beside, self.plan.card_files))

    @property
    def box(self) -> str | None:
        return self.plan.box and self._beside(self.plan.box)

    @property
    def notices(self) -> list[str]:
        """What to tell a player who opens it. Faults are told until it is next saved."""
        told = self.plan.source.content.saved.faults if self.plan.source else len(self.faults)
        if len(self.faults) <= told:
            return []
        more = f" and {len(self.faults) - 1} more" if self.faults[1:] else ""
        return [f'{self.faults[0]} The game carries on; "check" explains this{more}.']

    @property
    def end(self) -> Action:
        return self.state.rules.action_table["end"]()

    @property
    def unfinished(self) -> tuple[Violation, ...]:
        """What must be put right before the open turn can end."""
        return attempt(self.state, self.end).violations if self.turn_is_open else ()

    def after(self, action: Action) -> tuple["Game", Done]:
        """The game with one more action, which is played as the file will spell it."""
        action = parse_action(str(action), self.state)
        outcome = attempt(self.state, action)
        if outcome.violations:
            raise Refused(outcome.violations)
        game = replace(self._recorded(action), state=outcome.state, reached=outcome.state)
        game, violations = game.with_others_passed()
        if violations:
            raise Refused(violations)
        return game, Done(action, self.state.year, outcome.notes, outcome.odds)

    def _recorded(self, action: Action) -> "Game":
        turns = list(self.plan.turns)
        if self.turn_is_open:
            turns[-1] = replace(turns[-1], actions=(*turns[-1].actions, action))
        else:
            named = len(self.state.players) > 1 and not self.plan.lone_player
            player = self.state.active if named else None
            turns.append(PlanTurn((action,), self.state.year, player))
        sizes = len(turns) / MAX_TURNS, len(turns[-1].actions) / MAX_ITEMS
        if max(*sizes, (turns[-1].year or 0) / MAX_NUMBER) > 1:
            limits = f"{MAX_TURNS} turns, {MAX_ITEMS} actions a turn and year {MAX_NUMBER}"
            raise InputError(f"a plan is limited to {limits}", mend='Use "undo".')
        return replace(self, plan=replace(self.plan, turns=tuple(turns), source=None))

    def with_others_passed(self) -> tuple["Game", tuple[Violation, ...]]:
        """Pass for the players who enter no turns, and list any rules that this breaks."""
        state, broken = self.state, list[Violation]()
        while not (
            self.enters_turns(state.active) or self.turn_is_open or state.rules.is_over(state)
        ):
            outcome = attempt(state, self.end)
            state, broken = outcome.state, [*broken, *outcome.violations]
            if not outcome.understood:
                break
        return replace(self, state=state), tuple(broken)

    def _beside(self, name: str) -> str:
        return os.path.abspath(Path(self.path).parent.resolve() / name)


def new_header(
    path: str,
    rules: str | None,
    modules: Sequence[str],
    house: Sequence[str],
    map_: str | None,
    card_files: Sequence[str],
    box: str | None = None,
    *,
    crews: Sequence[str] = (),
    seed: int | None = None,
) -> dict[str, Any]:
    """The keys for what was asked for, as a plan at `path` would spell them."""
    ruleset = assemble(rules or HF4.name, modules, house) if rules or modules or house else None
    header = {
        "rules": rules and ruleset and ruleset.edition.name,
        "modules": ruleset and list(ruleset.modules),
        "house": ruleset and sorted(ruleset.house),
        "map": map_ and (built_in_name(map_) or relative_name(map_, path)),
        "card_files": [relative_name(file, path) for file in card_files],
        "box": box and relative_name(box, path),
    }
    if crews:
        header |= _seating(ruleset or assemble(), crews)
    header = {key: value for key, value in header.items() if value}
    return header if seed is None else header | {"seed": seed}


def _seating(rules: Ruleset, crews: Sequence[str]) -> dict[str, Any]:
    """The keys that set up a whole game for these crews. Several are each named for their crew."""
    cards = [rules.catalogue.find(crew) for crew in crews]
    for card in (card for card in cards if card.deck != "crew"):
        raise InputError(f"{card.name} is not a crew", mend="Name a faction, such as NASA.")
    if len(cards) == 1:
        return {"setup": True, "crew": cards[0].id}
    return {"setup": True, "player": [{"name": card.id, "crew": card.id} for card in cards]}


def read_game(path: str) -> Game:
    """Open a saved game as `play` does."""
    return parse_game(read_text(path), path)


def is_new(text: str, path: str) -> bool:
    """Whether a text has no position and no turns."""
    return set(map(key_name, parse_toml(text, path)[0])) <= Header.model_fields.keys()


def parse_game(text: str, path: str, header: dict[str, Any] | None = None) -> Game:
    """The game that a text holds, whatever rules its past turns break.

    A text with no position is a game about to begin, and takes the keys of `header`.
    """
    if is_new(text, path):
        data, lines = parse_toml(text, path)
        text, keys = lines.text, set(map(key_name, data))
        start = {"version": VERSION, **(header or {}), "year": 1}
        text = text.rstrip() + ("\n" if text.strip() else "")
        text += tomli_w.dumps({key: value for key, value in start.items() if key not in keys})
    plan = parse_plan(text, path, usual_version=1 if _ADDED_TO.search(text) else VERSION)
    if plan.seed is not None and not (plan.turns or any(map(any, plan.start.decks.values()))):
        plan = _dealt(plan, path)
    if plan.version == 1 and not plan.checkpoints:
        plan = replace(plan, checkpoints=(_as_version_1_left_it(plan),))
    _check_header(plan, header or {}, path)
    verdict = check_plan(plan, as_game=True)
    game = Game(path, plan, verdict.open_state, verdict.open_state, verdict.restored)
    pending = [(each.rule, each.message, None) for each in game.unfinished]
    faults = [
        InputError(f"a past turn breaks a rule: {v.message} ({v.rule})", file=path, line=v.line)
        for v in verdict.violations
        if (v.rule, v.message, v.action) not in pending
    ]
    assert plan.source
    saved = plan.source.content.saved
    defaults = {key: value for key in DEFAULTS if (value := getattr(saved, key))}
    game = replace(game, faults=(*verdict.unclear, *faults), defaults=defaults)
    return game.with_others_passed()[0]


def _dealt(plan: PlanFile, path: str) -> PlanFile:
    """A game that is about to begin, with its decks shuffled."""
    assert plan.source and plan.seed is not None
    rules = plan.start.rules
    if rules.edition.cards != "printed":
        raise InputError(f"hfplan does not deal {rules.edition.title}", mend="Leave out the seed.")
    if not plan.setup or "decks" in plan.source.content.model_fields_set:
        raise InputError("hfplan deals only a game from its setup", mend="Name a crew with --crew.")
    decks = table_text({"decks": deal_decks(rules, plan.seed)})
    return parse_plan(f"{plan.source.lines.text.rstrip()}\n{decks}", path)


def _as_version_1_left_it(plan: PlanFile) -> Checkpoint:
    assert plan.source
    start = load_position(uncorrected(plan.start.rules), plan.source.content, plan.source.at)
    left = check_plan(replace(plan, start=start), as_game=True).open_state
    state = replace(left, rules=plan.start.rules)
    return Checkpoint(plan.last_point, written_position(state, plan.lone_player), lambda: state)


def _check_header(plan: PlanFile, header: dict[str, Any], path: str) -> None:
    rules = plan.start.rules
    own = {
        "rules": rules.edition.name,
        "modules": list(rules.modules),
        "house": sorted(rules.house),
        "map": plan.map or rules.edition.board,
        "card_files": list(plan.card_files),
        "box": plan.box,
        "seed": plan.seed,
    }
    crews = [each["crew"] for each in header.get("player", [header]) if "crew" in each]
    if crews and crews != [each.crew and each.crew.id for each in plan.start.players.values()]:
        mend = "Leave out --crew, or start another file."
        raise InputError("this game was begun with another crew", file=path, mend=mend)
    for key in (key for key, value in header.items() if value != own.get(key, value)):
        mend = f"Leave the option out, or write {key} = {json.dumps(header[key])} at its top."
        raise InputError("this game was begun otherwise than the options say", file=path, mend=mend)
