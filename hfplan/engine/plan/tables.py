"""The keys of a plan file. Modules add their own, so the whole is put together for each ruleset."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from hfplan.engine.ruleset import Role, Ruleset
from hfplan.engine.state import LEO
from hfplan.engine.words import MAX_NUMBER
from hfplan.files.documents import ANY_CASE, ONE_OR_MORE, Table
from hfplan.ship.card import Grade

VERSION = 2
MAX_TURNS = 5000
MAX_ITEMS = 500
MAX_SEED = 2**63 - 1  # TOML's largest integer
MAX_PLAYERS = 6  # each ruleset has its own limit


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("It should be a number")
    return value


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, int | float) else value


Count = Annotated[int, Field(ge=0, le=MAX_NUMBER), BeforeValidator(_not_a_switch)]
Ordinal = Annotated[int, Field(ge=1, le=MAX_NUMBER), BeforeValidator(_not_a_switch)]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED), BeforeValidator(_not_a_switch)]
Figure = Annotated[
    str, BeforeValidator(_as_text), Field(json_schema_extra={"type": ["string", "number"]})
]
Texts = Annotated[tuple[str, ...], Field(max_length=MAX_ITEMS), ONE_OR_MORE]


def about(text: str, default: Any = None) -> Any:
    """A key's default, and its description in the schema."""
    return Field(default, description=text)


class Header(Table):
    """What must be known before the rest of the file can be read."""

    version: Ordinal | str = about("The version of this format.", VERSION)
    rules: str = about("The rulebook.", "hf4")
    modules: Annotated[tuple[Figure, ...], ONE_OR_MORE] = about("The modules in use.", ())
    house: Texts = about("House rules.", ())
    map: str | None = about("A built-in board, or a map file beside the plan.")
    card_files: Texts = about("Files of your own cards, beside the plan.", ())
    box: str | None = about("A file of figures from your own box, in place of stand-ins.")


class TurnTable(Table):
    year: Ordinal | None = about("Skip to this year; turns before it are passed.")
    player: str | None = about("Whose turn it is.")
    do: Texts = about("The actions, in order.", ())


class StackTable(Table):
    at: str = about("Its space.", LEO)
    number: Annotated[int, Field(ge=1, le=99)] | None = about("Which outpost it is.")
    cards: Texts = about("Each is named by the face that is up.", ())
    thrusters: Texts = about("Bare thrust triangles, such as 3x1.", ())
    dry: Ordinal | None = about("Dry mass, if more than the cards and cargo named.")
    wet: Figure | None = about("Wet mass.")
    tanks: Count | None = about("Tanks loaded as fuel, in place of wet.")
    grade: Annotated[Grade, ANY_CASE] | None = about("Of the loaded fuel.")
    water: Count = about("Water tanks carried as cargo.", 0)
    isotope: Count = about("Isotope tanks carried as cargo.", 0)
    glitched: bool = about("Whether it has a glitch.", False)
    travelled: Texts = about("For each tank that has moved this year, who moved it.", ())


class PlayerTable(Table):
    name: str | None = about("One word.")
    crew: str | None = about("The crew's face. It starts in LEO unless a stack lists it.")
    aqua: Count = about("Aqua in the Bank.", 0)
    hand: Texts = about("Hand cards.", ())
    claims: Texts = about("Sites with this player's disk.", ())
    factories: Texts = about("Sites with this player's cube; a claim goes without saying.", ())
    colonies: Texts = about("Sites with this player's dome; so does a factory.", ())
    glory: Texts = about('Chits, as "mars low", "mars high" or "mars on CARD".', ())
    heroism: Count = about("Heroism chits.", 0)
    abilities: Texts = about('Abilities that no card here shows, such as "powersat".', ())
    privilege: bool = about("False switches the crew's privilege off.", True)
    moved: Texts = about("Cards that this player has moved since their turn last began.", ())
    gave: Texts = about("Hand cards that this player has given away since then.", ())


class TurnSoFar(Table):
    operations: Texts = about("The verbs of the operations spent.", ())
    used: Texts = about('Things allowed once a turn, such as "move rocket".', ())
    consents: Texts = about('Such as "bob factory".', ())


class GameTable(Table):
    year: Ordinal = about("The year of the first turn.", 1)
    years: Ordinal | None = about("The length of the game.")
    first: str | None = about("The first player, if not the best clout.")
    to_play: str | None = about("Whose turn it is, if not the first player's.")
    anarchy: bool = about("Whether Anarchy is in force.", False)
    busted: Texts = about("Busted sites.", ())
    visited: Texts = about("Sites that a human has landed on before.", ())
    decks: dict[str, Texts] = about('From the top. "?" is an unknown card; "..." all others.', {})
    this_turn: TurnSoFar | None = about("What has been done in the turn under way.")


class CheckpointTable(Table):
    """The keys of a saved position that say where it stands. The others are the position's."""

    after_turn: Annotated[int, Field(ge=0)]
    after_action: Annotated[int, Field(ge=0)]
    digest: str


class FollowedTable(Table):
    """What is left of the plan that `next` follows."""

    player: str = Field(description="Whose it is.")
    crafts: Annotated[Texts, Field(min_length=1)] = Field(description="The stacks that fly it.")
    goals: Texts = about("Those still to be met.", ())
    route: bool = about("Whether it is a plain route.", False)
    via: tuple[Annotated[str, Field(pattern=r"^\w+ \S")], ...] = about(
        'Each is "pass" or "stop", and the spaces that will do.', ()
    )
    set_aside: Texts = about("The goals of a mission that this route has interrupted.", ())
    outcome: str = about("A digest of the spacecraft as the last step should leave them.", "")
    steps: tuple[Annotated[str, Field(pattern=r"^[0-9]{1,4}:")], ...] = about(
        'Each is "YEAR: ACTION", with a * before the action for each goal that it meets.', ()
    )
    options: dict[str, Any] = about("Those that it was asked for with.", {})


class SavedTable(Table):
    """What `play` keeps at the end of a game's file."""

    prefer: str | None = about("The default of --prefer in this game.")
    min_odds: Figure | None = about("The default of --min-odds in this game.")
    plan: Annotated[tuple[FollowedTable, ...], ONE_OR_MORE] = about("One for each player.", ())
    faults: Annotated[int, Field(ge=0)] = about("How many the player has been told of.", 0)
    position: Annotated[tuple[dict[str, Any], ...], ONE_OR_MORE] = about(
        "The position after `after_turn` and `after_action`, while `digest` fits the turns.", ()
    )


class PlanTable(Header):
    saved: SavedTable = about("What hfplan play keeps.", SavedTable.model_construct())
    seed: Seed | None = about("hfplan play deals the decks and rolls the dice from this number.")
    setup: bool = about("Start from the opening position of a whole game.", False)
    turn: Annotated[tuple[TurnTable, ...], Field(max_length=MAX_TURNS), ONE_OR_MORE] = about(
        "The turns, in order.", ()
    )


def role_key(role: Role) -> str:
    return role.name.replace("-", "_").replace(" ", "_")


def plan_model(*rulesets: Ruleset) -> type[Table]:
    """The model of a whole file, with the keys of all these rulesets."""
    keys = [keys for rules in rulesets for keys in rules.position_keys()]
    roles: dict[str, Role] = {}
    for name, role in (item for rules in rulesets for item in rules.role_table.items()):
        marks = (*roles.get(name, role).marks, *role.marks)
        roles[name] = replace(role, marks=tuple(dict.fromkeys(marks)))
    return _model(
        tuple(roles.values()), _distinct(k.game for k in keys), _distinct(k.player for k in keys)
    )


def _distinct(tables: Iterable[type[Table] | None]) -> tuple[type[Table], ...]:
    return tuple(dict.fromkeys(table for table in tables if table))


@cache
def _model(
    roles: tuple[Role, ...], game: tuple[type[Table], ...], each: tuple[type[Table], ...]
) -> type[Table]:
    stacks: dict[str, Any] = {role_key(role): _stack_field(role) for role in roles}
    player: Any = create_model("Player", __base__=(*each, PlayerTable), **stacks)
    players = Annotated[tuple[player, ...], Field(max_length=MAX_PLAYERS), ONE_OR_MORE]
    seats = (players, about("The players, clockwise. A lone player's keys may be at the top.", ()))
    return create_model("Plan", __base__=(*game, player, GameTable, PlanTable), player=seats)


def _cards_alone(value: object) -> object:
    """Allow a stack to be written as just its cards."""
    named = isinstance(value, list) and value and all(isinstance(item, str) for item in value)
    return {"cards": value} if named or isinstance(value, str) else value


def _stack_field(role: Role) -> Any:
    marks: dict[str, Any] = dict.fromkeys(role.marks, (bool, False))
    name = role_key(role).title()
    table: Any = create_model(name, __base__=StackTable, **marks) if marks else StackTable
    listed = Annotated[tuple[table, ...], ONE_OR_MORE, BeforeValidator(_cards_alone)]
    return listed, Field(
        (), description=f"The {role.name} stack.", json_schema_extra={"or_cards": True}
    )
