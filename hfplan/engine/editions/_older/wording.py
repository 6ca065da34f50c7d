"""Puts what a reused action says into the terms of the older games."""

import re
from collections.abc import Callable

# Each topic, which both rulebooks have a record of, and the HF4 rules that it answers to.
# The rules of movement are in `rulebook.citations`.
_TOPICS = {
    "Game.Setup": "C C2 C3 C5 C8",
    "Game.Pieces": "B8 I7f G4a",
    "Game.Turn": "D D1b",
    "Game.Deals": "N N1 N2 N2a N3 N3b N3c Nb N4a",
    "Stack": "E2 E3 E4 E6b G1 G1e",
    "Stack.Rocket": "E5b",
    "Stack.Fuel": "F3 F3a G1b G2a G2b",
    "Stack.Decommission": "G1g",
    "Stack.Colony": "G3",
    "Move": "D1a H1b",
    "Op.Research": "I2 I2a I2b I2c I2e I2g",
    "Op.Market": "I3 I3a I3b",
    "Op.Boost": "I4 I4a",
    "Op.Refuel": "I5 I5a I5b",
    "Op.Prospect": "I6 I6c",
    "Op.Prospect.Raygun": "I6a",
    "Op.Prospect.Buggy": "I6b",
    "Op.Industrialize": "I7",
    "Op.Produce": "I8 I8a I8b N6",
    "Faction.Jump": "G4",
    "End": "M1",
}
TOPIC_OF = {rule: topic for topic, rules in _TOPICS.items() for rule in rules.split()}

_PHRASES = {
    "the Bank holds": "your depot holds",
    "not at the Bank": "not in LEO",
    "FINAO": "Skipping the hazard roll",
    "the Felonious privilege, Anarchy or a Felonious player's leave": "the right to commit one",
    "the Felonious privilege": "the PRC's privilege",
    "Powersat": "beamed power",
    ' Add "lifting" and the place of a claim of yours that has no factory.': "",
    'Add "lifting" and the place of a claim of yours that has no factory.': "",
    "Abandon a factory first.": "",
    "Only a buggy or an ability rolls": "Only a buggy at one site rolls",
    "A missile reaches": "Without a buggy or a raygun, a card reaches",
}
_PHRASE = re.compile("|".join(map(re.escape, _PHRASES)))
_CITATION = re.compile(r"(?<=\()[A-N]\d[a-z](?=\))")


def reword(text: str, cite: Callable[[str], str]) -> str:
    text = _PHRASE.sub(lambda found: _PHRASES[found[0]], text)
    return _CITATION.sub(lambda found: cite(found[0]), text)
