"""The game file: a position, and the turns played from it."""

import os
from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from hfplan.alien import pieces
from hfplan.alien.actions import Action, Dice
from hfplan.alien.game import Docked, Game, Player
from hfplan.alien.notation import read_action, read_docked
from hfplan.alien.pieces import Card, Facility, Territory
from hfplan.alien.words import CARDS, FIELDS, TERRITORIES, player_index, read_d10s, read_dice
from hfplan.files.documents import ONE_OR_MORE, Document, Table, parse_document
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex, counted, fold
from hfplan.files.text import read_text

VERSION = 1
MOST_HELD = 30

Lines = Annotated[list[str], ONE_OR_MORE, Field(max_length=200)]
Amount = Annotated[int, Field(ge=0, le=MOST_HELD)]
_AS_TEXT = BeforeValidator(lambda v: " ".join(map(str, v)) if isinstance(v, list) else v)


class _Player(Table):
    name: Annotated[str, Field(max_length=40)]
    dummy: bool = False
    fuel: Amount = 0
    ore: Amount = 0
    ships: Annotated[int, Field(ge=pieces.FIRST_SHIPS, le=pieces.MOST_SHIPS)] = pieces.FIRST_SHIPS
    relic: bool = False
    hub: Annotated[int, Field(ge=0, le=pieces.LAST_CIRCLE)] = 0
    cards: Lines = Field(default_factory=list)
    colonies: Lines = Field(default_factory=list)
    docked: Lines = Field(default_factory=list)


class _Turn(Table):
    player: str | None = None
    roll: Annotated[str, _AS_TEXT]
    actions: Lines = Field(default_factory=list)


class _File(Table):
    player: Annotated[list[_Player], Field(min_length=2, max_length=4)]
    next: str | None = None
    long_game: bool = False
    factions: bool = False
    display: Annotated[Lines, Field(max_length=pieces.DISPLAY_SIZE)] = Field(default_factory=list)
    discards: Lines = Field(default_factory=list)
    fields: dict[str, str] = Field(default_factory=dict)
    turn: Annotated[list[_Turn], Field(max_length=2000)] = Field(default_factory=list)


@dataclass(frozen=True)
class WrittenTurn:
    player: str
    roll: Dice  # a human's
    d10s: tuple[int, ...]  # a dummy's, with any re-rolls
    actions: tuple[tuple[Action, str], ...]  # each with its text


@dataclass(frozen=True)
class GameFile:
    start: Game
    turns: tuple[WrittenTurn, ...]
    document: Document[_File]


def read_game(path: str | os.PathLike[str]) -> GameFile:
    return parse_game(read_text(path), os.fspath(path))


def parse_game(text: str, file: str) -> GameFile:
    document = parse_document(text, _File, VERSION, file)
    game = _seat_players(document)
    names = player_index(player.name for player in game.players)
    _place_colonies_and_fields(document, game)
    _deal(document, game)
    for seat in range(len(game.players)):
        _place_ships(document, game, seat)
    if document.content.next:
        with document.at("next"):
            game.seat = game.players.index(game.player(names.find(document.content.next)))
    return GameFile(game, _read_turns(document, game, names), document)


def _require(condition: object, cause: str, mend: str) -> None:
    if not condition:
        raise InputError(cause, mend=mend)


def _seat_players(document: Document[_File]) -> Game:
    content, players = document.content, list[Player]()
    dummies = [entry.dummy for entry in content.player]
    with document.at("player", dummies.index(True) if any(dummies) else 0):
        _require(
            not any(dummies) or dummies in ([False, True] * 2, [True, False] * 2),
            "the dummy game seats two humans and two dummies in turn",
            "List a human, a dummy, a human and a dummy.",
        )
    long = content.long_game or any(dummies)
    colonies = pieces.LONG_GAME_COLONIES if long else pieces.COLONIES_BY_SEATS[len(dummies)]
    for seat, entry in enumerate(content.player):
        with document.at("player", seat, "name"):
            taken = player_index(player.name for player in players).exact(entry.name)
            _require(fold(entry.name), "this name has no letter or digit", 'Write, say, "Red".')
            cause = f'"{entry.name}" does not tell this player from the others'
            _require(not taken, cause, "Give each a different name.")
        player = Player(entry.name, colonies, entry.fuel, entry.ore, entry.ships, entry.hub)
        if entry.dummy:
            for key in sorted(entry.model_fields_set - {"name", "dummy", "colonies", "docked"}):
                with document.at("player", seat, key):
                    raise InputError(f'"{key}" does not apply to a dummy', mend="Remove it.")
            player = Player(entry.name, pieces.DUMMY_COLONIES, ships=pieces.MOST_SHIPS, dummy=True)
        players.append(player)
    return Game(players, factions=content.factions)


def _place_colonies_and_fields(document: Document[_File], game: Game) -> None:
    for seat, (entry, player) in enumerate(zip(document.content.player, game.players, strict=True)):
        lands = _find_each(document, TERRITORIES, entry.colonies, "player", seat, "colonies")
        game.colonies += Counter((land, player.name) for land in lands)
        with document.at("player", seat, "colonies"):
            _require(
                len(lands) + bool(player.hub) <= player.supply,
                f"{player.name} has only {player.supply} colonies, counting one at the Hub",
                "Remove some, or set long_game = true for 8 each.",
            )
        player.supply -= len(lands)
    for name, land in document.content.fields.items():
        with document.at("fields", name):
            generator = FIELDS.find(name)
            _require(generator not in game.fields, f"there is one {generator}", "Remove a line.")
            game.fields[generator] = TERRITORIES.find(land)


def _find_each(
    document: Document[_File], index: NameIndex[pieces.N], names: list[str], *where: str | int
) -> list[pieces.N]:
    found = []
    for place, name in enumerate(names):
        with document.at(*where, place):
            found.append(index.find(name))
    return found


def _deal(document: Document[_File], game: Game) -> None:
    content, dealt = document.content, Counter[Card]()

    def cards(names: list[str], *where: str | int) -> list[Card]:
        found = _find_each(document, CARDS, names, *where)
        dealt.update(found)
        with document.at(*where):
            for card in found:
                copies = counted(pieces.COPIES[card], "copy", "copies")
                cause = f"the game has only {copies} of the {card}"
                _require(dealt[card] <= pieces.COPIES[card], cause, "Remove one.")
        return found

    for seat, (entry, player) in enumerate(zip(content.player, game.players, strict=True)):
        player.cards = cards(entry.cards, "player", seat, "cards")
        with document.at("player", seat, "cards"):
            cause = "a player holds at most one copy of a card"
            _require(len(set(player.cards)) == len(player.cards), cause, "Remove the second.")
    game.discards = [*cards(content.discards, "discards")]
    game.display = [*cards(content.display, "display")]
    game.display += [None] * min(pieces.DISPLAY_SIZE - len(game.display), game.deck_size)


def _place_ships(document: Document[_File], game: Game, seat: int) -> None:
    entry, player = document.content.player[seat], game.players[seat]
    if entry.relic:
        with document.at("player", seat, "relic"):
            _require(
                game.has_bonus(player.name, Territory.BURROUGHS),
                f"{player.name} cannot have the Relic Ship without the Burroughs Desert bonus",
                "Remove this line, or correct the colonies.",
            )
        game.relic = player.name
    for place, line in enumerate(entry.docked):
        with document.at("player", seat, "docked", place):
            facility, dice = read_docked(line, dummy=player.dummy)
            if facility is not Facility.BAY:
                game.docked += [Docked(player.name, die, facility) for die in dice]
                _check_ships(game, player, facility)


def _check_ships(game: Game, player: Player, facility: Facility) -> None:
    _require(
        game.free_ports(facility, player) >= 0,
        f"the {facility} has too few ports for these ships",
        "List only the players' ships: the blocking dice are counted already.",
    )
    relics = [ship.die.relic for ship in game.docked if ship.owner == player.name]
    _require(
        relics.count(False) <= player.ships and sum(relics) <= (game.relic == player.name),
        f"{player.name} has more ships docked than in their fleet",
        'Correct "ships" or "relic", and mark the Relic Ship as in "mine r5".',
    )
    spent = game.terraforming_ship(player)
    _require(
        not spent or spent.die.relic or player.ships > pieces.FIRST_SHIPS,
        f"{player.name} cannot have terraformed with only {player.ships} ships",
        'Count the ship on the Terraforming Station in "ships".',
    )


def _read_turns(
    document: Document[_File], game: Game, names: NameIndex[str]
) -> tuple[WrittenTurn, ...]:
    turns, order = [], game.copy()
    for number, entry in enumerate(document.content.turn):
        if entry.player:
            with document.at("turn", number, "player"):
                order.seat = order.players.index(order.player(names.find(entry.player)))
        player, actions = order.to_play, []
        with document.at("turn", number, "roll"):
            roll, d10s = (
                ((), read_d10s(entry.roll)) if player.dummy else (read_dice(entry.roll), ())
            )
        for place, line in enumerate(entry.actions):
            with document.at("turn", number, "actions", place):
                _require(
                    not player.dummy,
                    f"this turn falls to {player.name}, a dummy, whose d10s decide its actions",
                    "If it is a human's, add the dummy's turn before it. If not, remove them.",
                )
                actions.append((read_action(line, names), line))
        turns.append(WrittenTurn(player.name, roll, d10s, tuple(actions)))
        order.pass_turn()
    return tuple(turns)
