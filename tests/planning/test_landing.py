"""Landing answer and the land command."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.flying import PLAIN, RED, freighter, having, hf4, ids, row, scout, ship

from hfplan.engine.move import Flight, Move
from hfplan.engine.movement import fly
from hfplan.planning.landing.methods import can_leave, judge_site, why_not_leave
from hfplan.ship.situation import Factory
from hfplan.ship.strip import HF4_STRIP, parse_mass

VENUS = "venus-aerostat-xity"


def answer(site, craft, situation=PLAIN, year=None):
    return judge_site(hf4(), craft, site, situation, year)


def working(feasibility):
    return [option.method for option in feasibility.options if option.flight]


def fixes(feasibility):
    return [str(fix) for fix in feasibility.fixes]


class TestMethods:
    def test_mars_is_landed_on_by_aerobrake_and_not_left(self):
        mars = answer("mars-north-pole", scout("3x1"))
        assert (working(mars.landing), working(mars.liftoff)) == (["aerobrake"], [])

    def test_the_lander_burn_needs_fuel(self):
        feasibility = answer("ceres", ship("14x8", dry=4, wet=5)).landing
        assert [v.rule for v in feasibility.options[0].refusals[0].violations] == ["H5d"]
        assert fixes(feasibility)[0] == "load 1 tank of fuel, to wet mass 6"

    @pytest.mark.parametrize("site", ["io-loki-patera", "europa-subsurface-ocean"])
    def test_a_belt_below_the_lander_burns_is_no_way_round_them(self, site):
        thirsty, fuelled = ship("12x8", dry=4, wet=5), ship("12x8", dry=4, wet=7)
        assert not answer(site, thirsty).landing.possible
        assert "(H5d)" in why_not_leave(hf4(), thirsty, site, PLAIN)
        assert answer(site, fuelled).landing.flight.fuel_steps == 8
        assert can_leave(hf4(), fuelled, site, PLAIN)

    def test_the_aerobrake_to_venus_lies_behind_a_lander_burn(self):
        assert not answer(VENUS, scout("0x1")).landing.possible
        assert answer(VENUS, scout("1x1")).landing.possible

    def test_an_aerobrake_is_judged_from_outside_its_path(self):
        seed_sail = answer("mars-north-pole", ship("calypso", "de laval")).landing
        assert not seed_sail.possible
        sail = answer("mars-north-pole", ship("electric sail", "de laval")).landing
        assert ids(sail.flight.lost) == {"electric-sail"}

    def test_a_hop_to_the_next_site_is_not_a_liftoff(self):
        # Four steps would pay the half burn to Arsia Mons, but not the whole one to orbit.
        assert not answer("mars-north-pole", ship("nasa", dry=6, wet=8)).liftoff.possible

    def test_an_afterburn_counts_and_is_used_only_when_needed(self):
        assert answer("ceres", scout("6x1,afterburn=1")).landing.flight.move.afterburn
        assert not answer("ceres", scout("7x1,afterburn=1")).landing.flight.move.afterburn

    def test_the_crew_lands_what_the_thruster_cannot(self):
        stack = ship("hall effect", "cascade photovoltaic", "nasa", wet=8)
        assert answer("ceres", stack).landing.flight.move.thruster == "nasa"

    def test_each_thruster_has_its_reason(self):
        powered = answer("ceres", ship("3x2", "14x8", dry=4, wet=5)).landing.options[0]
        reasons = {each.thruster.id: each.violations[0].rule for each in powered.refusals}
        assert reasons == {"3x2": "H6a", "14x8": "H5d"}

    def test_a_factory(self):
        owner = having(factories={"psyche": Factory(), VENUS: Factory(water=16)})
        assert working(answer("psyche", scout("1x1"), owner).landing) == ["factory-assist"]
        venus = answer(VENUS, scout("3x1"), owner).liftoff
        assert (working(venus), venus.heaviest) == (["acetylene"], 8)

    def test_a_freighter(self):
        assert working(answer("deimos", freighter("poodle")).liftoff) == ["unaided"]
        assert fixes(answer("psyche", freighter("poodle")).landing) == ["use a factory there"]

    def test_a_stack_with_no_thruster(self):
        (refusal,) = answer("deimos", ship("shimizu")).landing.options[0].refusals
        assert refusal.violations[0].rule == "H2"


class TestFixes:
    def test_the_least_jettison(self):
        feasibility = answer("ceres", ship("7x1", dry=4, wet=10)).landing
        assert (feasibility.possible, feasibility.heaviest) == (False, 8)
        assert fixes(feasibility)[0] == "jettison 4 fuel steps, to wet mass 8"

    def test_the_afterburn_pays_part_of_the_way_down_the_strip(self):
        feasibility = answer("ceres", ship("6x1,afterburn=2", dry=4, wet=10)).landing
        assert (feasibility.heaviest, feasibility.fixes[0].jettison) == (9, 2)

    def test_a_card_left_in_orbit(self):
        stack = ship("de laval", "penning trap", "mass driver", wet=8)
        # Without its 3 mass the afterburn ends in the probe class: 5 + 1 + 1 exceeds 6.
        assert fixes(answer("ceres", stack).landing)[0] == "leave Mass Driver in orbit"

    def test_cargo_unloaded(self):
        assert fixes(answer("psyche", ship("5x1", dry=6)).liftoff)[0] == "unload 2 mass of cargo"

    def test_a_push(self):
        assert "get a Powersat's push" in fixes(answer("psyche", scout("5x1,push")).landing)

    def test_water_for_a_rocketplane(self):
        owner = having(factories={VENUS: Factory(water=1)})
        feasibility = answer(VENUS, ship("3x0", dry=8), owner).liftoff
        assert fixes(feasibility) == ["store 15 more tanks of water there"]


class TestSeasons:
    def test_without_a_year_the_site_is_in_season(self):
        halley = answer("comet-halley", scout("3x1"))
        assert halley.landing.possible and halley.liftoff.possible

    def test_out_of_season_the_fix_is_to_wait(self):
        halley = answer("comet-halley", scout("3x1"), year=11)
        assert fixes(halley.landing) == fixes(halley.liftoff) == ["wait until year 19"]

    def test_waiting_goes_with_any_other_fix(self):
        feasibility = answer("comet-halley", scout("1x1"), year=1).landing
        assert (
            fixes(feasibility)[0]
            == "wait until year 7 and jettison 9 fuel steps, to wet mass 4 1/3"
        )

    def test_a_landing_in_the_last_year_of_the_season_stays(self):
        for year, leaves in ((RED + 2, True), (RED + 3, False)):
            ((_, liftoff),) = answer("comet-halley", scout("3x1"), year=year).after_landing
            assert liftoff.possible == leaves

    def test_a_terawatt_thruster_need_not_wait(self):
        stack = ship("crossfire", "triggered decay", grade="isotope")
        assert answer("comet-halley", stack, year=1).landing.possible


def test_the_landing_may_burn_the_fuel_for_the_liftoff():
    ceres = answer("ceres", ship("14x8", dry=4, wet=6))
    ((landing, liftoff),) = ceres.after_landing
    assert (ceres.liftoff.possible, liftoff.possible) == (True, False)
    assert landing.after.wet == parse_mass("4 2/3")


class TestCanLeave:
    def test_a_jettison_and_any_season_are_allowed(self):
        assert can_leave(hf4(), scout("1x1"), "comet-halley", PLAIN)
        assert why_not_leave(hf4(), scout("1x1"), "comet-halley", PLAIN) is None

    def test_too_weak(self):
        assert why_not_leave(hf4(), ship("3x1", dry=5, wet=8), "ceres", PLAIN) == (
            "Net thrust 3 does not exceed size 6 of Ceres (H6a)."
        )

    def test_too_little_fuel(self):
        assert why_not_leave(hf4(), ship("14x8", dry=4), "ceres", PLAIN).endswith(
            "with 0 aboard (H5d). To lift off, load 2 tanks of fuel, to wet mass 6."
        )

    def test_the_reason_is_that_of_the_thruster_which_the_fix_uses(self):
        both = ship("ion drive", "cascade photovoltaic", "roscosmos", wet=6)
        said = why_not_leave(hf4(), both, "luna-aristarchus-plateau", PLAIN)
        assert "(H5d). To lift off, load" in said and "H6a" not in said


@st.composite
def rockets(draw):
    spec = f"{draw(st.integers(0, 9))}x{draw(st.sampled_from(['0', '1/2', '2', '8']))}"
    spec += draw(st.sampled_from(["", ",afterburn=1", ",afterburn=3"]))
    dry = draw(st.integers(1, 20))
    wet = draw(st.sampled_from([mass for mass in HF4_STRIP.positions if mass >= dry]))
    return replace(ship(spec, dry=dry), wet=wet)


@settings(max_examples=60)
@given(
    rockets(),
    st.sampled_from([" - ", " - half-lander - ", " - lander - lander - "]),
    st.integers(1, 8),
    st.none() | st.integers(0, 64),
)
def test_the_short_cuts_agree_with_trying_every_wet_mass(craft, way_up, size, water):
    board = row(f"site {size}C atmospheric{way_up}lagrange")
    situation = PLAIN if water is None else having(factories={"a": Factory(water=water)})

    def lifts_off(loaded):
        moves = (Move(tuple(board.spaces), afterburn=afterburn) for afterburn in (False, True))
        return any(isinstance(fly(board, loaded, move, 1, situation), Flight) for move in moves)

    good = [
        wet
        for wet in HF4_STRIP.positions
        if wet >= craft.dry and lifts_off(replace(craft, wet=wet))
    ]
    jettisons = [n for n in range(craft.fuel_steps + 1) if craft.spend(n).wet in good]
    feasibility = judge_site(board, craft, "a", situation).liftoff
    assert feasibility.possible == (craft.wet in good)
    assert feasibility.heaviest == max(good, default=None)
    assert can_leave(board, craft, "a", situation) == bool(jettisons)
    least = [fix.jettison for fix in feasibility.fixes if fix.kind == "jettison"]
    assert least == ([] if feasibility.possible else jettisons[:1])


class TestCommand:
    def test_yes(self, cli):
        outcome = cli("land ceres --thruster 6x2,afterburn=1 --dry 4 --wet 8")
        assert outcome.status == 0
        assert "Landing: yes, with an afterburn." in outcome.words
        assert "6 base + 1 afterburn + 0 scout = 7, over size 6 (H6a)" in outcome.words
        assert "Landing first (powered) leaves wet mass 7" in outcome.words
        assert max(map(len, outcome.out.splitlines())) <= 80

    def test_a_jettison_is_not_a_yes(self, cli):
        line = "land ceres --thruster 7x1 --dry 4 --wet 8.5"
        assert "only after jettisoning 1 fuel step." in cli(line).words
        outcome = cli(line, "--json")
        assert outcome.status == 1
        assert (outcome.json["can_land"], outcome.json["can_lift_off"]) == (False, False)
        assert outcome.json["landing"]["fixes"][0]["jettison"] == 1
        assert Fraction(outcome.json["landing"]["heaviest_wet"]) == 8

    def test_landing_alone_decides_the_exit_status(self, cli):
        outcome = cli("land mars north pole --thruster 3x1 --dry 4 --json")
        assert outcome.status == 0
        assert (outcome.json["can_land"], outcome.json["can_lift_off"]) == (True, False)
        assert any("No fuel was given" in note for note in outcome.json["notes"])

    def test_a_body_means_its_best_site(self, cli):
        outcome = cli("land titan --thruster 9x1 --dry 5 --wet 8 --json")
        assert outcome.json["site"]["id"] == "titan-aerostat"  # size 8; the lakes are 9

    def test_the_hazard_before_the_last_space_is_not_hidden(self, cli):
        said = cli("land psyche --thruster 6x1 --dry 4").words
        assert "no hazard roll. Reaching that space takes a roll of its own." in said

    def test_the_season_is_given_once_for_all_thrusters(self, cli):
        outcome = cli("land halley --thruster 3x1 --thruster 0x0 --dry 4 --year 1 --json")
        (reason,) = outcome.json["landing"]["methods"][0]["reasons"]
        assert reason.endswith("only in season red, and year 1 is blue (B7h).")

    def test_a_synodic_site_gives_its_years(self, cli):
        line = "land halley --thruster 3x1 --dry 4"
        assert "years 7, 8, 9 and 10, and every 12 years after" in cli(line).words
        assert [cli(line, "--year", year).status for year in (6, 7)] == [1, 0]

    @pytest.mark.parametrize(
        ("line", "cause"),
        [
            ("land leo --thruster 3x1 --dry 4", "LEO is not a site"),
            ("land cerse --thruster 3x1 --dry 4", "Ceres"),
            ("land ceres", "no ship was given"),
            ("land ceres --thruster 3x1 --dry 4 --year 0", "--year"),
        ],
    )
    def test_bad_input(self, cli, line, cause):
        outcome = cli(line)
        assert (outcome.status, outcome.out) == (2, "")
        assert cause in outcome.words
