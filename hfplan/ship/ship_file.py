"""The ship file: the ship options, kept for next time."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from hfplan.files.documents import ONE_OR_MORE, Table
from hfplan.ship.card_file import Whole

VERSION = 1
MAX_ITEMS = 500

Texts = Annotated[tuple[str, ...], ONE_OR_MORE, Field(max_length=MAX_ITEMS)]


class ShipFile(Table):
    name: Annotated[str, Field(max_length=80)] | None = None
    cards: Texts = ()
    thrusters: Texts = ()
    dry: Whole | None = None
    cargo: Whole | None = None
    wet: Annotated[str, BeforeValidator(str)] | None = None
    tanks: Whole | None = None
    grade: str | None = None
    craft: str | None = Field(None, alias="as")
    isofuel: Whole | None = None
    glitched: bool = False
    powersat: bool = False
    factories: Texts = ()
    colonies: Texts = ()
    claims: Texts = ()
    abilities: Texts = ()
    anarchy: bool = False
    card_files: Texts = ()
    box: str | None = None
    rules: str | None = None
    house: Texts = ()
