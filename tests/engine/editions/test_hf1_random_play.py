"""Random games of the 2010 rules keep the invariants, and cite only that rulebook."""

import pytest
from support import older

from hfplan.engine.assembly import assemble
from hfplan.rulebook.lookup.book import rulebook

KITS = [
    (["met-steamer", "cvd-molding"], ["deimos", "phobos", "hygiea", "oljato", "ceres"]),
    (["hall-effect", "nanobot"], ["leo", "geo", "mars-north-pole", "sol-earth-l2"]),
]
GENERATORS = {
    "set": lambda c: c.pick([c.kit(KITS), f"set wt = {c.number(12)}", "set this_turn = none"]),
    "industrialize": lambda c: [c.kit(KITS[:1]), "prospect", "industrialize"][c.pick([0, 2, 2]) :],
    "jettison": lambda c: f"jettison {c.pick([c.stack_card(), '1 water'])}",
    "retool": lambda c: f"retool to {c.hand_card()}",
    "produce": lambda c: [
        "set hand = pulsed-inductive",
        "retool to pulsed-inductive",
        "set this_turn = none",
        f"produce pulsed-inductive to {c.role()}",
    ][c.pick([0, 3]) :],
    "venture": lambda c: f"venture {c.pick(['pharmacy', 'tourism', 'elevator'])}",
    "ride": lambda c: [f"set ventures = {c.pick(['elevator', 'none'])}", "ride"],
    "finish": lambda c: "finish",
}


@pytest.fixture(scope="module")
def playtest():
    playtest = older.playtest(
        "hf1", GENERATORS, position={"years": 20}, end_of_turn=lambda c: "end"
    )
    for seed, players in enumerate((5, 2, 3)):
        playtest.play_game(seed, players)
    return playtest


def test_every_kind_of_action_is_tried_and_most_are_accepted(playtest):
    verbs = set(assemble("hf1").action_table)
    assert verbs - set(playtest.refused) <= {"end", "set"}
    assert verbs - set(playtest.accepted) <= {"venture", "finish"}


def test_every_rule_cited_is_one_of_this_rulebooks(playtest):
    own = {record.id for record in rulebook("hf1").records()}
    assert len(playtest.rules_cited) > 15
    assert playtest.rules_cited - own == set()
