"""The chits and missions of Space Diamonds in a game of HF4."""

import random

from support.playing import game, held, play, refusal, stack
from support.random_play import GENERATORS, Playtest

from hfplan.engine.modules.chits.pieces import chits_of
from hfplan.engine.standings import standings

FOUR = ["gem 3", "ice 1", "life 2", "isofuel 4"]


def hf4(at="leo", **keys):
    return game(modules="chits", rocket={"at": at, "thrusters": "1x1", "dry": 4, "wet": 6}, **keys)


def test_a_discovery_is_the_turns_operation_and_adds_to_the_score():
    state = hf4("ceres", mission={"name": "Dwarf", "vp": 4, "discover": "ceres"})
    after = play(state, "discover gem 3")
    assert standings(after)[0].total == standings(state)[0].total + 3 + 4
    assert refusal(after, "income") == ["D1b"]


def test_an_outpost_is_no_spacecraft():
    assert refusal(hf4(outpost=stack("ceres", "dumbo")), "discover") == ["iF1"]


def test_ice_and_isofuel_serve_an_hf4_rocket():
    state = hf4(chits=FOUR)
    assert held(play(state, "spend ice")).wet == 7
    assert refusal(state, "move to geo") == ["H5c"]
    assert held(play(state, "spend isofuel", "move to geo")).wet == 6


def test_leo_stays_open_and_a_crash_costs_no_chit():
    assert refusal(hf4("cycler"), "move to leo", "end", "move to cycler") == []
    crashed = play(hf4("eros-b3", chits=FOUR), "move to eros-s1, roll 1")
    assert (held(crashed), len(chits_of(crashed, "you"))) == (None, 4)


def test_a_parade_takes_four_chits_and_a_spacecraft_in_leo():
    assert refusal(hf4(chits=FOUR[:3]), "parade") == ["iH1"]
    assert refusal(hf4("geo", chits=FOUR), "parade") == ["iH1"]
    assert refusal(hf4(chits=FOUR), "parade", "income") == ["iH1a"]


def test_a_parade_leaves_three_turns_and_the_events_go_on():
    seats = [{"name": "ann"}, {"name": "bob", "chits": FOUR, "rocket": "3x1"}]
    state, turns = play(game(modules="chits", player=seats), "end", "parade", "end"), 0
    while not state.rules.is_over(state):
        turns += state.active == "ann"
        state = play(state, "event 1" if state.year % 2 else "end")
    assert (turns, state.year) == (3, 4)
    assert "first back in LEO" in [line.label for line in standings(state)[0].lines]


def test_random_play_keeps_the_core_games_invariants():
    more = {
        "discover": lambda c: ["set this_turn = none", f"discover {c.pick(FOUR)}"],
        "scan": lambda c: f"scan {c.site()}",
        "spend": lambda c: [f"set chits = {FOUR[3]}", f"spend {c.pick(FOUR[2:])}"],
        "achieve": lambda c: f"achieve {c.pick('xyz')} vp 2",
    }
    test, rng = Playtest(generators=GENERATORS | more), random.Random(3)
    state = game(modules="chits", setup=True, player=[{"crew": "nasa"}, {"crew": "esa"}])
    for _ in range(60):
        state = test.play_turn(rng, state)
    assert set(more) - set(test.accepted) == set(more) - set(test.refused) == set()
