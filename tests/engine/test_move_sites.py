"""Landing and liftoff, and the ways in which freighters differ."""

import pytest
from support.flying import (
    POWERSAT,
    RED,
    attempt,
    flown,
    freighter,
    having,
    ids,
    refused,
    roll_kinds,
    scout,
    ship,
)

from hfplan.ship.abilities import Effect
from hfplan.ship.situation import Factory, Situation


def factory(site, *effects, **facts):
    return having(*effects, factories={site: Factory(**facts)})


class TestPoweredAndAerobrake:
    def test_a_hop_passes_the_size_test_at_each_end(self):
        board = "site 2C - lagrange - site 4C"
        assert refused(board, scout("2x1")) == ["H6a", "H6a"]
        assert refused(board, scout("4x1")) == ["H6a"]
        assert flown(board, scout("5x1")).fuel_steps == 0

    def test_powered_landing_needs_no_fuel_but_a_working_thruster(self):
        assert flown("lagrange - site 2C", ship("3x9", dry=5)).move.landing == "powered"
        assert refused("uranus: lagrange - neptune: site 2C", scout("9x1,solar")) == ["H6a"]

    def test_an_aerobrake_landing_has_no_size_test(self):
        flight = flown("lagrange - lander - lagrange parachute > site 11C", scout("1x1"))
        assert (flight.move.landing, roll_kinds(flight)) == ("aerobrake", ["aerobrake"])

    def test_it_needs_the_dashed_path(self):
        board = "lagrange > lagrange parachute - site 11C"
        assert refused(board, scout("1x1"), landing="aerobrake") == ["H6b"]

    @pytest.mark.parametrize(
        ("declared", "rule"),
        [
            ({"liftoff": "aerobrake"}, "H6b"),
            ({"landing": "acetylene"}, "H6c"),
            ({"landing": "unaided"}, "1B4b"),
        ],
    )
    def test_methods_that_a_rocket_lacks(self, declared, rule):
        assert refused("site 1C - lagrange - site 1C", scout("3x1"), **declared) == [rule]

    def test_a_method_needs_a_site(self):
        assert refused("lagrange - lagrange", scout("3x1"), landing="powered") == ["H6"]


class TestFactoryAssist:
    def test_it_needs_a_factory_and_no_thrust(self):
        board = "lagrange - site 5C"
        flight = flown(board, scout("0x1"), situation=factory("b"))
        assert (flight.move.landing, roll_kinds(flight)) == ("factory-assist", ["factory-assist"])
        assert refused(board, scout("0x1"), landing="factory-assist") == ["H6c"]

    def test_it_needs_a_working_thruster(self):
        board = "uranus: lagrange - neptune: site 2C"
        declared = {"situation": factory("b"), "landing": "factory-assist"}
        assert refused(board, scout("9x1,solar"), **declared) == ["H6c"]

    @pytest.mark.parametrize(
        "situation",
        [factory("b", colony=True), factory("b", powersat=True), factory("b", Effect.POWERSAT)],
    )
    def test_a_colony_or_powersat_waives_the_roll(self, situation):
        assert flown("lagrange - site 5C", scout("0x1"), situation=situation).rolls == ()

    def test_a_crews_powersat_lapses_in_anarchy(self):
        stack = ship("0x1", "esa")
        for privilege, rolls in ((True, 0), (False, 1)):
            situation = Situation(crew_privilege=privilege, factories={"b": Factory()})
            flight = flown("lagrange - site 5C", stack, situation=situation, thruster="0x1")
            assert len(flight.rolls) == rolls

    @pytest.mark.parametrize("board", ["site 5C - lander - lagrange", "site 6C - belt - lagrange"])
    def test_only_a_bernal_lifts_the_limits(self, board):
        (violation,) = attempt(board, scout("1x1"), situation=factory("a"))
        assert (violation.rule, "H6c" in violation.mend) == ("H6a", True)
        helped = factory("a", Effect.ASSIST_THROUGH_LANDERS)
        assert flown(board, scout("1x1"), situation=helped).move.liftoff == "factory-assist"

    def test_an_assisted_liftoff_skips_only_the_first_hazard(self):
        board = "site 5C - lagrange skull - lagrange skull"
        flight = flown(board, scout("0x1"), situation=factory("a"))
        assert [(roll.kind, roll.space) for roll in flight.rolls] == [
            ("factory-assist", "a"),
            ("crash", "c"),
        ]

    def test_a_sail_still_burns_at_a_skipped_aerobrake(self):
        stack = ship("0x1", "mag sail", dry=2)
        flight = flown("site 5C - lagrange parachute", stack, situation=factory("a", colony=True))
        assert (flight.rolls, ids(flight.lost)) == ((), {"mag-sail"})

    @pytest.mark.parametrize(("colony", "method"), [(True, "factory-assist"), (False, "powered")])
    def test_the_fewest_rolls_decide_and_then_the_plainest(self, colony, method):
        situation = factory("a", colony=colony)
        flight = flown("site 1C - lagrange skull", scout("3x1"), situation=situation)
        assert flight.move.liftoff == method


class TestAcetylene:
    BOARD = "site 10C atmospheric - lander skull - lagrange"

    def test_the_price_is_twice_the_wet_mass_before_the_afterburn_rounded_up(self):
        stack, more = ship("1x1,afterburn=3", dry=2, wet="5 1/3"), {"afterburn": True}
        flight = flown(self.BOARD, stack, situation=factory("a", water=11), **more)
        assert (flight.water_paid, flight.fuel_steps) == (11, 4)
        assert roll_kinds(flight) == ["factory-assist", "crash"]
        short = factory("a", water=10)
        assert refused(self.BOARD, stack, situation=short, liftoff="acetylene", **more) == ["H6c"]

    @pytest.mark.parametrize(
        "board", ["site 10C - lander - lagrange", "site 10C atmospheric - burn - lagrange"]
    )
    def test_it_needs_air_and_a_lander_burn(self, board):
        rich = factory("a", water=99)
        assert refused(board, scout("3x1"), situation=rich, liftoff="acetylene") == ["H6c"]

    def test_it_needs_a_factory(self):
        assert refused(self.BOARD, scout("3x1"), liftoff="acetylene") == ["H6c"]

    def test_it_is_the_last_resort(self):
        rich = factory("a", water=99, colony=True)
        assert flown(self.BOARD, scout("11x1"), situation=rich).water_paid == 0


class TestFreighters:
    def test_one_burn_or_two_when_pushed_whatever_the_mass(self):
        board, heavy = "lagrange - burn - burn", freighter("kests hoop", dry=30)
        assert refused(board, heavy) == ["1B4"]
        flight = flown(board, heavy, situation=POWERSAT)
        assert (flight.net_thrust.total, flight.fuel_steps, flight.after) == (2, 0, heavy)

    def test_a_freighter_card_moves_only_a_freighter_stack(self):
        stack = ship("poodle steam", "nasa")
        assert refused("lagrange - lagrange", stack, thruster="poodle-steam") == ["1B4"]

    def test_the_load_limit_leaves_out_the_freighter(self):
        board = "lagrange - lagrange"
        assert flown(board, freighter("rotary dirt", dry=5 + 2)).end == "b"
        assert refused(board, freighter("rotary dirt", dry=5 + 3)) == ["1B3a"]

    def test_a_mobile_factory_carries_nothing(self):
        board = "lagrange - burn"
        assert flown(board, ship("fission gcr", craft="mobile-factory")).paid_burns == 1
        assert refused(board, ship("fission gcr", "de laval", craft="mobile-factory")) == ["1B6a"]

    @pytest.mark.parametrize(("name", "largest"), [("poodle steam", 1), ("fission gcr", 5)])
    def test_unaided(self, name, largest):
        flight = flown(f"site {largest}C - lagrange - site {largest}C", freighter(name))
        assert (flight.move.liftoff, flight.move.landing) == ("unaided", "unaided")
        assert refused(f"lagrange - site {largest + 1}C", freighter(name)) == ["1B4b"]

    def test_no_powered_landing_even_with_thrust_to_spare(self):
        board, from_factory = "site 1C - lagrange - site 2C", factory("a", Effect.POWERSAT)
        assert refused(board, freighter("poodle steam"), situation=from_factory) == ["1B4b"]

    def test_only_a_promoted_freighter_assists_itself_and_only_at_a_claim(self):
        board, claim = "lagrange - site 5C", Situation(claims=frozenset("b"))
        assert roll_kinds(flown(board, freighter("d-nanotube"), situation=claim)) == [
            "factory-assist"
        ]
        assert refused(board, freighter("poodle steam"), situation=claim) == ["1B4b"]
        assert refused(board, freighter("d-nanotube")) == ["1B4b"]
        assert refused("lagrange - site 6C", freighter("d-nanotube"), situation=claim) == ["1B4b"]

    def test_a_solar_heated_freighter_keeps_to_its_zones_unless_pushed(self):
        board, heated = "mars: lagrange - ceres: burn - jupiter: belt - belt", "inflatable"
        assert flown(board, freighter(heated), "a b").end == "b"
        assert refused(board, freighter(heated)) == ["1B4"]
        assert flown(board, freighter(heated), situation=POWERSAT).end == "d"

    def test_base_thrust_at_the_oberth_is_1(self):
        flight = flown("burn - lander oberth - burn", freighter("poodle steam"), situation=POWERSAT)
        assert flight.steps[0].gained == 1

    def test_failing_cargo_glitches_the_stack_and_the_next_flyby_rolls(self):
        stack = freighter("poodle steam", "casimir")  # rad-hardness 7 and 3
        board = "lagrange - belt - lagrange flyby=1"
        assert roll_kinds(flown(board, stack, dice=(4,))) == ["belt"]
        glitched = flown(board, stack, dice=(5, 4))
        assert (glitched.lost, glitched.after.glitched) == ((), True)
        assert ids(flown(board, stack, dice=(5, 3)).lost) == {"casimir-battery"}

    def test_losing_the_freighter_ends_the_move(self):
        stack = freighter("rotary dirt", "de laval")  # rad-hardness 4 and 6
        flight = flown("lagrange - belt - lagrange", stack, year=RED, dice=(4,))
        assert (flight.end, flight.wrecked, ids(flight.after.cards)) == (
            "b",
            True,
            {"de-laval-nozzle"},
        )
