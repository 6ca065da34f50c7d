"""Hazards, belts and glitches, with and without the dice."""

from fractions import Fraction

import pytest
from support.flying import (
    BLUE,
    RED,
    YELLOW,
    flown,
    having,
    ids,
    refused,
    roll_kinds,
    scout,
    ship,
)

from hfplan.engine.movement import belt_loss
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.situation import Factory, Situation

SKULLS = "lagrange - burn skull - burn skull"
BELT = "lagrange - belt"


class TestHazards:
    def test_a_1_ends_the_move_and_the_stack(self):
        flight = flown(SKULLS, ship("nasa", dry=3, wet=12), dice=(1, 6))
        assert (flight.end, flight.wrecked) == ("b", True)
        assert (flight.after.cards, flight.after.mass, flight.after.fuel_steps) == ((), 0, 0)

    def test_a_heavy_radiator_comes_out_of_a_crash_light(self):
        flight = flown(SKULLS, ship("3x1", "hula-hoop", wet=8), dice=(2, 1))
        assert [str(card) for card in flight.after.cards] == ["Hula-Hoop (light)"]
        assert (ids(flight.lost), ids(flight.lightened)) == ({"3x1"}, {"hula-hoop"})

    def test_a_crash_does_not_excuse_an_illegal_move(self):
        assert refused(SKULLS, scout("1x1"), dice=(1,)) == ["H5c"]

    def test_a_failed_assist_ends_on_the_site(self):
        situation = having(factories={"a": Factory()})
        flight = flown("site 5C - burn", scout("3x1"), situation=situation, dice=(1,))
        assert (flight.end, flight.wrecked, flight.paid_burns) == ("a", True, 0)

    @pytest.mark.parametrize(
        ("cards", "price"),
        [
            (["nasa"], 4),
            (["anonymous"], 3),
            (["nasa", "frankenstein"], 2),
            (["anonymous", "frankenstein"], 1),
        ],
    )
    def test_finao_is_paid_roll_by_roll(self, cards, price):
        flight = flown(SKULLS, scout("3x1", *cards), thruster="3x1", dice=("finao", 2))
        assert flight.aqua_paid == price
        assert [roll.safe for roll in flight.rolls] == [1, Fraction(5, 6)]

    @pytest.mark.parametrize(("dice", "rule"), [((7,), "H7"), ((2, 2), "H7"), (("finao",), "H7e")])
    def test_dice_that_cannot_be(self, dice, rule):
        assert refused(BELT, scout("3x1"), dice=dice) == [rule]

    def test_a_sail_burns_as_cargo_and_despite_finao_but_not_at_a_skull(self):
        stack = ship("nasa", "mag sail")
        flight = flown("lagrange > lagrange parachute", stack, thruster="nasa", dice=("finao",))
        assert ids(flight.lost) == {"mag-sail"}
        assert flown("lagrange - lagrange skull", stack).lost == ()

    def test_a_burnt_sail_can_only_coast(self):
        board, stack = "lagrange > lagrange parachute > lagrange - burn", ship("2x0,sail", dry=5)
        assert flown(board, stack, "a b c").steps[0].thruster_failed
        assert refused(board, stack) == ["H2b"]

    def test_a_lone_sail_leaves_nothing_to_land(self):
        board = "lagrange > lagrange parachute > site 10C"
        assert refused(board, ship("electric sail")) == ["H6b"]

    def test_a_parachute_spares_aerobrake_rolls_while_it_has_sunlight(self):
        stack = ship("nasa", "magnetoshell")
        board = "lagrange > lagrange parachute - lagrange skull > neptune: lagrange parachute"
        assert [roll.space for roll in flown(board, stack).rolls] == ["c", "d"]

    def test_a_seed_sail_bars_aerobrakes(self):
        board = "lagrange > lagrange parachute > lagrange parachute"
        stack = ship("nasa", "calypso")
        assert refused(board, ship("calypso")) == ["J2e"]
        assert refused(board, stack, situation=Situation(switches_off=False)) == ["J2e"]
        assert flown(board, stack).move.switched_off == ("calypso-2-seed-sail",)  # J3


class TestBelts:
    @pytest.mark.parametrize(
        ("rad_hard", "thrust", "season", "sixths"),
        [
            (1, 3, "blue", 2),
            (3, 3, "yellow", 0),
            (3, 3, "red", 2),
            (5, -2, "blue", 1),
            (0, 0, "red", 6),
        ],
    )
    def test_the_odds(self, rad_hard, thrust, season, sixths):
        assert belt_loss(rad_hard, thrust, season) == Fraction(sixths, 6)

    @pytest.mark.parametrize(
        ("year", "die", "lost"),
        [
            (BLUE, 4, set()),
            (BLUE, 5, {"cascade-photovoltaic"}),
            (RED, 3, {"cascade-photovoltaic"}),
            (RED, 5, {"cascade-photovoltaic", "casimir-battery"}),
        ],
    )
    def test_one_die_takes_every_card_below_the_result(self, year, die, lost):
        stack = ship("hall effect", "cascade photovoltaic", "casimir", wet=8)
        assert ids(flown(BELT, stack, year=year, dice=(die,)).lost) == lost

    def test_bare_figures_still_roll(self):
        (roll,) = flown(BELT, scout("3x1"), year=RED).rolls
        assert (roll.modifier, roll.safe) == (-1, 1)

    def test_a_sails_immunity_is_its_own_and_needs_sunlight(self):
        stack = ship("photon kite", "casimir", dry=5)
        assert ids(flown(BELT, stack, dice=(6,)).lost) == {"casimir-battery"}
        dark = flown("uranus: lagrange - neptune: belt", stack, dice=(1,))
        assert ids(dark.lost) == {"photon-kite-sail"}

    def test_a_heavy_radiator_turns_light_and_may_then_be_lost(self):
        stack = ship("hall effect", "optoelectric", "marangoni", wet=8)  # needs 2 of its 3 therms
        board = "lagrange - belt - burn - belt - burn"
        once = flown(board, stack, dice=(5, 2))
        assert (ids(once.lightened), once.lost, once.after.dry) == ({"marangoni-flow"}, (), 4)
        assert refused(board, stack, dice=(5, 6)) == ["H2b"]
        twice = flown(board, stack, "a b c d", dice=(5, 6))
        assert (ids(twice.lost), twice.lightened) == ({"marangoni-flow"}, ())

    def test_too_few_therms_stop_the_thruster(self):
        stack = ship("hall effect", "optoelectric", "electrostatic membrane", wet=8)  # 3, then 1
        assert flown(BELT, stack, dice=(6,)).steps[0].thruster_failed

    def test_losing_a_spare_radiator_does_not(self):
        stack = ship("hall effect", "optoelectric", "hula-hoop", "bubble membrane light", wet=8)
        flight = flown("lagrange - belt - burn", stack, dice=(6,))
        assert ids(flight.lost) == {"bubble-membrane"}

    def test_net_thrust_still_counts_after_the_thruster_fails(self):
        stack = ship("hall effect", "cascade photovoltaic", wet=8)
        flight = flown("lagrange - belt - belt", stack, dice=(6, 6))
        assert ([roll.modifier for roll in flight.rolls], len(flight.lost)) == ([-3, -3], 1)

    def test_the_fuel_goes_with_the_last_thrust_triangle(self):
        stack = ship("0x1", "de laval", wet=8)
        kept = flown(BELT, stack, year=RED, dice=(6,)).after
        stack = ship("solar moth", "hula-hoop", wet=20)
        emptied = flown(BELT, stack, year=RED, dice=(5,)).after
        assert (kept.wet, ids(emptied.cards), emptied.fuel_steps) == (8, {"hula-hoop"}, 0)

    def test_the_choice_of_thruster_cannot_see_the_die(self):
        stack = ship("hall effect", "cascade photovoltaic", "nasa", wet=16)
        assert flown("lagrange - belt - burn", stack, dice=(1,)).move.thruster == "nasa"

    def test_a_waiver_covers_only_earths_belts(self):
        board, waiver = "lagrange - belt earth-belt - belt", having(Effect.EARTH_BELT_WAIVER)
        assert [roll.space for roll in flown(board, scout("3x1"), situation=waiver).rolls] == ["c"]

    def test_abilities_raise_rad_hardness(self):
        hardened = having(Ability(Effect.HUMAN_RAD_HARD, 8))
        stack, declared = ship("0x1", "nasa", wet=8), {"thruster": "0x1", "year": RED}
        assert flown(BELT, stack, **declared).rolls[0].safe == Fraction(2, 6)
        assert flown(BELT, stack, situation=hardened, **declared).rolls[0].safe == 1


class TestGlitches:
    STACK = ship("hall effect", "buckyball", wet=8, glitched=True)

    def test_venus_is_a_trigger_only_when_it_pays(self):
        board = "lagrange - lagrange flyby=2 flyby-season=blue"
        assert roll_kinds(flown(board, self.STACK, year=BLUE)) == ["glitch"]
        assert roll_kinds(flown(board, self.STACK, year=YELLOW)) == []

    def test_the_roll_comes_before_the_bonus(self):
        assert flown("lagrange - lagrange flyby=2", self.STACK, dice=(3,)).steps[0].gained == 0

    def test_a_glitch_free_stack_does_not_roll(self):
        situation = having(Effect.GLITCH_FREE)
        assert flown("lagrange - lagrange flyby=2", self.STACK, situation=situation).rolls == ()

    def test_a_glitch_at_the_oberth_strands_the_stack_there(self):
        board = "burn - lander skull oberth - burn"
        assert roll_kinds(flown(board, self.STACK)) == ["glitch", "crash"]
        stranded = flown(board, self.STACK, dice=(5, 4))
        assert (stranded.end, ids(stranded.lost)) == ("b", {"hall-effect"})
