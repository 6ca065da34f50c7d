"""Seeded random games of Space Diamonds and of Starship Builder keep their invariants."""

import random

import pytest
from support.playing import game
from support.random_play import Chance, Playtest, cards_are_conserved, reloads_equal, stacks_add_up

from hfplan.engine.assembly import assemble
from hfplan.engine.modules.chits.actions import sites_with_chits
from hfplan.engine.modules.chits.pieces import KINDS, ChitRace, chits_of
from hfplan.rulebook.lookup.book import rulebook

PLACES = ["deimos", "phobos", "ceres", "minerva", "eros-b3", "eros", "nyx"]


def chit(c):
    return c.pick(map(str, chits_of(c.state, c.state.active)), "ice")


def jump(c):
    """Chance alone would seldom reach a site."""
    if c.state.active in c.state.part(ChitRace).returned or c.maybe("wrongly", 0.1):
        return "set aqua = 1"
    return f"set rocket.at = {c.pick([*PLACES, *sorted(sites_with_chits(c.state))[:9]])}"


def move(c):
    if c.state.active not in c.state.part(ChitRace).returned and c.maybe("homeward", 0.15):
        return ["set rocket.at = cycler", "move to leo"]
    extras = c.maybe(f", roll {c.number(2)}", 0.3) + c.maybe(f" melting {chit(c)}", 0.1)
    return f"move {c.path()}{extras}"


GENERATORS = {
    "set": jump,
    "move": move,
    "discover": lambda c: f"discover {c.pick(KINDS)} {c.number()}",
    "scan": lambda c: f"scan {c.pick(PLACES)}" if c.maybe("now", 0.2) else "discover",
    "refuel": lambda c: "refuel" if c.maybe("now", 0.4) else "discover",
    "spend": lambda c: f"spend {chit(c)}" if c.maybe("now", 0.1) else "spend life 9",
    "achieve": lambda c: f"achieve {c.pick('xyz')} vp {c.number()}",
}


def chits_add_up(state):
    hunt = state.part(ChitRace)
    assert sum(map(len, hunt.chits.values())) <= len(hunt.taken)
    assert hunt.taken <= state.rules.covered_sites(state)
    for name in state.players:
        craft = state.stacks[name, "rocket"]
        assert (len(craft.cards), craft.ballast in (0, 3), craft.wet_mass <= 32) == (1, True, True)
    for name in hunt.returned:
        assert (state.stacks[name, "rocket"].at, len(hunt.chits[name]) >= 4) == ("leo", True)
    if state.active in hunt.returned and not state.rules.is_over(state):
        assert "move rocket" in state.turn.used  # only the turn in which they came home


@pytest.fixture(scope="module")
def playtest():
    test = Playtest(generators=GENERATORS, invariants=[stacks_add_up, chits_add_up])
    test.end_of_turn = lambda c: "end"
    for seed, craft in enumerate(
        [{}, {"rocket": "3x1"}, {"rocket": {"thrusters": "5x3", "dry": 3}}]
    ):
        rng, seats = random.Random(seed), [{"name": f"p{n}", **craft} for n in range(2 + seed)]
        state = game(rules="diamonds", setup=True, player=seats)
        while not state.rules.is_over(state):
            assert state.year < 200
            state = test.play_turn(rng, state)
        reloads_equal(state)
        test.try_line(state, "end")
    return test


def test_every_action_is_both_accepted_and_refused(playtest):
    verbs = set(assemble("diamonds").action_table)
    assert verbs - set(playtest.accepted) == verbs - set(playtest.refused) == set()


def test_every_rule_cited_is_in_this_book(playtest):
    assert len(playtest.rules_cited) > 10
    assert [rule for rule in playtest.rules_cited if not rulebook("diamonds").record(rule)] == []


def test_a_random_draft_conserves_the_cards_and_ends():
    test, rng = Playtest(invariants=[cards_are_conserved]), random.Random(1)
    seats = [{"name": f"p{n}"} for n in range(6)]
    state = game(rules="diamonds", modules="starship-builder", setup=True, player=seats)
    while all(state.decks.values()):
        state = test.try_line(state, "end")
        for _ in range(2):
            state = test.try_line(state, f"take {Chance(rng, state).top_card()}")
        state = test.try_line(state, "end")
    reloads_equal(state)
    assert sum(len(player.hand) for player in state.players.values()) == test.accepted["take"]
    assert test.refused["take"] == test.accepted["take"] >= 12
    assert test.rules_cited == {"iI2a", "iI2b", "iI2c"}
