"""Whole games of random play keep the invariants, and reach every kind of action."""

import pytest
from support.random_play import core_playtest

from hfplan.engine.assembly import assemble
from hfplan.rulebook.lookup.book import rulebook


@pytest.fixture(scope="module")
def playtest():
    return core_playtest()


def test_every_kind_of_action_is_both_accepted_and_refused(playtest):
    print(playtest.report())
    verbs = set(assemble().action_table)
    assert verbs - set(playtest.accepted) == set()
    assert verbs - set(playtest.refused) == set()


def test_every_rule_cited_can_be_looked_up(playtest):
    assert len(playtest.rules_cited) > 40
    assert [rule for rule in playtest.rules_cited if not rulebook("hf4").record(rule)] == []
