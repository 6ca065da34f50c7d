"""Colonization: cargo jettisoned in the middle of a move (D1). Masses are read off the strip."""

import random
from fractions import Fraction

import pytest
from support.older import cited, colonization
from support.playing import held, ids, notes, outcome, play, stack

from hfplan.engine.action import parse_action
from hfplan.files.errors import InputError

# LEO to GEO is a burn at HEO, a belt, and a burn at GEO.


def carrying(triangle, *cards, **keys):
    return colonization(rocket=stack("leo", *cards, thrusters=triangle, **keys))


def test_dry_mass_is_adjusted_on_the_spot_and_net_thrust_stays():
    state = carrying("3x2", "CVD Molding", dry=9, wet=13)  # a transport, and a card of mass 3
    result = outcome(state, "move to geo dropping cvd molding at heo")
    # Two steps from 13 to 11, three mass to 8, and two steps to 7.
    assert (held(result.state).dry, held(result.state).wet) == (6, 7)
    outpost = held(result.state, "outpost 1")
    assert (outpost.at, ids(outpost.cards)) == ("cycler", ["cvd-molding"])
    assert "net thrust 2, 2 burns, 4 fuel steps" in notes(result, "did")


def test_a_tank_goes_further_after_the_drop_but_not_before_it():
    state = carrying("4x2", dry=12, water=6, wet=15)  # three steps
    assert cited(state, "move to geo") == ["Move.Burns"]
    after = play(state, "move to geo dropping 6 water at heo")
    assert (held(after).wet_mass, held(after, "outpost 1").water) == (6, 6)
    short = carrying("4x2", dry=12, water=9, wet=13)
    assert cited(short, "move to geo dropping 9 water at heo") == ["Move.Burns"]


def test_a_part_used_step_still_serves_the_burns_after_the_drop():
    state = carrying("4x1/2", dry=12, water=1, wet=15)
    assert held(play(state, "move to geo dropping 1 water at heo")).wet == 15 - 1 - 1


def test_dropped_cargo_is_spared_the_later_rolls_and_not_the_earlier():
    state = carrying("3x0", "Cascade Photovoltaic", "Dumbo", dry=5)  # rad-hardness 1
    assert outcome(state, "move to geo with 3x0").odds == Fraction(4, 6)
    assert outcome(state, "move to geo with 3x0 dropping cascade photovoltaic at heo").odds == 1
    line = "move via heo, geo to sol-earth l2 with 3x0 dropping cascade photovoltaic at geo"
    after = play(state, f"{line}, roll 6")
    assert (ids(after.player.hand), held(after, "outpost 1")) == (["cascade-photovoltaic"], None)


def test_without_its_thruster_the_rocket_only_coasts():
    state = colonization(rocket=stack("leo", "Re Solar Moth", "UN", tanks=8))
    assert cited(state, "move to geo dropping re solar moth at heo") == ["Move.Coast"]
    assert cited(state, "move via heo, geo to sol-earth l2 dropping re solar moth at geo") == []


def test_several_parcels_and_places_and_the_line_reads_back():
    state = carrying("3x0", "CVD Molding", "Nanobot", water=2)
    line = "move to sol-earth l2 with 3x0 dropping cvd molding and 1 water at heo, nanobot at geo"
    after, action = play(state, line), parse_action(line, state)
    left = [(s.at, ids(s.cards), s.water) for s in after.stacks.values() if s.role == "outpost"]
    assert (left, held(after).water) == (
        [("cycler", ["cvd-molding"], 1), ("geo", ["nanobot"], 0)],
        1,
    )
    assert parse_action(str(action), state) == action


def test_a_freighter_drops_cargo_and_keeps_its_card():
    state = colonization(freighter=stack("geo", "Poodle Steam", "Nanobot"))
    line = "move freighter to sol-mars l5 dropping {} at sol-earth l2"
    assert held(play(state, line.format("nanobot")), "outpost 1").at == "sol-earth-l2"
    assert cited(state, line.format("poodle steam")) == ["D1.Jettison"]


@pytest.mark.parametrize(
    "line",
    [
        "move to geo dropping nanobot at geo",
        "move via heo to geo dropping nanobot at deimos",
        "move to geo dropping dumbo at heo",
        "move to geo dropping 1 water at heo",
        "move to geo dropping nanobot, 3x0 at heo",
    ],
)
def test_only_cargo_aboard_is_dropped_and_only_on_the_way(line):
    assert cited(carrying("3x0", "Nanobot"), line) == ["D1.Jettison"]


@pytest.mark.parametrize("goods", ["nanobot", "all at heo", "2 steps at heo"])
def test_a_drop_that_makes_no_sense_is_explained(goods):
    with pytest.raises(InputError, match="Write it like"):
        play(carrying("3x0", "Nanobot"), f"move to geo dropping {goods}")


def test_the_fuel_is_that_of_stopping_to_drop_and_going_on():
    rng = random.Random(9)
    for _ in range(60):
        water = rng.randint(1, 8)
        dry = rng.randint(water + 1, 22)
        state = carrying(f"9x{rng.randint(0, 3)}", dry=dry, water=water, wet=rng.randint(dry, 32))
        whole = outcome(state, f"move to geo dropping {water} water at heo")
        parted = outcome(state, "move to heo")
        if not parted.violations:
            parted = outcome(parted.state, f"drop {water} water", "end", "move to geo")
        assert bool(whole.violations) == bool(parted.violations)
        assert whole.violations or whole.state.stacks == parted.state.stacks
