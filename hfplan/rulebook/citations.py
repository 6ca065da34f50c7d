"""Each rulebook's id for the rules that the code cites.

The code cites HF4, or a topic such as "Op.Boost" for what only the older games have. A move's
violations are cited twice, so no id that a rule of movement is given may also be one of HF4's.
"""

LIFTOFF = "liftoff"  # HF4 has one rule for landing and lifting off, and other books have two

# Each of these tables gives a book's own rule, then the HF4 rules that it stands for.
_DIAMONDS = {
    "iBa": "B7",
    "iC1c": "H2 J1b J1c J2e J3 J4a J4d 1B3a 1B4 1B6 1B6a 1B6b",
    "iC3": "D",
    "iD1": "D1",
    "iD1a": "D1a",
    "iD1b": "D1b",
    "iE1b": "B2d",
    "iE1c": "H5c",
    "iE1d": "H4 H4f H6b H7b",
    "iE1e": "H4a H4e",
    "iE1g": "H5 H5e",
    "iE1h": "H4d",
    "iE1i": "H4c",
    "iE1k": "H2b",
    "iE1l": "H4b H6 H6a H6c 1B4b liftoff",
    "iE2": "H3 H3a H3d H3e",
    "iE2a": "H3c J3a",
    "iE2b": "H3b",
    "iE3a": "H8 H8d H8e",
    "iE4a": "H7 H7a H7e",
    "iE6": "F2a F3 F3a F4c",
    "iE6c": "G1f",
    "iE6e": "H5d",
    "iF3": "I5a",
    "iH1c": "M1",
}

_OLDER_MOVES = {
    "Game.Cards": "J1b J1c J2e J3 J4a J4d",
    "Game.Map": "B7 B7h",
    "Game.Turn": "D1 D1a",
    "Move": "H2",
    "Move.Route": "H4 H4a H4b H4d H4e H4f",
    "Move.Thrust": "B2d H3 H3b H3c H3e J3a",
    "Move.Afterburn": "H3a",
    "Move.Burns": "H5 H5c H5d",
    "Move.Pivot": "H4c",
    "Move.Coast": "H2b",
    "Move.Hazard": "H7 H7a H7e",
    "Move.Aerobrake": "H6b H7b",
    "Move.Landing": "H6 H6a",
    "Move.Liftoff": "liftoff",
    "Move.Freighter": "1B3a 1B4 1B4b",
}

_OLDER_TURNS = {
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

_HF1 = _OLDER_MOVES | {
    "Move.Burns": "H5 H5c H5d H5e",
    "Move.Landing": "H6 H6a H6c",
    "Move.Freighter": "1B3a 1B4 1B4b 1B6 1B6a 1B6b",
    "Stack.Fuel": "F2a F3 F3a F4c G1f",
    "Faction.ESA": "H3d",
    "Op.Prospect.Buggy": "H9",
}

_COLONIZATION = _OLDER_MOVES | {
    "Move.Thrust": "B2d H3 H3b H3c H3e J3a F2a F3 F3a",
    "Move.Burns": "H5 H5c H5d F4c",
    "Move.Lander": "H5e",
    "Move.Slingshot": "H8 H8d H8e",
    "Move.Assist": "H6c",
    "Move.Belt": "H10",
    "D1.Dump": "G1f",
    "M4.Flare": "K2d",
    "P6": "1B6 1B6a 1B6b",
    "Faction": "H3d",
    "H6.Buggy": "H9",
}


# The number that the Colonization aid prints for each topic.
_NUMBERS = {
    **dict.fromkeys(("Stack", "Stack.Rocket"), "D1.Transfer"),
    **dict.fromkeys(("Venture", "Venture.Elevator"), "I2"),
    **dict.fromkeys(("Event", "D2a"), "M4"),
    "Stack.Fuel": "D1.Refuel",
    "Stack.Decommission": "D1.Decommission",
    "Stack.Colony": "Z.Colony",
    "Op.Income": "H1",
    "Op.Research": "H2",
    "Op.Market": "H3",
    "Op.Boost": "H4",
    "Op.Refuel": "H5",
    "Op.Prospect": "H6",
    "Op.Prospect.Buggy": "H6.Buggy",
    "Op.Prospect.Raygun": "H6.Raygun",
    "Op.Industrialize": "H7",
    "Op.Produce": "H8",
    "Op.Swap": "N1",
    "Op.Promote": "N2",
    "Op.Suffrage": "N3",
    "Op.Recruit": "N4",
    "Op.Poach": "N5",
    "Op.Activism": "N6",
    "Op.Antitrust": "N7",
    "Score.Glory": "I1",
    "End": "J1",
    "Score": "J2",
    "Score.Track": "J2.Track",
    "Score.Endgame": "U",
    "End.Futures": "U2",
    "End.Election": "U6",
    "Mobile": "P6",
    "1B6d": "P6",
    "Bernal": "Q4",
    "Limit": "R4",
}


def _by_hf4_rule(*tables: dict[str, str]) -> dict[str, str]:
    return {hf4: own for table in tables for own, rules in table.items() for hf4 in rules.split()}


HF4 = {LIFTOFF: "H6a"}
DIAMONDS = _by_hf4_rule(_DIAMONDS)
HF1 = _by_hf4_rule(_HF1, _OLDER_TURNS)
COLONIZATION = _NUMBERS | {
    hf4: _NUMBERS.get(own, own) for hf4, own in _by_hf4_rule(_COLONIZATION, _OLDER_TURNS).items()
}
