"""Routes, burns, flybys, activation and seasons: a small board for each, allowed and refused."""

from dataclasses import replace
from fractions import Fraction

import pytest
from support.flying import (
    BLUE,
    POWERSAT,
    RED,
    YELLOW,
    attempt,
    card,
    flown,
    having,
    ids,
    refused,
    scout,
    ship,
    small_board,
)

from hfplan.rulebook.editions import FLYBY_ONCE
from hfplan.ship.abilities import Effect
from hfplan.ship.situation import Situation

CROSS = small_board(
    "n lagrange; s lagrange; e lagrange; w lagrange; x crossing; line n - x - s; line e - x - w"
)
LOOP = "a lagrange; f {}; b lagrange; c lagrange; z lagrange; line a - f - b - c - f - z"
TWICE_ROUND = "a f b c f z"


def gains(flight):
    return sum(step.gained for step in flight.steps)


class TestRoutes:
    def test_a_move_follows_links(self):
        assert refused(CROSS, scout("3x1"), "n s") == ["H4"]
        assert refused(CROSS, scout("3x1"), "n nowhere") == ["B7"]

    @pytest.mark.parametrize("path", ["n", ""])
    def test_a_move_enters_a_space(self, path):
        assert refused(CROSS, scout("3x1"), path) == ["H4"]

    def test_a_move_may_end_where_it_began(self):
        assert flown(small_board(LOOP.format("lagrange")), scout("0x1"), "f b c f").end == "f"

    def test_straight_on_is_free_and_a_turn_is_two_burns(self):
        assert flown(CROSS, scout("0x1"), "n x s").paid_burns == 0
        assert flown(CROSS, scout("2x1"), "n x e").paid_burns == 2
        assert refused(CROSS, scout("1x1"), "n x e") == ["H5c"]

    def test_leaving_a_hohmann_is_free_at_the_start(self):
        assert flown(CROSS, scout("0x1"), "x e").paid_burns == 0

    def test_a_pivot_buys_no_u_turn(self):
        assert refused(CROSS, scout("1x1"), "n x n") == ["H4e"]

    def test_each_bonus_pivot_serves_once(self):
        flight = flown("lagrange - corner - corner - lagrange", scout("2x1,pivots=1"))
        assert [(s.bonus_pivot, s.paid_burns) for s in flight.steps[1:]] == [(True, 0), (False, 2)]

    def test_bonus_pivots_work_without_thrust_but_not_from_idle_thrusters(self):
        stack = scout("0x1,pivots=1", "1x1")
        assert flown(CROSS, stack, "n x e").move.thruster == "0x1,pivots=1"
        assert refused(CROSS, stack, "n x e", thruster="1x1") == ["H5c"]

    def test_a_push_may_bring_a_pivot(self):
        both = having(Effect.POWERSAT, Effect.PUSH_PIVOT)
        assert flown(CROSS, scout("0x1,push"), "n x e", situation=both).paid_burns == 0
        assert refused(CROSS, scout("0x1"), "n x e", situation=both) == ["H5c"]

    def test_an_aerobrake_path_is_one_way(self):
        assert flown("lagrange > lagrange", scout("3x1")).end == "b"
        assert refused("lagrange > lagrange", scout("3x1"), "b a") == ["H4f"]

    def test_entering_a_site_ends_the_move(self):
        assert refused("lagrange - site 1C - lagrange", scout("3x1")) == ["H4b"]

    def test_the_space_left_triggers_nothing(self):
        flight = flown("burn skull flyby=2 - lagrange", scout("3x1"))
        assert (flight.paid_burns, flight.rolls, gains(flight)) == (0, (), 0)

    def test_separate_faults_are_all_reported(self):
        board = "lagrange - burn - burn - lander - site 6C season=red"
        assert sorted(refused(board, ship("2x4", dry=5, wet=6))) == ["B7h", "H5c", "H5d", "H6a"]


class TestBurns:
    def test_the_limit_is_net_thrust(self):
        (violation,) = attempt("lagrange - burn - burn - burn", scout("2x1"))
        assert "3 paid burns" in violation.message
        assert violation.mend == "Raise net thrust to 3, or stop at c and go on next turn."

    def test_the_last_step_may_be_burnt(self):
        board = "lagrange - burn - burn"
        assert flown(board, ship("3x1", dry=7, wet=8)).after.fuel_steps == 0
        assert refused(board, ship("3x1", dry=7, wet="7 1/2")) == ["H5d"]

    @pytest.mark.parametrize(
        ("thruster", "steps"), [("9x1", 2), ("9x2", 4), ("9x1/2", 1), ("9x3", 6), ("9x0", 0)]
    )
    def test_halves_add_up_before_rounding(self, thruster, steps):
        flight = flown("lagrange - half-lander - burn - half-lander - lagrange", scout(thruster))
        assert (flight.paid_burns, flight.fuel_steps) == (3, steps)

    def test_a_half_lander_burn_takes_a_whole_burn_of_the_limit(self):
        board = "lagrange - half-lander - half-lander - lagrange"
        assert refused(board, scout("1x1")) == ["H5c"]

    def test_fuel_of_too_low_a_grade_is_none(self):
        board = "lagrange - lagrange - burn"
        assert flown(board, scout("3x1", grade="dirt"), "a b").fuel_steps == 0
        assert refused(board, scout("3x1", grade="dirt")) == ["F4c"]
        assert flown(board, scout("3x0", grade="dirt")).paid_burns == 1
        assert flown(board, scout("3x1,dirt", grade="isotope")).fuel_steps == 1

    def test_multipliers_count_and_are_rounded_once(self):
        stack = ship("de laval", "3he-d fusion mirror", "hula-hoop", wet=8)  # 4 x 1/4
        assert flown("lagrange - burn - burn - half-lander - lagrange", stack).fuel_steps == 3

    def test_above_23_a_step_sheds_two_mass(self):
        assert flown("lagrange - burn", ship("3x1", dry=4, wet=31)).after.wet == 29

    def test_dry_mass_24_cannot_move(self):
        assert flown("lagrange - lagrange", ship("3x1", dry=23)).end == "b"
        assert refused("lagrange - lagrange", ship("3x1", dry=24)) == ["F2a"]

    def test_wet_mass_33_cannot_move(self):
        assert refused("lagrange - burn", ship("3x1", dry=4, wet=32).with_tanks(1)) == ["F3a"]


class TestFlybys:
    def test_bonus_burns_take_no_fuel_and_no_thrust(self):
        flight = flown("lagrange - lagrange flyby=2 - burn - burn", ship("0x9", dry=5))
        assert (flight.paid_burns, flight.fuel_steps) == (0, 0)

    def test_they_pay_only_for_later_burns(self):
        assert refused("lagrange - burn - lagrange flyby=2", scout("0x1")) == ["H5c"]

    def test_a_pivot_may_be_half_bonus(self):
        step = flown("lagrange - lagrange flyby=1 - corner - lagrange", scout("1x1")).steps[-1]
        assert (step.bonus_burns, step.paid_burns) == (1, 1)

    def test_a_bonus_pivot_goes_before_bonus_burns(self):
        board = "lagrange - lagrange flyby=2 - corner - burn - burn"
        assert flown(board, scout("0x1,pivots=1")).paid_burns == 0

    def test_a_bonus_is_kept_across_a_lander_burn(self):
        flight = flown("lagrange - lagrange flyby=1 - half-lander - burn", scout("1x2"))
        assert [(s.paid_burns, s.bonus_burns) for s in flight.steps] == [(0, 0), (1, 0), (0, 1)]

    def test_a_flyby_pays_on_each_entry_unless_the_house_says_once(self):
        board, once = small_board(LOOP.format("lagrange flyby=2")), frozenset({FLYBY_ONCE})
        assert gains(flown(board, scout("0x1"), TWICE_ROUND)) == 4
        assert gains(flown(board, scout("0x1"), TWICE_ROUND, situation=Situation(house=once))) == 2

    def test_the_oberth_pays_once_but_costs_each_time(self):
        flight = flown(small_board(LOOP.format("lander skull oberth")), scout("3x1"), TWICE_ROUND)
        assert (gains(flight), flight.paid_burns, len(flight.rolls)) == (3, 2, 2)

    @pytest.mark.parametrize(
        ("thruster", "bonus"), [("3x1,afterburn=1", 4), ("3x1,ab=1,gain=5", 8)]
    )
    def test_only_an_afterburn_adds_to_the_oberth(self, thruster, bonus):
        wisp = ship(thruster, dry=1, wet="1 8/9")
        assert gains(flown("burn - lander skull oberth - burn", wisp, afterburn=True)) == bonus

    def test_an_activated_mag_sail_gains_once_from_each_belt(self):
        board, stack = small_board(LOOP.format("belt")), ship("mag sail", "nasa")
        assert gains(flown(board, stack, TWICE_ROUND, thruster="mag-sail")) == 1
        assert gains(flown(board, stack, TWICE_ROUND, thruster="nasa")) == 0
        assert gains(flown("lagrange - belt - belt", stack, thruster="mag-sail")) == 2

    def test_a_mag_sail_gains_nothing_from_the_belt_that_destroys_it(self):
        stack = ship("mag sail", "de laval", dry=5)
        assert gains(flown("lagrange - belt", stack, dice=(6,))) == 0


class TestActivation:
    def test_a_move_needs_an_operational_thruster(self):
        board = "lagrange - lagrange"
        assert refused(board, ship("shimizu")) == ["H2"]
        assert refused(board, scout("3x1"), thruster="nasa") == ["H2"]
        assert refused(board, ship("hall effect")) == ["J3"]
        assert refused(board, ship("hall effect", "optoelectric")) == ["J4a"]

    def test_the_class_is_read_after_the_afterburn(self):
        stack = ship("3x1,afterburn=1", dry=4, wet="8 1/2")
        flight = flown("lagrange - lagrange", stack, afterburn=True)
        assert (flight.net_thrust.total, flight.fuel_steps, flight.paid_burns) == (4, 1, 0)

    def test_an_afterburn_needs_the_icon_the_fuel_and_the_grade(self):
        board = "lagrange - lagrange flyby=4"
        assert refused(board, scout("3x1"), afterburn=True) == ["H3a"]
        assert refused(board, ship("3x1,ab=2", dry=7, wet="7 1/2"), afterburn=True) == ["H3a"]
        assert refused(board, scout("3x1,ab=2", grade="dirt"), afterburn=True) == ["F4c"]

    def test_net_thrust_holds_across_zones_and_classes(self):
        board = "mercury: lagrange - saturn: burn - burn - burn"
        assert flown(board, ship("2x9,solar", dry=1, wet=9)).net_thrust.total == 3

    def test_a_push_needs_powersat_and_the_icon(self):
        def thrust(name, situation):
            return flown("lagrange - lagrange", scout(name), situation=situation).net_thrust.total

        assert [thrust("3x1,push", POWERSAT), thrust("3x1", POWERSAT)] == [4, 3]
        assert [thrust("magbeam", POWERSAT), thrust("magbeam", Situation())] == [7, 4]

    def test_solar_power_in_the_neptune_zone_needs_a_push(self):
        board, solar = "neptune: lagrange - burn", scout("9x1,solar,push")
        assert refused(board, solar) == ["J3a"]
        assert flown(board, solar, situation=POWERSAT).net_thrust.total == 9 - 6 + 1

    def test_the_burn_into_the_dark_is_paid_first_and_the_failure_lasts(self):
        board = "uranus: lagrange - neptune: burn - uranus: lagrange - burn"
        assert flown(board, scout("9x1,solar"), "a b c").paid_burns == 1
        assert refused(board, scout("9x1,solar")) == ["H2b"]

    def test_bonuses_already_held_outlast_the_thruster(self):
        board = "uranus: lagrange - lagrange flyby=1 - neptune: corner - burn"
        assert flown(board, scout("0x1,solar,pivots=1")).paid_burns == 0

    def test_valkyrie_destroys_soft_cards_as_the_move_starts(self):
        names = "ablative plate", "valkyrie", "ultracold", "hula-hoop", "cascade photovoltaic"
        stack = ship(*names, wet=9)
        chain = ("project-valkyrie", "ultracold-neutrons", "hula-hoop")
        flight = flown("lagrange - belt", stack, supports=chain)
        assert (ids(flight.lost), flight.rolls[0].safe) == ({"cascade-photovoltaic"}, 1)
        assert (flight.net_thrust.total, flight.after.dry, flight.after.wet) == (9, 5, 6)
        assert flown("lagrange - belt", stack).lost == ()  # not chosen for the player

    def test_a_heatsink_cools_the_whole_move_and_then_turns_light(self):
        stack = ship("hall effect", "optoelectric", "li heatsink", wet=8)
        flight = flown("lagrange - burn", stack)
        assert (ids(flight.lightened), flight.after.dry) == ({"li-heatsink-fountain"}, 6)
        assert refused("lagrange - burn", flight.after) == ["J4a"]

    def test_a_spare_radiator_may_be_left_out_of_the_named_chain(self):
        stack = ship("hall effect", "optoelectric", "hula-hoop", "curie point light", wet=8)
        generator = "optoelectric-nuclear-battery"
        assert flown("lagrange - burn", stack, supports=(generator, "hula-hoop")).paid_burns == 1
        assert refused("lagrange - burn", stack, supports=(generator, "curie-point")) == ["J1b"]

    def test_the_choice_is_legal_then_safest_then_cheapest(self):
        stack = ship("hall effect", "cascade photovoltaic", "nasa", wet=16)
        assert flown("lagrange - burn", stack).move.thruster == "hall-effect"
        assert flown("lagrange - belt - burn", stack).move.thruster == "nasa"
        assert flown("lagrange - belt - burn - burn", stack).move.thruster == "hall-effect"

    def test_a_move_with_its_choices_filled_in_flies_the_same(self):
        board = "site 1C - belt - burn - site 2C"
        flight = flown(board, ship("hall effect", "buckyball", "nasa", wet=8))
        declared = {name: getattr(flight.move, name) for name in flight.move.__slots__[1:]}
        assert flown(board, flight.before, **declared) == flight

    def test_cards_that_share_an_id_are_not_mistaken_for_each_other(self):
        plain = scout("3x1")
        stronger = replace(card("3x1"), triangle=card("5x1").triangle)
        assert flown("lagrange - burn", plain).net_thrust.total == 3
        assert flown("lagrange - burn", replace(plain, cards=(stronger,))).net_thrust.total == 5


class TestSynodicSites:
    BOARD = "lagrange - lagrange season=yellow - site 1C season=yellow"

    @pytest.mark.parametrize("path", ["a b", "b a", "a b c", "c b a"])
    def test_the_edge_of_the_group_is_crossed_only_in_season(self, path):
        assert flown(self.BOARD, scout("3x1"), path, YELLOW + 12).end == path[-1]
        (violation,) = attempt(self.BOARD, scout("3x1"), path, RED)
        assert (violation.rule, violation.mend) == ("B7h", "Wait until year 15.")
        assert "Site C" in violation.message

    @pytest.mark.parametrize("path", ["b c", "c b"])
    def test_within_the_group_any_season_will_do(self, path):
        assert flown(self.BOARD, scout("3x1"), path, BLUE).end == path[-1]

    def test_a_terawatt_thruster_ignores_the_season_and_a_gigawatt_does_not(self):
        def stack(name):
            return ship(name, "triggered decay", wet=4, grade="isotope")

        assert flown(self.BOARD, stack("crossfire")).end == "c"
        assert refused(self.BOARD, stack("dense plasma h-b")) == ["B7h"]


def test_lost_cards_give_no_extra_steps_until_the_move_ends():
    stack = ship("nasa", "cascade photovoltaic", "3x3", wet=5)  # dry 4, with 3 steps
    board, declared = "lagrange - belt - burn - burn", {"thruster": "3x3", "dice": (6,)}
    assert refused(board, stack, **declared) == ["H5d"]
    after = flown(board, stack, "a b c", **declared).after
    assert (after.dry, after.wet) == (1, Fraction(1))
