"""Each rulebook's own rule, and the HF4 rules of movement that it answers to.

The code cites HF4. No rule on the left may also stand on the right, so citing twice does no harm.
"""

LIFTOFF = "liftoff"  # HF4 has one rule for landing and lifting off, and other books have two

DIAMONDS = {
    "iBa": "B7",
    "iC1c": "H2 J1b J1c J2e J3 J4a J4d 1B3a 1B4 1B6 1B6a 1B6b",
    "iD1": "D1",
    "iD1a": "D1a",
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
}

_OLDER = {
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

HF1 = _OLDER | {
    "Move.Burns": "H5 H5c H5d H5e",
    "Move.Landing": "H6 H6a H6c",
    "Move.Freighter": "1B3a 1B4 1B4b 1B6 1B6a 1B6b",
    "Stack.Fuel": "F2a F3 F3a F4c G1f",
    "Faction.ESA": "H3d",
    "Op.Prospect.Buggy": "H9",
}

COLONIZATION = _OLDER | {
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


def from_hf4(answers: dict[str, str]) -> dict[str, str]:
    return {hf4: own for own, rules in answers.items() for hf4 in rules.split()}
