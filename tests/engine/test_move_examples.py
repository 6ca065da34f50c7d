"""The rulebooks' worked examples, on the printed board and with the cards that they name."""

from dataclasses import replace
from fractions import Fraction

import pytest
from support.flying import (
    BLUE,
    RED,
    YELLOW,
    attempt,
    card,
    flown,
    freighter,
    having,
    hf4,
    ids,
    refused,
    roll_kinds,
    scout,
    ship,
)

from hfplan.ship.abilities import Effect
from hfplan.ship.situation import Factory, Situation
from hfplan.ship.strip import parse_mass as mass
from hfplan.ship.supports import is_operational

TO_GEO = "leo cycler earth-r1 geo"
TO_THE_RED_CORNER = f"{TO_GEO} sol-earth-l2 eureka-x3"
TO_MARS_L2 = "eureka-x3 eureka-x2 eureka-x1 sol-mars-l2"
TO_THE_MARS_FLYBY = "geo sol-earth-l2 earth-x2 earth-b2 mars-flyby"
DOWN_TO_CERES = "gefion-family-barycenter ceres-d1 ceres"
UP_FROM_VENUS = "venus-aerostat-xity venus-d3 venus-d2 venus-d1 lvo"
UP_FROM_URANUS = "uranus-aerostat uranus-d2 uranus-d1 epsilon-dust-ring uranus-portia-l1"
COAST = "geo sol-earth-l2"


def burns(count):
    return " - ".join(["lagrange", *["burn"] * count])


def test_ex1_thirteen_steps_lead_from_5_to_2():
    flight = flown(hf4(), ship("1x13", dry=2, wet=5), "leo cycler")
    assert (flight.before.fuel_steps, flight.after.wet) == (13, 2)


def test_ex2_a_burn_and_two_pivots_are_five_burns():
    flight = flown(hf4(), scout("5x3"), "echeclus-b3 halley-b1 halley-c1 halley-c2 halley-c3")
    assert (flight.net_thrust.total, flight.paid_burns, flight.fuel_steps) == (5, 5, 15)
    assert flight.after.wet == mass("2 5/6")


def test_ex3_two_steps_buy_no_burn_of_three():
    assert refused(hf4(), ship("5x3", dry=7, wet=8), "leo cycler") == ["H5d"]


def test_ex4_net_thrust_follows_the_wet_chit():
    full = scout("4x2")
    spent = full.spend(9)
    refuelled = spent.with_tanks(16)
    assert (spent.wet, refuelled.wet) == (mass("4 1/3"), 20)
    thrusts = [flown(hf4(), each, COAST).net_thrust.total for each in (full, spent, refuelled)]
    assert thrusts == [4, 5, 2]


def test_ex5_unloading_moves_both_chits():
    loaded = ship("3x1", dry=4, wet="4 1/3")
    unloaded = loaded.carrying(loaded.cards, -2)
    assert (unloaded.dry, unloaded.wet) == (2, mass("2 1/6"))


def test_ex6_four_tanks_on_dry_6():
    loaded = ship("3x1", dry=6).with_tanks(4)
    assert (loaded.wet, loaded.grade, loaded.fuel_steps) == (10, "water", 8)


def test_ex7_water_added_to_dirt_is_dirt():
    mixed = ship("5x1", dry=6, wet=20, grade="dirt").with_tanks(2)
    assert mixed.wet == 22
    assert refused(hf4(), mixed, "leo cycler") == ["F4c"]


def test_ex8_consumption_8():
    assert flown(hf4(), scout("nasa"), "leo cycler").fuel_steps == 8


def test_ex9_three_tenths_are_charged_as_one_step():
    flight = flown(hf4(), scout("3x1/10"), f"leo cycler earth-r1 {TO_THE_MARS_FLYBY}")
    assert (flight.paid_burns, flight.fuel_steps) == (3, 1)


def test_ex10_a_sail_needs_no_fuel():
    flight = flown(hf4(), ship("2x0,sail", dry=7), TO_GEO)
    assert (flight.after.dry, flight.after.wet) == (7, 7)


def test_ex11_jettisoning_a_step_ends_the_coasting():
    heavy = ship("1x1", dry=7, wet="8 1/2")
    assert flown(hf4(), heavy, COAST).net_thrust.total == 0
    assert refused(hf4(), heavy, "leo cycler") == ["H5c"]
    assert flown(hf4(), heavy.spend(1), "leo cycler").net_thrust.total == 1


def test_ex12_a_support_lowers_thrust():
    flight = flown(hf4(), ship("hall effect", "radioisotope stirling", wet=8), "leo cycler")
    assert flight.net_thrust.total == 1


def test_ex13_a_sail_in_the_mars_zone():
    assert flown(hf4(), ship("electric sail", dry=5), TO_MARS_L2).net_thrust.total == 1


def test_ex14_an_afterburn_supplies_the_missing_therm():
    uncooled = ship("monatomic plug nozzle", "pebble bed", wet=8)
    assert refused(hf4(), uncooled, "leo cycler") == ["J4d"]
    assert flown(hf4(), uncooled, "leo cycler", afterburn=True).fuel_steps == 1 + 3


def test_ex15_each_need_takes_exactly_one_generator():
    # The thruster and the radiator each need an electric generator; the reactor is cooled.
    one, two, three = "buckyball-c60-photovoltaic", "microbial-fuel-cell", "dusty-plasma-mhd"
    radiator = "magnetocaloric-refrigerator"
    stack = ship("colliding beam", radiator, one, two, three, wet=12)
    for generators in ((one,), (one, two)):
        flown(hf4(), stack, COAST, supports=(radiator, *generators))
    assert refused(hf4(), stack, COAST, supports=(radiator, one, two, three)) == ["J1b"]
    hall = ship("hall effect", one, two, wet=8)
    assert refused(hf4(), hall, COAST, supports=(one, two)) == ["J1b"]


def test_ex16_a_longer_chain_than_necessary_is_legal():
    stack = ship("ablative plate", "valkyrie", "ultracold neutrons", "hula-hoop", wet=8)
    long = ("project-valkyrie", "ultracold-neutrons", "hula-hoop")
    assert flown(hf4(), stack, COAST, supports=long).net_thrust.total == 2 + 8
    assert flown(hf4(), stack, COAST, supports=("ultracold-neutrons",)).net_thrust.total == 2


def test_ex17_a_move_uses_up_no_therms():
    stack = ship(
        "hall effect", "excimer", "cermet", "hula-hoop", "h-b cat inertial", "penning trap"
    )
    flight = flown(hf4(), stack, COAST, thruster="hall-effect")
    assert flight.activation.chain.therms_needed == 3
    assert is_operational(card("h-b cat inertial"), flight.after.cards)


def test_ex18_solar_power_fails_in_the_neptune_zone():
    board = "uranus: lagrange - neptune: lagrange - lagrange flyby=2 - burn"
    solar = scout("9x1,solar")
    flight = flown(board, solar, "a b c")
    assert [(step.thruster_failed, step.gained) for step in flight.steps] == [(True, 0), (False, 0)]
    assert refused(board, solar) == ["H2b"]


def test_ex19_a_spare_generator_serves_only_next_turn():
    stack = ship("hall effect", "cascade photovoltaic", "dusty plasma mhd", wet=8)
    declared = {"supports": ("cascade-photovoltaic",), "dice": (6,)}
    assert refused(hf4(), stack, TO_GEO, **declared) == ["H2b"]
    halted = flown(hf4(), stack, "leo cycler earth-r1", **declared)
    assert ids(halted.lost) == {"cascade-photovoltaic"}
    assert flown(hf4(), halted.after, "earth-r1 geo").move.supports == ("dusty-plasma-mhd",)


def spheromak(wet):
    """Dry mass 6 with its supports."""
    names = "spheromak", "dusty plasma mhd", "electrostatic membrane", "bubble membrane light"
    return ship(*names, wet=wet, grade="isotope")


def test_ex20_a_tank_fewer_lifts_the_spheromak_off_uranus():
    # The example reads the class before the afterburn; wet 9 is a transport after it too.
    assert spheromak(9).dry == 6
    (too_heavy,) = attempt(hf4(), spheromak(9), UP_FROM_URANUS, afterburn=True)
    assert "Net thrust 11 does not exceed size 11" in too_heavy.message
    assert flown(hf4(), spheromak(8), UP_FROM_URANUS, afterburn=True).net_thrust.total == 12


def test_ex21_the_spheromak_as_a_transport():
    assert flown(hf4(), spheromak(12), COAST).net_thrust.total == 5
    landing = flown(hf4(), spheromak(12), "lmo mars-d1 mars-arsia-mons-caves", afterburn=True)
    assert (landing.net_thrust.total, landing.move.landing) == (11, "powered")
    five_pivots = " - ".join(["lagrange", *["corner"] * 5, "lagrange"])
    for board in (burns(10), five_pivots):
        flight = flown(board, spheromak(12), afterburn=True)
        assert (flight.paid_burns, flight.fuel_steps) == (10, 1 + 1)


def test_ex22_a_terawatt_thruster_burns_for_nothing():
    terawatt = ship("amat-initiated", "triggered decay", "hula-hoop", wet=8, grade="isotope")
    assert flown(burns(8), terawatt).fuel_steps == 0
    assert refused(burns(9), terawatt) == ["H5c"]
    assert flown(burns(13), terawatt, afterburn=True).fuel_steps == 1
    assert refused(burns(14), terawatt, afterburn=True) == ["H5c"]


@pytest.mark.parametrize(("tanks", "arrives"), [(2, False), (3, True)])
def test_ex23_three_tanks_take_the_hall_effect_to_mars(tanks, arrives):
    stack = ship("hall effect", "cascade photovoltaic", "tungsten resistojet").with_tanks(tanks)
    assert stack.dry == 5
    first = flown(hf4(), stack, TO_THE_RED_CORNER, thruster="hall-effect")
    down = f"{TO_MARS_L2} mars-b3 lmo mars-p2 mars-arsia-mons-caves"
    if not arrives:
        assert refused(hf4(), first.after, down, thruster="hall-effect") == ["H5d"]
        return
    second = flown(hf4(), first.after, down, thruster="hall-effect")
    assert (stack.wet, stack.fuel_steps, first.fuel_steps + second.fuel_steps) == (8, 7, 6)
    assert second.after.wet == mass("5 1/3")


def test_ex24_turning_at_a_burn_space_is_free():
    path = "leo cycler earth-r4 sso earth-luna-l3 sol-venus-l2 venus-p2 lvo"
    assert flown(hf4(), scout("2x1"), path).paid_burns == 2


def test_ex25_leo_to_ceres_by_the_blue_route():
    start = ship("3x1", dry=3, wet=8)
    first = flown(
        hf4(), start, f"leo cycler earth-r1 {TO_THE_MARS_FLYBY} mars-x2 ceres-b1 ceres-x1"
    )
    assert (first.paid_burns, first.after.wet) == (3, mass("6 1/2"))
    assert first.steps[-2].bonus_burns == 1
    second = flown(hf4(), first.after, "ceres-x1 ceres-x2 ceres-b2 gefion-family-barycenter")
    assert (second.paid_burns, second.after.wet) == (3, mass("5 1/3"))
    assert refused(hf4(), second.after, DOWN_TO_CERES) == ["H6a"]
    third = flown(hf4(), replace(second.after, cards=(card("7x1"),)), DOWN_TO_CERES)
    assert (third.paid_burns, third.after.wet, third.after.fuel_steps) == (1, 5, 7)


def test_ex26_a_sail_halts_at_the_corner():
    sail = ship("2x0,sail", dry=5)
    assert flown(hf4(), sail, TO_THE_RED_CORNER).paid_burns == 2
    assert refused(hf4(), sail, f"{TO_THE_RED_CORNER} eureka-x2") == ["H5c"]
    assert flown(hf4(), sail, TO_MARS_L2).paid_burns == 0


def test_ex27_from_geo_to_deimos_with_one_pivot():
    flight = flown(hf4(), ship("2x0,sail", dry=5), f"{COAST} {TO_MARS_L2} deimos")
    assert (flight.paid_burns, flight.end, flight.move.landing) == (2, "deimos", "powered")


def test_ex28_by_the_green_route_to_mjolnir():
    sail, green = ship("2x0,sail", dry=5), f"{TO_GEO} earth-luna-l1 earth-luna-l5 luna-x1"
    assert flown(hf4(), sail, green).paid_burns == 2
    assert refused(hf4(), sail, f"{green} phobos-b1") == ["H5c"]
    onward = (
        "luna-x1 sol-earth-l4s apophis-x1 venus-b1 sol-venus-l3 venus-b2 apophis-x5"
        " sol-earth-l3 mjolnir-x1 mjolnir-o1 mjolnir"
    )
    assert flown(hf4(), sail, onward).move.landing == "powered"


def test_ex29_the_mars_flyby_pays_toward_ceres():
    flight = flown(hf4(), scout("1x1"), f"{TO_THE_MARS_FLYBY} mars-x2 ceres-b1")
    assert (flight.paid_burns, flight.steps[3].gained, flight.steps[-1].bonus_burns) == (1, 1, 1)


def test_ex30_neither_thruster_may_enter_the_lander_burn():
    stack = ship("3x2", "nasa", dry=4, wet=5)
    assert refused(hf4(), stack, DOWN_TO_CERES, thruster="3x2") == ["H6a"]
    assert refused(hf4(), stack, DOWN_TO_CERES, thruster="nasa") == ["H5d"]
    factory = Situation(factories={"ceres": Factory()})
    assist = {"thruster": "3x2", "situation": factory}
    assert refused(hf4(), stack, DOWN_TO_CERES, landing="factory-assist", **assist) == ["H6c"]
    up = " ".join(reversed(DOWN_TO_CERES.split()))
    assert refused(hf4(), stack, up, liftoff="factory-assist", **assist) == ["H6c"]
    on_minerva = flown(hf4(), stack, "gefion-family-barycenter minerva").after
    landing = flown(hf4(), on_minerva.with_tanks(1), f"minerva {DOWN_TO_CERES}")
    assert (landing.move.thruster, landing.fuel_steps) == ("nasa", 4)


def test_ex31_acetylene_liftoff_from_venus():
    stack = ship("3x2,afterburn=2", dry=5, wet=10)
    owner = having(Effect.POWERSAT, factories={"venus-aerostat-xity": Factory(water=20)})
    assert refused(hf4(), stack, UP_FROM_VENUS, situation=owner) == ["H5c"]
    first = flown(hf4(), stack, UP_FROM_VENUS, situation=owner, afterburn=True)
    assert (first.move.liftoff, first.water_paid, first.net_thrust.total) == ("acetylene", 20, 3)
    assert roll_kinds(first) == ["crash"]
    assert (first.fuel_steps, first.after.wet, first.after.fuel_steps) == (8, 6, 3)
    second = flown(hf4(), first.after, "lvo venus-b6 sol-venus-l1", situation=owner)
    assert (second.paid_burns, second.after.wet) == (1, mass("5 1/3"))


def test_ex32_the_sail_burns_and_the_rest_lands():
    stack = ship("photon heliogyro", "tungsten resistojet", "cascade photovoltaic")
    path = "lmo mars-p2 mars-arsia-mons-caves"
    flight = flown(hf4(), stack, path, thruster="photon-heliogyro", dice=(2,))
    assert (ids(flight.lost), flight.move.landing) == ({"photon-heliogyro"}, "aerobrake")
    assert ids(flight.after.cards) == {"tungsten-resistojet", "cascade-photovoltaic"}


def test_ex33_bonus_burns_cannot_pay_the_way_down_to_venus():
    path = "sol-earth-l2 venus-flyby venus-p1 lvo venus-d1 venus-p4 venus-aerostat-xity"
    flight = flown(hf4(), scout("1x2"), path, dice=(3, "finao", 4))
    assert (flight.steps[0].gained, flight.paid_burns, flight.fuel_steps) == (2, 1, 2)
    assert roll_kinds(flight) == ["aerobrake", "crash", "aerobrake"]
    assert (flight.move.landing, flight.aqua_paid) == ("aerobrake", 4)
    assert refused(hf4(), ship("1x2", dry=5), path) == ["H5d"]


def test_ex34_the_solar_oberth_pays_base_thrust():
    stack = ship("photon heliogyro", "taikonauts", wet=8)
    halted = flown(hf4(), stack, "oberth-b1 oberth-b2", thruster="photon-heliogyro").after
    flight = flown(hf4(), halted, "oberth-b2 solar-oberth oberth-b3", thruster="taikonauts")
    assert (flight.fuel_steps, flight.steps[0].gained, roll_kinds(flight)) == (9, 14, ["crash"])


def test_ex35_a_full_dirt_rocket_is_assisted_off_psyche():
    full = ship("helical railgun", "triggered decay", wet=32, grade="dirt")
    factory = Situation(factories={"psyche": Factory()})
    flight = flown(hf4(), full, "psyche psyche-s1", situation=factory)
    assert (full.dry, full.fuel_steps, flight.net_thrust.total) == (3, 37, 3)
    assert flight.move.liftoff == "factory-assist"


def test_ex36_the_owners_powersat_waives_the_assist_rolls():
    borrowed = Situation(factories={"psyche": Factory(powersat=True)})
    down = flown(hf4(), scout("3x1"), "psyche-x1 psyche-s1 psyche", situation=borrowed)
    up = flown(hf4(), down.after.with_tanks(7), "psyche psyche-s1 psyche-x1", situation=borrowed)
    assert (roll_kinds(down), roll_kinds(up)) == (["crash"], [])


def test_ex37_three_bonus_pivots_from_the_termination_shock():
    path = "termination-shock heliopause-c3 heliopause-c4 heliopause heliopause-c5 heliopause-c6"
    rider = freighter("magnetic mirror beam rider")
    flight = flown(hf4(), rider, path)
    assert (sum(step.bonus_pivot for step in flight.steps), flight.paid_burns) == (3, 0)
    assert refused(hf4(), rider, f"{path} heliopause-c7") == ["1B4"]


def test_ex40_a_glitch_takes_only_the_cards_that_equal_the_die():
    names = "cascade photovoltaic", "buckyball", "casimir", "hall effect", "de laval"
    stack = ship(*names, wet=8, glitched=True)
    assert sorted(each.rad_hard for each in stack.cards) == [1, 3, 3, 5, 6]
    flight = flown(hf4(), stack, "earth-b2 mars-flyby", dice=(3,))
    assert ids(flight.lost) == {"buckyball-c60-photovoltaic", "casimir-battery"}
    assert flight.rolls[0].safe == Fraction(2, 6)
    assert flight.after.glitched


def test_1b5_a_freighter_as_cargo_powers_a_gigawatt_thruster_off_luna():
    names = "spheromak", "rotary dirt launcher", "marangoni light", "tin droplet light"
    stack = ship(*names, grade="isotope").with_tanks(1)
    path = "luna-aristarchus-plateau luna-d1 earth-r1 cycler leo"
    assert refused(hf4(), freighter("rotary dirt launcher"), path)[0] == "1B4b"
    flight = flown(hf4(), stack, path, afterburn=True)
    assert (flight.end, flight.fuel_steps) == ("leo", 2)
    assert "rotary-dirt-launcher" in flight.move.supports


def test_1b6c_a_promoted_freighter_assists_itself_off_eichsfeldia():
    fleet, path = freighter("d-nanotube"), "eichsfeldia vesta-family-barycenter vesta-b1 vesta-x2"
    claimed = Situation(claims=frozenset({"eichsfeldia"}))
    assert flown(hf4(), fleet, path, situation=claimed).move.liftoff == "factory-assist"
    assert refused(hf4(), fleet, path) == ["1B4b"]


class TestMistakesOfOtherPlanners:
    def test_net_thrust_6_does_not_land_on_ceres(self):
        (violation,) = attempt(hf4(), scout("6x1"), DOWN_TO_CERES)
        assert str(violation) == (
            "Net thrust 6 does not exceed size 6 of Ceres (H6a). Raise net thrust to 7."
        )
        assert flown(hf4(), scout("7x1"), DOWN_TO_CERES).end == "ceres"

    def test_net_thrust_1_does_not_leave_a_size_1_site(self):
        assert refused(hf4(), scout("1x1"), "deimos sol-mars-l2") == ["H6a"]
        assert flown(hf4(), scout("2x1"), "deimos sol-mars-l2").move.liftoff == "powered"

    def test_no_stopping_on_a_lander_burn(self):
        assert refused(hf4(), scout("14x1"), "lmo mars-d1") == ["H5e"]

    def test_no_u_turn_within_a_move(self):
        assert refused(hf4(), scout("9x1"), "earth-b2 mars-flyby earth-b2") == ["H4e"]

    def test_a_bonus_does_not_pay_for_a_lander_burn(self):
        path = "sol-earth-l2 venus-flyby venus-p1 lvo venus-d1 venus-p4 venus-aerostat-xity"
        (violation,) = attempt(hf4(), scout("0x1"), path)
        assert violation.rule == "H5c"
        assert "bonus burns cannot pay for a lander burn" in violation.message

    def test_every_corner_to_comet_halley_is_a_pivot(self):
        path = "halley-b1 halley-c1 halley-c2 halley-c3 halley-c4 halley-c5 halley-b2"
        flight = flown(hf4(), scout("11x1"), path)
        assert (sum(step.pivot for step in flight.steps), flight.paid_burns) == (5, 11)

    @pytest.mark.parametrize(("year", "bonus"), [(BLUE, 2), (YELLOW, 0), (RED, 0)])
    def test_venus_is_open_in_every_season(self, year, bonus):
        flight = flown(hf4(), scout("3x1"), "sol-earth-l2 venus-flyby venus-x5", year)
        assert flight.steps[0].gained == bonus

    def test_wet_mass_8_and_a_half_is_a_transport(self):
        assert refused(hf4(), ship("2x1", dry=4, wet="8 1/2"), TO_GEO) == ["H5c"]
        assert flown(hf4(), ship("2x1", dry=4, wet=8), TO_GEO).paid_burns == 2

    def test_crossing_the_mars_flyby_and_back_saves_a_burn_to_kollaa(self):
        moves = (
            "leo cycler earth-r2 earth-luna-l4 luna-flyby-purple yorp-b2 nereus-x2 sol-mars-l4"
            " oljato-x1 mars-x2",
            "mars-x2 mars-flyby mars-x1",
            "mars-x1 mars-flyby mars-x2 ceres-b1 ceres-x1 vesta-x2",
            "vesta-x2 vesta-b1 vesta-family-barycenter kollaa",
        )
        flights = [flown(hf4(), scout("3x0"), path, year) for year, path in enumerate(moves, RED)]
        assert [flight.paid_burns for flight in flights] == [2, 0, 0, 1]
