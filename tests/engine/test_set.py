"""`set` with + and -, and what it says of removals."""

import pytest

from hfplan.engine.action import parse_action
from hfplan.engine.plan.read import parse_plan
from hfplan.engine.step import attempt
from hfplan.files.errors import InputError

START = parse_plan("""
aqua = 5
hand = ["dumbo", "cascade photovoltaic"]
claims = ["vesta"]
colonies = ["ceres"]
rocket = {at = "geo", cards = ["hall effect", "nasa"], tanks = 4}
outpost = {at = "lmo", cards = ["met steamer"], water = 2}
""").start


def after(line):
    action = parse_action(f"set {line}", START)
    assert parse_action(str(action), START) == action
    return attempt(START, action)


@pytest.mark.parametrize(
    ("signed", "whole"),
    [
        *((f"aqua{more}", "aqua 7") for more in (" +2", " + 2", "+2", " += 2", " = +2")),
        *((f"aqua{less}", "aqua 3") for less in (" -2", " - 2", "-2", " -= 2")),
        ("heroism +1; year +2", "heroism 1; year 3"),
        ("aqua 1; aqua +2", "aqua 3"),
        ("hand + cvd", "hand dumbo, cascade photovoltaic, cvd"),
        ("hand - cascade", "hand dumbo"),
        ("hand +cvd, mass driver -dumbo", "hand cascade photovoltaic, cvd, mass driver"),
        ("claims + deimos", "claims vesta, deimos"),
        ("colonies - ceres", "colonies none; factories ceres"),
        ("rocket.tanks +2", "rocket.tanks 6"),
        ("rocket.wet -1", "rocket.tanks 3"),
        ("rocket + dumbo", "rocket.cards hall effect, nasa, dumbo; rocket.tanks 4"),
        ("rocket - hall", "rocket.cards nasa; rocket.tanks 4"),
        ("rocket.dry +2", "rocket.dry 5; rocket.tanks 4"),
        ("outpost 1 + cvd", "outpost 1.cards = met steamer, cvd"),
        ("outpost 1.water -1", "outpost 1.water = 1"),
    ],
)
def test_a_sign_adds_or_removes(signed, whole):
    assert after(signed).state == after(whole).state != START


def test_a_hyphen_in_a_name_is_no_sign():
    assert after("rocket.at sol-earth-l2").state.stacks["you", "rocket"].at == "sol-earth-l2"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("aqua -6", "aqua is 5, so 6 cannot be removed"),
        ("hand - cvd", "not in hand. It holds Dumbo, Cascade Photovoltaic"),
        ("hand + dumbo", "twice"),
        ("rocket.at + leo", "no list"),
        ("aqua +", "something to add"),
        ("rocket.tanks -5", "less than dry mass"),
    ],
)
def test_what_cannot_be_added_or_removed_is_refused(line, words):
    with pytest.raises(InputError, match=words):
        after(line)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("aqua 9; factories + vesta; year 4; rocket.at leo", ""),
        ("aqua 2", "aqua: 3, leaving 2."),
        ("hand cvd", "hand: Dumbo, Cascade Photovoltaic."),
        ("claims deimos", "claims: Vesta."),
        ("colonies - ceres", "colonies: Ceres."),
        ("outpost 1 = none", "outpost 1: MET Steamer. outpost 1 water: 2, leaving 0."),
        ("rocket.tanks 3", "rocket: 2 fuel steps."),  # 7, 6 1/2, 6
    ],
)
def test_a_set_says_what_it_removes(line, said):
    assert " ".join(note.text.removeprefix("Removed from ") for note in after(line).notes) == said
