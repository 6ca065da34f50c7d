"""Reads a plan file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hfplan.board.maps import built_in_name, load_board
from hfplan.engine.action import Action, parse_action
from hfplan.engine.assembly import assemble
from hfplan.engine.plan.checkpoint import Checkpoint, Point, digest
from hfplan.engine.plan.migration import respelt
from hfplan.engine.plan.override import Set
from hfplan.engine.plan.position import has_lone_player, load_position
from hfplan.engine.plan.tables import VERSION, CheckpointTable, Header, PlanTable, plan_model
from hfplan.engine.ruleset import Ruleset
from hfplan.engine.state import Player, State
from hfplan.engine.words import read_player
from hfplan.files.documents import Document, Table, explain, parse_document, parse_toml
from hfplan.files.errors import InputError
from hfplan.files.text import read_text
from hfplan.files.toml_lines import Lines, Location, key_name
from hfplan.files.versions import check_version
from hfplan.rulebook.editions import find_edition, find_house_rule
from hfplan.ship.catalogue import load_catalogue
from hfplan.ship.edition_cards import open_box


@dataclass(frozen=True)
class PlanTurn:
    actions: tuple[Action, ...] = ()
    year: int | None = None
    player: str | None = None


@dataclass(frozen=True)
class PlanFile:
    """What a plan file holds: a position, and turns from it, not yet played."""

    start: State
    turns: tuple[PlanTurn, ...] = ()
    setup: bool = False  # the start is only players and crews, still to be set up
    lone_player: str | None = None  # has every turn that names nobody; the others pass
    map: str | None = None  # as the file gives it, like the card files
    card_files: tuple[str, ...] = ()
    source: Document[Any] | None = None  # for lines, and actions as they were typed
    box: str | None = None  # as the file gives it
    version: int = VERSION  # of the file's format; the actions above have today's meaning
    checkpoints: tuple[Checkpoint, ...] = ()  # of a saved game, other than those that have lapsed
    seed: int | None = None  # of a game that hfplan deals

    @property
    def last_point(self) -> Point:
        return Point(len(self.turns), len(self.turns[-1].actions) if self.turns else 0)


def read_plan(path: str | os.PathLike[str]) -> PlanFile:
    return parse_plan(read_text(path), os.fspath(path))


def parse_plan(text: str, file: str = "plan", *, usual_version: int = VERSION) -> PlanFile:
    """Read a plan's text. Maps and card files that it names are looked for beside `file`.

    `usual_version` is the format version of a text that states none.
    """
    data, lines = parse_toml(text, file)
    header = _header(data, lines, file)
    stated = "version" in header.content.model_fields_set
    version = check_version(header.content.version, VERSION) if stated else usual_version
    rules = _rules(header)
    document: Document[Any] = parse_document(text, plan_model(rules), VERSION, file)
    content = document.content
    if not content.model_fields_set - Header.model_fields.keys():
        mend = "Give a [rocket] or some aqua, then [[turn]] tables. See hfplan check --help."
        raise InputError("this plan has no position and no turns", file=file, mend=mend)
    start = load_position(rules, content, document.at)
    seated, turns = start, []
    for index in range(len(content.turn)):
        turn, seated = _turn(document, index, seated, version)
        turns.append(turn)
    return PlanFile(
        start,
        tuple(turns),
        content.setup,
        next(iter(start.players)) if has_lone_player(rules, content) else None,
        content.map,
        content.card_files,
        document,
        content.box,
        version,
        tuple(_checkpoints(document, data, start, seated)),
        content.seed,
    )


def _checkpoints(
    document: Document[Any], data: dict[str, Any], start: State, seated: State
) -> Iterator[Checkpoint]:
    for index, table in enumerate(document.content.saved.position):
        where = ("saved", "position", index)
        own = {key: table[key] for key in table if key_name(key) in CheckpointTable.model_fields}
        given = _validated(CheckpointTable, own, document, where)
        point = Point(given.after_turn, given.after_action)
        if digest(data, point) == given.digest.lower():
            position = {key: value for key, value in table.items() if key not in own}
            yield Checkpoint(
                point, position, partial(_load, position, document, where, start, seated)
            )


def _load(
    position: dict[str, Any], document: Document[Any], where: Location, start: State, seated: State
) -> State:
    content = _validated(plan_model(start.rules), position, document, where)
    with document.at(*where):
        if fixed := sorted(content.model_fields_set & PlanTable.model_fields.keys()):
            mend = "Move it to the top of the file."
            raise InputError(f'"{fixed[0]}" is no part of a saved position', mend=mend)
        state = load_position(start.rules, content, partial(document.at, *where))
        if not start.players.keys() <= state.players.keys() <= seated.players.keys():
            mend = "Add or rename players in the position at the top of the file."
            raise InputError("the saved position has other players than the game", mend=mend)
    return state


def _validated(model: type[Table], data: Any, document: Document[Any], where: Location) -> Any:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise explain(error, document.lines, where).at(document.file) from None


def _header(data: dict[str, Any], lines: Lines, file: str) -> Document[Header]:
    keys = {key: value for key, value in data.items() if key_name(key) in Header.model_fields}
    document = Document(Header(), file, lines)
    for key in (key for key in keys if key_name(key) == "version"):
        with document.at(key):
            check_version(keys[key], VERSION)
    try:
        return Document(Header.model_validate(keys), file, lines)
    except ValidationError as error:
        raise explain(error, lines).at(file) from None


def _rules(document: Document[Header]) -> Ruleset:
    header, folder, board = document.content, Path(document.file).parent, None

    def blame(key: str, error: InputError) -> InputError:
        """Give an error this key's line, unless it lies in another file."""
        return error if error.file else error.at(document.file, document.lines.of(key))

    try:
        key = "map"
        if header.map:
            board = load_board(built_in_name(header.map) or folder / header.map)
        key = "rules"
        edition = find_edition(header.rules)
        key = "card_files"
        paths = (folder / path for path in header.card_files)
        catalogue = load_catalogue(paths, replacing=edition.has_stand_ins)
        key = "box"
        box = open_box(edition, folder / header.box if header.box else None, catalogue)
        key = "house"
        house = [find_house_rule(name) for name in header.house]
        key = "modules" if header.modules else "rules"
        return assemble(header.rules, header.modules, house, board, catalogue, box)
    except InputError as error:
        raise blame(key, error) from None


def _turn(
    document: Document[Any], index: int, state: State, version: int
) -> tuple[PlanTurn, State]:
    """Read a turn. The state is given back with any players that the turn seats."""
    table = document.content.turn[index]
    actions: list[Action] = []
    for place, line in enumerate(table.do):
        with document.at("turn", index, "do", place):
            if actions and actions[-1].ends_turn:
                cause = f'"{actions[-1].verb}" has already ended this turn'
                raise InputError(cause, mend="Start another [[turn]].")
            actions.append(
                parse_action(respelt(line, state.rules) if version == 1 else line, state)
            )
            for name in actions[-1].newcomers if isinstance(actions[-1], Set) else ():
                state = state.with_player(Player(name))
    with document.at("turn", index, "player"):
        player = read_player(table.player, state) if table.player else None
    return PlanTurn(tuple(actions), table.year, player), state
