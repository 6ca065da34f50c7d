"""Random games of Colonization keep the invariants, and cite only that rulebook."""

import pytest
from support import older

from hfplan.engine.assembly import assemble
from hfplan.engine.editions.colonization.government import GOVERNMENTS
from hfplan.rulebook.lookup.book import rulebook

KITS = [
    (["met-steamer", "cvd-molding", "dusty-plasma-mhd"], ["deimos", "phobos", "toro", "pluto"]),
    (["pulsed-plasmoid", "smart-pets", "heavy-water-survivalists"], ["leo", "geo", "pluto"]),
]
SCENES = [
    "set bernal.cards = space-elevator-lab, flywheel-compulsator; bernal.at = mars-b3",
    "set freighter.cards = fission-gcr, hall-effect; freighter.at = deimos",
    "set this_turn = none",
]


def _ballot(c):
    return f"to {c.pick(GOVERNMENTS)}, bid {c.player()} {c.number(2)}"


def _end_of_turn(c):
    if c.state.active != c.state.order[-1] or not c.state.year % 2:
        return "end"
    die = c.die()
    election = die > 4 and c.state.season == "blue"
    return f"event {die} {_ballot(c) if election else f'flare {c.die()}'}"


GENERATORS = {
    "set": lambda c: c.pick([c.kit(KITS), f"set wt = {c.number(14)}", *SCENES]),
    "move": lambda c: c.pick(
        [f"move {craft} {c.path(craft)}" for craft in ("rocket", "freighter", "bernal")]
        + [f"move mobile-factory from {c.own_site()} to mars-b3"]
    ),
    "boost": lambda c: (
        f"boost {c.hand_card()}{c.maybe(' to bernal', 0.2)}{c.maybe(', ersatz', 0.2)}"
    ),
    "industrialize": lambda c: [
        *(c.kit(KITS[:1]), "prospect", "set this_turn = none"),
        f"industrialize{c.maybe(' mobile', 0.2)}",
    ][c.pick([0, 3, 3]) :],
    "recruit": lambda c: f"recruit {c.card(c.state.rules.catalogue.deck('colonist'))}",
    "poach": lambda c: "poach smart-pets",
    "activism": lambda c: f"activism {_ballot(c)}",
    "antitrust": lambda c: f"antitrust {c.card(c.state.players[c.player()].hand)}",
    "print": lambda c: f"print {c.hand_card()} for hall-effect",
    "promote": lambda c: f"promote {c.stack_card()}",
    "suffrage": lambda c: f"suffrage roll {c.die()}",
    "seize": lambda c: f"seize {c.site()}",
    "liquidate": lambda c: "liquidate",
    "withdraw": lambda c: f"withdraw {c.own_site()}",
    "venture": lambda c: f"venture {c.pick(c.state.rules.ventures)}",
    "ride": lambda c: [f"set ventures = {c.pick(['elevator', 'tourism'])}", "ride"],
    "war": lambda c: "war",
    "future": lambda c: f"future {c.pick(['failed', '10'])}",
    "footfall": lambda c: "footfall",
    "election": lambda c: f"election {_ballot(c)}",
}


@pytest.fixture(scope="module")
def playtest():
    playtest = older.playtest("colonization", GENERATORS, end_of_turn=_end_of_turn)
    for seed, players in enumerate((5, 2, 3)):
        playtest.position |= {"years": 14, "endgame": players == 3}
        playtest.play_game(seed, players)
    return playtest


def test_every_kind_of_action_is_tried_and_most_are_accepted(playtest):
    verbs = set(assemble("colonization").action_table)
    assert verbs - set(playtest.accepted | playtest.refused) == set()
    assert len(playtest.accepted) > len(verbs) * 2 / 3


def test_every_rule_cited_is_one_of_this_rulebooks(playtest):
    own = {record.id for record in rulebook("colonization").records()}
    assert len(playtest.rules_cited) > 25
    assert playtest.rules_cited - own == set()
