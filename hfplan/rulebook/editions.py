"""The rulebooks, each as the parameters in which it differs, and the house rules."""

from dataclasses import dataclass

from hfplan.files.names import one_of


@dataclass(frozen=True)
class Edition:
    name: str
    title: str
    board: str


HF4 = Edition("hf4", "High Frontier 4 All", board="hf4")
DIAMONDS = Edition("diamonds", "Space Diamonds", board="hf4")
HF1 = Edition("hf1", "High Frontier (2010), basic game", board="poster")
COLONIZATION = Edition("colonization", "High Frontier Colonization (2014)", board="poster")
EDITIONS = {edition.name: edition for edition in (HF4, DIAMONDS, HF1, COLONIZATION)}

FLYBY_ONCE = "flyby-once"
HOUSE_RULES = {FLYBY_ONCE: "Each flyby gives its bonus only once in a move."}


def find_edition(name: str) -> Edition:
    return EDITIONS[one_of(name, list(EDITIONS), "rulebook called")]


def find_house_rule(name: str) -> str:
    return one_of(name, list(HOUSE_RULES), "house rule called")
