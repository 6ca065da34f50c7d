"""The older games' figures that are not known: stand-ins, and a player's own from the box."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from hfplan.files.documents import (
    ANY_CASE,
    ONE_OR_MORE,
    Document,
    Table,
    parse_document,
    read_document,
)
from hfplan.files.errors import InputError
from hfplan.files.names import fold, listed, one_of
from hfplan.ship.abilities import Effect
from hfplan.ship.bare import parse_thruster
from hfplan.ship.card import Platform
from hfplan.ship.card_file import Figure
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.descriptions import effect_name, parse_ability
from hfplan.ship.factions import FACTIONS
from hfplan.ship.ship_file import Texts
from hfplan.ship.strip import HF4_STRIP, MAX_DRY, MAX_STEPS, MAX_WET, Mass, Strip, show_mass

VERSION = 1
_LAST_CLASS_START = MAX_DRY + 1  # above it, two masses are the same number of steps from empty
# The abilities of HF4 that the older games' actions and moves read.
_PRIVILEGES = (
    *(Effect.LAUNCH_FEES, Effect.POWERSAT, Effect.FELONIOUS, Effect.TAXES, Effect.SKUNKWORKS),
    *(Effect.MARKETEER, Effect.NO_BUDGET_CUTS, Effect.OPEN_SOURCE_FINAO, Effect.SOLAR_THRUST),
    *(Effect.ASSIST_THROUGH_LANDERS, Effect.ISRU_BONUS, Effect.SIZE_ROLL_BONUS),
)

Speciality = Literal["finance", "engineering", "science"]
_MassText = Annotated[str, BeforeValidator(str)]
_Steps = Annotated[Figure, Field(ge=1, le=20)]


def _check_triangle(text: str) -> str:
    parse_thruster(text)
    return text


def _check_faction(text: str) -> str:
    return one_of(text, list(FACTIONS), "faction called")


def _check_privilege(text: str) -> str:
    if parse_ability(text).effect not in _PRIVILEGES:
        mend = f"Use {listed(map(effect_name, _PRIVILEGES), 'or')}."
        raise InputError(f'"{text:.40}" has no effect under these rules', mend=mend)
    return text


def government_key(name: str) -> str:
    """The key of the government with this name, of which the first word is enough."""
    keys = {key.partition("_")[0]: key for key in GovernmentsTable.model_fields}
    return keys.get(fold(name).partition(" ")[0]) or one_of(
        name, list(keys.values()), "government called"
    )


_Privileges = Annotated[tuple[Annotated[str, AfterValidator(_check_privilege)], ...], ONE_OR_MORE]
_Governments = Annotated[tuple[Annotated[str, AfterValidator(government_key)], ...], ONE_OR_MORE]


class CrewTable(Table):
    mass: Figure
    isru: Figure
    rad: Figure | None = None
    triangle: Annotated[str, AfterValidator(_check_triangle)] | None = None
    platforms: Annotated[tuple[Annotated[Platform, ANY_CASE], ...], ONE_OR_MORE] = ("missile",)


class CrewsTable(Table):
    nasa: CrewTable | None = None
    esa: CrewTable | None = None
    prc: CrewTable | None = None
    un: CrewTable | None = None
    shimizu: CrewTable | None = None


class ColonistTable(Table):
    name: str
    speciality: Annotated[Speciality, ANY_CASE] | None = None
    loyal_to: Annotated[str, AfterValidator(_check_faction)] | None = None


class BernalTable(Table):
    name: str
    faction: Annotated[str, AfterValidator(_check_faction)] | None = None
    privilege: _Privileges = ()
    promoted_privilege: _Privileges | None = None  # if it is another


class GovernmentsTable(Table):
    """For each government, the governments to which the politics disk can move from it."""

    centrist: _Governments = ()
    anarchy: _Governments = ()
    war: _Governments = ()
    press_gangs: _Governments = ()
    egalitarianism: _Governments = ()
    antinuke: _Governments = ()
    nationalism: _Governments = ()
    paleoconservatism: _Governments = ()
    libertarian: _Governments = ()


class ClassesTable(Table):
    """The lightest wet mass of each weight class."""

    probe: _MassText
    scout: _MassText
    transport: _MassText
    tug: _MassText


class StripTable(Table):
    steps: Annotated[tuple[_Steps, ...], Field(min_length=1, max_length=MAX_DRY - 1)] | None = None
    classes: ClassesTable | None = None


class BoxFile(Table):
    patents: Texts = ()
    strip: StripTable = Field(default_factory=StripTable)
    exploitation: Annotated[tuple[Figure, ...], Field(min_length=1, max_length=20)] = ()
    un_taxes: Figure = 0
    hand_limit: Figure = 0
    starting_wt: Figure = 0
    outposts: Figure | None = None
    crew: CrewsTable = Field(default_factory=CrewsTable)
    # Colonization only.
    cubes: Figure | None = None
    disks: Figure | None = None
    supports: bool = True
    freighter_cards: bool = True
    colonist: Annotated[tuple[ColonistTable, ...], ONE_OR_MORE] = ()
    bernal: Annotated[tuple[BernalTable, ...], ONE_OR_MORE] = ()
    governments: GovernmentsTable = Field(default_factory=GovernmentsTable)


@cache
def _stand_ins() -> BoxFile:
    text = (files(__package__) / "stand_ins.toml").read_text(encoding="utf-8")
    return parse_document(text, BoxFile, VERSION, "the stand-ins").content


@dataclass(frozen=True, eq=False)
class Box:
    """An older game's figures: those from the player's box file, and stand-ins for the rest."""

    own: BoxFile = field(default_factory=BoxFile)
    path: str | None = None  # in full
    strip: Strip = HF4_STRIP
    absent: frozenset[str] = frozenset()  # the ids of the faces that `patents` leaves out

    @cached_property
    def figures(self) -> BoxFile:
        given = {key: getattr(self.own, key) for key in self.own.model_fields_set}
        return _stand_ins().model_copy(update=given)

    def stands_in(self, key: str) -> bool:
        return key not in self.own.model_fields_set

    def crew(self, faction: str) -> CrewTable:
        table: CrewTable = getattr(self.own.crew, faction) or getattr(_stand_ins().crew, faction)
        return table

    @property
    def strip_stand_ins(self) -> str:
        """The parts of HF4's fuel diagram that are still in use, in words."""
        parts = {"fuel strip": self.own.strip.steps, "weight classes": self.own.strip.classes}
        return " and ".join(part for part, given in parts.items() if given is None)


def read_box(path: str | os.PathLike[str], catalogue: Catalogue) -> Box:
    """Read a box file. The names of its colonists and Bernals become card ids."""
    document = read_document(path, BoxFile, VERSION)
    if not document.content.model_fields_set:
        raise InputError("holds no figures", file=path, mend="Add a line like hand_limit = 3.")
    cards = {deck: tuple(_by_id(document, deck, catalogue)) for deck in ("colonist", "bernal")}
    own = document.content.model_copy(update=cards)
    return Box(own, os.path.abspath(path), _strip(document), _absent_faces(document, catalogue))


def _by_id(document: Document[BoxFile], deck: str, catalogue: Catalogue) -> Iterator[Table]:
    for index, table in enumerate(getattr(document.content, deck)):
        with document.at(deck, index, "name"):
            if (card := catalogue.find(table.name)).deck != deck:
                raise InputError(f"{card.name} is no {deck}", mend=f"Name a {deck} card.")
        yield table.model_copy(update={"name": card.id})


def _strip(document: Document[BoxFile]) -> Strip:
    table = document.content.strip
    with document.at("strip", "steps"):
        strip = HF4_STRIP if table.steps is None else _with_steps(table.steps)
    if table.classes is None:
        return strip
    starts = [Mass(1)]
    for name, text in table.classes:
        with document.at("strip", "classes", name):
            start = strip.parse_mass(text)
            if not starts[-1] < start <= _LAST_CLASS_START:
                mend = f"Give over {show_mass(starts[-1])}, and {_LAST_CLASS_START} at most."
                raise InputError(f"a {name} cannot start at {show_mass(start)}", mend=mend)
        starts.append(start)
    return Strip(strip.steps, starts[1:])


def _with_steps(steps: tuple[int, ...]) -> Strip:
    for mass, (lighter, heavier) in enumerate(pairwise(steps), 2):
        if heavier > lighter:
            cause = f"mass {mass} to {mass + 1} has more steps than the mass below it"
            raise InputError(cause, mend="Count from the light end: mass 1 to 2 comes first.")
    if (total := sum(steps) - len(steps) + Strip(()).top_index) > MAX_STEPS:
        cause = f"this strip has {total} steps from mass 1 to {MAX_WET}"
        raise InputError(cause, mend=f"The limit is {MAX_STEPS}.")
    return Strip(steps)


def _absent_faces(document: Document[BoxFile], catalogue: Catalogue) -> frozenset[str]:
    """The faces that `patents` leaves out. A deck of which it names no card stays whole."""
    named: dict[str, str] = {}
    for index, text in enumerate(document.content.patents):
        with document.at("patents", index):
            card = catalogue.find(text)
            if card.deck == "crew":
                raise InputError(f"{card.name} is not a patent", mend="Remove it.")
            if card.id in named:
                cause = f"{card.name}, or its other side, is given twice"
                raise InputError(cause, mend="Give it once.")
        named |= dict.fromkeys(filter(None, (card.id, card.other_side)), card.deck)
    faces = (face for deck in set(named.values()) for face in catalogue.faces(deck))
    return frozenset(face.id for face in faces if face.id not in named)
