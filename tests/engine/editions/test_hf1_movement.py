"""Moves of the 2010 game as a turn sees them, and the FAQ's questions on movement."""

import pytest
from support.older import ABOVE_DEIMOS, cited
from support.playing import game, held, ids, notes, outcome, play, stack


def flying(at, *cards, crew="NASA", wt=0, **keys):
    return game(rules="hf1", crew=crew, wt=wt, rocket=stack(at, *cards, **keys))


def steps_spent(state, line):
    return held(state).fuel_steps - held(play(state, line)).fuel_steps


def scout(at, triangle, *cards, **more):
    """Wet mass 8 is +0, with 7 steps down to dry mass 5."""
    return flying(at, *cards, thrusters=[triangle], dry=5, wet=8, **more)


def aerobrake_to_mars():
    board = game(rules="hf1").board
    links = board.neighbours["mars-hellas-basin-buried-glaciers"]
    parachute = next(space for space, link in links.items() if link.one_way)
    while board[parachute].hazard != "aerobrake":
        links = board.neighbours[parachute].items()
        parachute = next(s for s, link in links if link.one_way and link.leads_from(s))
    start = next(s for s, link in board.neighbours[parachute].items() if link.leads_from(s))
    return start, f"move via {parachute} to hellas"


@pytest.mark.parametrize(("triangle", "steps"), [("2x1", 0), ("1x1", 1)])
def test_faq_landing_without_the_thrust_costs_the_size_in_fuel(triangle, steps):
    assert steps_spent(scout(ABOVE_DEIMOS, triangle), "move to deimos") == steps


def test_lander_fuel_is_a_step_for_each_point_of_size_down_and_up():
    assert steps_spent(scout("gefion family barycenter", "6x0"), "move to ceres") == 6
    assert steps_spent(scout("ceres", "6x0"), "move to gefion family barycenter") == 6
    assert steps_spent(scout("ceres", "7x0"), "move to gefion family barycenter") == 0
    empty = flying("ceres", thrusters=["3x0"], dry=5)
    assert cited(empty, "move to gefion family barycenter") == ["Move.Burns"]


def test_faq_any_rocket_aerobrakes_at_a_risk_and_a_sail_is_lost_even_for_4_wt():
    start, line = aerobrake_to_mars()
    assert outcome(scout(start, "3x0"), line).odds < 1
    assert held(play(scout(start, "3x0", "Dumbo"), f"{line} with 3x0, roll 1")) is None
    paid = play(scout(start, "3x0", "Photon Kite Sail", wt=8), f"{line} with 3x0, finao")
    assert (ids(paid.player.hand), held(paid).at[:11]) == (["photon-kite-sail"], "mars-hellas")
    assert paid.aqua("you") == 0  # the signpost shows a parachute and a skull
    assert cited(scout(start, "3x0", wt=3), f"{line}, finao") == ["Move.Hazard"]


def test_modified_thrust_must_be_1_which_esas_beam_can_make_it():
    assert "Move.Thrust" in cited(scout("geo", "0x0"), "move to sol-earth l2")
    assert cited(scout("geo", "0x0", crew="ESA"), "move to sol-earth l2") == []


def test_modified_thrust_adds_mass_zone_beam_and_one_afterburn():
    state = flying(ABOVE_DEIMOS, thrusters=["5x1,solar,afterburn=2"], dry=9, wet=14, crew="ESA")
    # 5, -1 for a transport, -1 in the Mars zone and +1 from ESA.
    assert "thrust 4, 0 burns, 0 fuel steps" in notes(outcome(state, "move to deimos"), "did")
    hot = outcome(state, "move to deimos, afterburn")
    assert "thrust 5, 0 burns, 2 fuel steps" in notes(hot, "did")


def test_esa_lends_its_beam():
    state = game(rules="hf1", rocket=stack("geo", thrusters="0x0", dry=5), player=[{"crew": "ESA"}])
    assert "Move.Thrust" in cited(state, "move to sol-earth l2")
    assert cited(state, "consent player2 to push", "move to sol-earth l2") == []


def test_a_1_at_a_skull_sends_the_rockets_cards_and_crew_back_to_the_hand():
    board = game(rules="hf1").board
    skull = next(space for space in board.neighbours["eros"] if board[space].hazard == "crash")
    beyond = next(space for space in board.neighbours[skull] if space != "eros")
    state = flying(beyond, "Dumbo", "NASA", wt=4, tanks=6)
    crashed = play(state, "move to eros, roll 1")
    assert (held(crashed), ids(crashed.player.hand), crashed.aqua("you")) == (None, ["dumbo"], 4)
    assert cited(crashed, "boost nasa") == []
    assert held(play(state, "move to eros, roll 2")).at == "eros"
    assert play(state, "move to eros, finao").aqua("you") == 0


def test_belts_are_ignored():
    assert outcome(flying("leo", "Hall Effect", tanks=4), "move to geo").odds == 1


def test_a_freighter_makes_one_burn_and_lands_only_at_its_owners_factory():
    def freighter(at, **position):
        return game(rules="hf1", freighter=stack(at, "Nanobot"), **position)

    assert cited(freighter("leo"), "move freighter to heo") == []
    assert cited(freighter("leo"), "move freighter to geo") == ["Move.Freighter"]
    assert cited(freighter(ABOVE_DEIMOS), "move freighter to deimos") == ["Move.Freighter"]
    home = freighter("gefion family barycenter", factories="ceres")
    assert held(play(home, "move freighter to ceres"), "freighter").at == "ceres"


def test_the_rocket_and_the_freighter_both_move_in_a_turn():
    position = {"freighter": "Nanobot", "rocket": stack("leo", "Hall Effect", tanks=2)}
    assert cited(game(rules="hf1", **position), "move to heo", "move freighter to heo") == []
