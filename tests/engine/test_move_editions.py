"""Moves under Space Diamonds, the 2010 game and Colonization."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest
from support.flying import (
    RED,
    YELLOW,
    attempt,
    flown,
    freighter,
    having,
    refused,
    roll_kinds,
    row,
    scout,
    ship,
)

from hfplan.board.model import Board
from hfplan.rulebook.editions import COLONIZATION, DIAMONDS, EDITIONS, HF1, LANDER_BURNS
from hfplan.rulebook.lookup.book import rulebook
from hfplan.ship.abilities import Effect
from hfplan.ship.edition_cards import FREIGHTER_CUBE, SAIL
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Factory, Situation

SD, OLD, COL = ({"situation": Situation(edition=each)} for each in (DIAMONDS, HF1, COLONIZATION))
CUBE = Ship((FREIGHTER_CUBE,), 0, Fraction(1), craft="freighter")
SAILER = Ship((SAIL,), 0, Fraction(1))


def marked(text, **marks):
    """A `row` with these fields set on the spaces named."""
    board = row(text)
    return Board("test", (replace(s, **marks.get(s.id, {})) for s in board), board.links)


def with_factory(edition, site, *effects, **factory):
    return {"situation": having(*effects, edition=edition, factories={site: Factory(**factory)})}


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=list(EDITIONS))
def test_every_citation_has_a_record_and_citing_a_move_twice_does_no_harm(edition):
    own = set(edition.citations.values())
    assert own <= {record.id for record in rulebook(edition.family).records()}
    of_moves = {edition.cite(r) for r in edition.citations if re.match("[BFHJ]|1B|G1f|liftoff", r)}
    assert {edition.cite(rule) for rule in of_moves} == of_moves


class TestSpaceDiamonds:
    def test_ie2a_a_sail_has_its_zone_and_no_weight_class(self):
        assert flown("mars: lagrange - burn", SAILER, **SD).net_thrust.total == 1

    def test_ie2b_weight_classes(self):
        rocket = ship("4x2", dry=3, wet=8)
        later = (rocket, rocket.spend(9), replace(rocket, wet=Fraction(20)))
        thrusts = [flown("lagrange - burn", each, **SD).net_thrust.total for each in later]
        assert thrusts == [4, 5, 2]

    def test_ie6d_a_burn_and_two_pivots(self):
        board = "lagrange - burn - corner - corner - lagrange"
        flight = flown(board, ship("5x3", dry=2, wet=8), **SD)
        assert (flight.paid_burns, flight.fuel_steps) == (5, 15)
        assert flight.after.wet == Fraction(17, 6)

    def test_ie6e_two_steps_are_no_fuel_for_a_5x3(self):
        empty = ship("5x3", dry=7, wet=8)
        flight = flown("lagrange - burn", empty, **SD)
        assert flight.emergency_sail and flight.fuel_steps == 0
        assert refused("lagrange - lagrange - lagrange", empty, **SD) == ["iE5"]

    def test_a_rocket_that_runs_dry_coasts_on_in_that_move(self):
        flown("lagrange - burn - lagrange - site 9C", ship("4x2", dry=7, wet=8), **SD)

    def test_a_becalmed_sail_coasts_or_moves_one_space(self):
        assert flown("ceres: lagrange - burn", SAILER, **SD).emergency_sail
        assert not flown("ceres: lagrange - lagrange - site 1C", SAILER, **SD).emergency_sail
        assert refused("ceres: lagrange - burn - lagrange", SAILER, **SD) == ["iE1c"]

    def test_a_half_burn_is_whole_and_may_be_stopped_on(self):
        board = marked("lagrange - burn", b={"lander": "half"})
        assert flown(board, scout("4x2"), **SD).fuel_steps == 2

    def test_no_size_test(self):
        assert flown("site 10C - lagrange - site 10C", scout("3x1"), **SD).fuel_steps == 0

    def test_no_dashed_path(self):
        assert refused("lagrange > site 1C", scout("3x1"), **SD) == ["iE1d"]

    def test_no_belts_or_seasons(self):
        board = marked("lagrange - belt - site 1C", c={"season": "red"})
        assert not flown(board, scout("3x1"), **SD).rolls

    def test_a_failed_hazard_roll_only_ends_the_move(self):
        board = marked("lagrange - burn - burn", b={"hazard": "crash"})
        flight = flown(board, scout("3x1"), dice=(1,), **SD)
        assert (flight.end, flight.fuel_steps, flight.lost) == ("b", 1, ())
        assert flight.halted and not flight.wrecked
        assert refused(board, scout("3x1"), dice=("finao",), **SD) == ["iE4a"]

    def test_isofuel_gives_two_bonus_burns(self):
        board, rocket = "lagrange" + " - burn" * 5, scout("3x1", isofuel=2)
        flight = flown(board, rocket, isofuel=1, **SD)
        assert (flight.fuel_steps, flight.after.isofuel) == (3, 1)
        assert refused(board, rocket, **SD) == ["iE1c"]
        assert refused(board, rocket, isofuel=3, **SD) == ["iE3b"]


class TestThe2010Game:
    def test_modified_thrust_under_1_cannot_even_coast(self):
        heavy = ship("1x1,afterburn=1", dry=9, wet=12)
        assert refused("lagrange - lagrange", heavy, **OLD) == ["Move.Thrust"]
        flown("lagrange - lagrange", heavy, afterburn=True, **OLD)

    def test_a_burn_costs_the_consumption_and_a_pivot_two_burns(self):
        flight = flown("lagrange - burn - corner - lagrange", scout("3x2"), **OLD)
        assert (flight.paid_burns, flight.fuel_steps) == (3, 6)
        assert refused("lagrange - burn - corner - burn", scout("3x1"), **OLD) == ["Move.Burns"]

    def test_with_no_fuel_a_rocket_coasts_but_neither_burns_nor_pivots(self):
        empty = ship("3x1", dry=5, wet=5)
        flown("lagrange - lagrange - site 1C", empty, **OLD)
        for board in ("lagrange - burn", "lagrange - corner - lagrange"):
            assert refused(board, empty, **OLD) == ["Move.Burns"]

    def test_the_beam_pushes_any_rocket_and_no_freighter(self):
        esa = {"situation": having(Effect.POWERSAT, edition=HF1)}
        assert flown("lagrange - burn", scout("3x1"), **esa).net_thrust.total == 4
        assert flown("lagrange - burn", CUBE, **esa).net_thrust.total == 1

    @pytest.mark.parametrize(("size", "steps"), [(2, 0), (3, 3), (10, 10)])
    def test_lander_fuel_is_the_size_unless_thrust_exceeds_it(self, size, steps):
        for board in (f"lagrange - site {size}C", f"site {size}C - lagrange"):
            assert flown(board, scout("3x1"), **OLD).fuel_steps == steps

    def test_lander_fuel_must_be_aboard(self):
        (short,) = attempt("lagrange - site 3C", ship("3x1", dry=7, wet=8), **OLD)
        assert short.rule == "Move.Burns" and "3 of lander fuel" in short.message

    def test_an_aerobrake_needs_no_lander_fuel_and_burns_sails(self):
        board = marked("lagrange > lagrange > site 10C", b={"hazard": "aerobrake"})
        flight = flown(board, scout("3x1", "2x0,sail"), dice=("finao",), thruster="3x1", **OLD)
        assert (flight.fuel_steps, flight.aqua_paid, len(flight.lost)) == (0, 4, 1)

    def test_lander_burns_are_free_but_for_their_skulls_or_a_house_rule(self):
        board = marked("lagrange - burn - site 1C", b={"lander": "full", "hazard": "crash"})
        flight = flown(board, scout("3x2"), **OLD)
        assert (flight.fuel_steps, roll_kinds(flight)) == (0, ["crash"])
        house = Situation(edition=HF1, house=frozenset([LANDER_BURNS]))
        assert flown(board, scout("3x2"), situation=house).fuel_steps == 2

    def test_no_flybys_belts_or_far_sites(self):
        flight = flown(marked("belt - belt - lagrange - burn", c={"flyby": 2}), scout("3x1"), **OLD)
        assert (flight.fuel_steps, flight.rolls) == (1, ())
        assert refused("saturn: lagrange - site 1C", scout("3x1"), **OLD) == ["Game.Map"]

    def test_a_freighter_lands_only_at_a_factory(self):
        assert refused("lagrange - site 1C", CUBE, **OLD) == ["Move.Freighter"]
        assert refused("lagrange > site 1C", CUBE, **OLD) == ["Move.Freighter"]
        assert not flown("lagrange - site 9C", CUBE, **with_factory(HF1, "b")).rolls


class TestColonization:
    def test_the_size_test_has_no_lander_fuel(self):
        assert refused("lagrange - site 3C", scout("3x1"), **COL) == ["Move.Landing"]
        assert refused("site 3C - lagrange", scout("3x1"), **COL) == ["Move.Liftoff"]

    def test_factory_assist_always_rolls_and_stops_at_a_lander_burn(self):
        colony = with_factory(COLONIZATION, "c", Effect.POWERSAT, colony=True)
        board = "lagrange - burn - site 5C"
        assert roll_kinds(flown(board, scout("3x1"), **colony)) == ["factory-assist"]
        (why,) = attempt(marked(board, b={"lander": "half"}), scout("3x1"), **colony)
        assert "(Move.Assist)" in why.mend

    def test_a_half_lander_burn_takes_half_the_fuel_and_no_bonus(self):
        board = marked("belt - lagrange - burn - site 1C", b={"flyby": 2}, c={"lander": "half"})
        assert flown(board, scout("3x3"), **COL).fuel_steps == 2
        assert refused(board, scout("3x3"), "a b c", **COL) == ["Move.Lander"]

    def test_a_slingshot_pays_once_a_move(self):
        line = marked("lagrange - lagrange - lagrange - lagrange", b={"flyby": 2})
        loop = Board("test", line, (*line.links, replace(line.links[0], a="d", b="b")))
        flight = flown(loop, scout("3x1"), "a b c d b", **COL)
        assert sum(step.gained for step in flight.steps) == 2

    def test_venus_gives_its_slingshot_only_in_blue(self):
        board = marked("lagrange - lagrange - burn", b={"flyby": 2, "flyby_season": "blue"})
        steps = [flown(board, scout("3x1"), year=year, **COL).fuel_steps for year in (1, YELLOW)]
        assert steps == [0, 1]

    def test_the_solar_oberth_gives_base_thrust_and_1_for_an_afterburn(self):
        board, rocket = marked("lagrange - burn", b={"oberth": True}), scout("3x1,afterburn=1")
        flights = (flown(board, rocket, afterburn=hot, **COL) for hot in (False, True))
        assert [flight.steps[0].gained for flight in flights] == [3, 4]

    def test_a_cruiser_bonus_is_so_many_free_pivots(self):
        cruiser = freighter("hiiper beam rider")  # of 1
        assert flown("lagrange - corner - burn", cruiser, **COL).paid_burns == 1
        assert refused("lagrange - corner - corner - lagrange", cruiser, **COL) == [
            "Move.Freighter"
        ]

    def test_a_freighter_lands_at_size_1_or_by_aerobrake(self):
        flown("site 1C - lagrange - site 1C", CUBE, **COL)
        flown("lagrange > site 10C", CUBE, **COL)
        assert refused("lagrange - site 2C", CUBE, **COL) == ["Move.Freighter"]
        assert refused("site 2C - lagrange", CUBE, **COL) == ["Move.Freighter"]

    def test_a_synodic_site_opens_in_its_season(self):
        board = marked("lagrange - site 1C", b={"season": "red"})
        assert refused(board, scout("3x1"), year=YELLOW, **COL) == ["Game.Map"]
        flown(board, scout("3x1"), year=RED, **COL)

    def test_a_belt_destroys_a_freighters_cargo(self):
        laden = freighter("fission-heated steam", "met steamer")
        weak = replace(laden.cards[1], rad_hard=0, mass=0)
        laden = replace(laden, cards=(laden.cards[0], weak), mass=laden.cards[0].mass)
        flight = flown("lagrange - belt", laden, dice=(2,), **COL)
        assert flight.lost == (weak,) and not flight.after.glitched

    def test_a_push_factory_gives_a_freighter_a_burn_but_no_thrust(self):
        board = marked("site 1C - burn - burn", a={"tags": frozenset(["push"])})
        assert refused(board, CUBE, **COL) == ["Move.Freighter"]
        assert flown(board, CUBE, **with_factory(COLONIZATION, "a")).net_thrust.total == 1
