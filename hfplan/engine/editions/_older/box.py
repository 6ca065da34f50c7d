"""The figures that are not known: stand-ins, and a player's own from the box."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from hfplan.files.documents import ANY_CASE, ONE_OR_MORE, Table, parse_document, read_document
from hfplan.files.errors import InputError
from hfplan.files.names import one_of
from hfplan.ship.bare import parse_thruster
from hfplan.ship.card import Platform
from hfplan.ship.card_file import Figure
from hfplan.ship.catalogue import Catalogue

VERSION = 1
FACTIONS = {"nasa": "NASA", "esa": "ESA", "prc": "PRC", "un": "UN", "shimizu": "Shimizu"}

Speciality = Literal["finance", "engineering", "science"]


def _a_triangle(text: str) -> str:
    parse_thruster(text)
    return text


def _a_faction(text: str) -> str:
    return one_of(text, list(FACTIONS), "faction called")


class CrewTable(Table):
    mass: Figure
    isru: Figure
    rad: Figure | None = None
    triangle: Annotated[str, AfterValidator(_a_triangle)] | None = None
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
    loyal_to: Annotated[str, AfterValidator(_a_faction)] | None = None


class BoxFile(Table):
    exploitation: Annotated[tuple[Figure, ...], Field(min_length=1, max_length=20)] = ()
    un_taxes: Figure = 0
    hand_limit: Figure = 0
    starting_wt: Figure = 0
    crew: CrewsTable = Field(default_factory=CrewsTable)
    # Colonization only.
    cubes: Figure | None = None
    disks: Figure | None = None
    supports: bool = True
    freighter_cards: bool = True
    colonist: Annotated[tuple[ColonistTable, ...], ONE_OR_MORE] = ()


@cache
def _stand_ins() -> BoxFile:
    text = (files(__package__) / "stand_ins.toml").read_text(encoding="utf-8")
    return parse_document(text, BoxFile, VERSION, "the stand-ins").content


@dataclass(frozen=True)
class Box:
    own: BoxFile

    @property
    def figures(self) -> BoxFile:
        given = {key: getattr(self.own, key) for key in self.own.model_fields_set}
        return _stand_ins().model_copy(update=given)

    def stands_in(self, key: str) -> bool:
        return key not in self.own.model_fields_set

    def crew(self, faction: str) -> CrewTable:
        table: CrewTable = getattr(self.own.crew, faction) or getattr(_stand_ins().crew, faction)
        return table


def read_box(path: Path, catalogue: Catalogue) -> Box:
    """Its colonists are given their cards' ids as names."""
    document = read_document(path, BoxFile, VERSION)
    if not document.content.model_fields_set:
        raise InputError("holds no figures", file=path, mend="Add a line like hand_limit = 3.")
    colonists = []
    for index, table in enumerate(document.content.colonist):
        with document.at("colonist", index, "name"):
            colonists.append(table.model_copy(update={"name": catalogue.find(table.name).id}))
    return Box(document.content.model_copy(update={"colonist": tuple(colonists)}))
