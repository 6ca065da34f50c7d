import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.stacks import CATALOGUE, stack, stacks

from hfplan.board.model import Space
from hfplan.rulebook.zones import ZONES
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.build import build_ship
from hfplan.ship.situation import Factory, Situation
from hfplan.ship.summary import summarize
from hfplan.ship.thrust import activations

PUSH = Ability(Effect.POWERSAT)
PLAIN = Situation()


def first_thruster(names, zone="earth", *abilities, kind="burn", factories=None, **figures):
    ship = build_ship(names.split(", "), **figures)
    situation = Situation(abilities, factories=factories or {})
    return summarize(ship, situation, Space("here", kind, zone)).thrusters[0]


def thrust(*arguments, **figures):
    net = first_thruster(*arguments, **figures).net_thrust
    return net and net.total


def test_the_class_is_that_of_the_exact_position():  # Ex11
    assert [thrust("1x1", dry=7, wet=wet) for wet in ("8 1/2", 8)] == [0, 1]


def test_a_support_modifies_thrust():  # Ex12
    net = first_thruster("hall effect, radioisotope stirling").net_thrust
    assert str(net) == "3 base + 0 scout - 2 Radioisotope Stirling = 1"


def test_solar_thrust_follows_the_zone_and_fails_at_neptune():
    found = [thrust("hall effect, cascade photovoltaic", zone) for zone in ZONES]
    assert found == [5, 4, 3, 2, 1, 0, -1, -2, None]
    assert thrust("hall effect, cascade photovoltaic", "neptune", PUSH) == 3 - 6 + 1  # OP13
    assert thrust("electric sail", "mars", dry=5) == 1  # Ex13


def test_two_suns_count_once():
    assert thrust("hall effect, cascade photovoltaic", "mars", dry=8) == 2
    assert thrust("magbeam, cascade photovoltaic", "mars", dry=8) == 3


def test_a_screened_solar_card_changes_no_thrust_but_fails_at_neptune():  # OP14
    names = "ablative nozzle, d-t gun, flywheel compulsator"
    assert [thrust(names, zone) for zone in ("mercury", "uranus", "neptune")] == [4, 4, None]


def test_a_push_for_another_triangle_does_not_light_this_chain():
    assert thrust("dumbo, d-d fusion magneto-inertial, esa", "neptune") is None


def test_an_afterburn_may_be_the_only_cooling():  # Ex14
    ship = build_ship(["monatomic", "pebble bed"], tanks=1)
    assert [each.afterburn for each in activations(ship, PLAIN)] == [True]
    thruster = first_thruster("monatomic, pebble bed", tanks=1)
    assert (thruster.net_thrust, thruster.options[0].boosted.total) == (None, 4 + 1 + 2 + 4)


def test_fuel_of_too_low_a_grade_pays_no_afterburn():
    ship = build_ship(["nasa"], tanks=3, grade="dirt")
    assert [each.afterburn for each in activations(ship, PLAIN)] == [False]
    assert first_thruster("nasa", tanks=3, grade="dirt").options[0].burns == 0


@pytest.mark.parametrize(("tanks", "boosted"), [(3, 11), (2, 12)])
def test_the_class_is_read_after_the_afterburn(tanks, boosted):  # Ex20
    names = "spheromak, pulsating heat pipe, granular rainbow"
    assert first_thruster(names, tanks=tanks).options[0].boosted.total == boosted
    assert first_thruster("3x1,afterburn=1", dry=7, wet="8.5").options[0].boosted.total == 4


def test_a_gw_thruster():  # Ex21
    (option,) = first_thruster("spheromak, pulsating heat pipe, palmer lsp", wet=12).options
    assert (option.plain.total, option.boosted.total) == (5, 11)


def test_pushes_do_not_add_up():
    beam = Ability(Effect.MASS_BEAM, 2)
    cases = [(), (beam,), (PUSH,), (PUSH, PUSH), (PUSH, beam)]
    assert [thrust("3x1,push", "earth", *each, dry=5) for each in cases] == [3, 3, 4, 4, 5]
    assert [thrust("magbeam", "earth", *each, dry=5) for each in cases] == [4, 4, 7, 7, 7]
    assert thrust("3x1", "earth", PUSH, dry=5) == 3
    assert thrust("3x1,push, esa", dry=5) == 4


def test_a_freighter_has_thrust_1_whatever_it_weighs():
    assert [thrust("kests", "earth", *each) for each in ((), (PUSH,))] == [1, 2]
    assert thrust("poodle", kind="site", factories={"here": Factory()}) == 3
    assert [thrust("antiproton sail", kind=kind) for kind in ("burn", "belt")] == [1, 2]


def test_valkyrie_spares_no_soft_card_and_needs_none():
    names = ["ablative plate", "valkyrie", "ultracold", "hula-hoop", "bubble membrane"]
    hot = [each for each in activations(build_ship(names), PLAIN) if each.irradiated]
    assert {(each.irradiated, each.chain.radiators) for each in hot} == {
        (stack("bubble membrane"), stack("hula-hoop"))
    }
    soft = build_ship(["ablative plate", "valkyrie", "penning trap", "hula-hoop"])
    assert {each.chain.supports for each in activations(soft, PLAIN)} == {stack("penning trap")}


def test_a_bernal_aboard_gives_no_ability_though_it_is_operational():
    assert thrust("collimator lab, superconducting adductor") == 3 - 1
    assert thrust("l2 collimator, superconducting adductor") == 3 - 1
    assert not active_abilities(stack("collimator lab"), PLAIN).has(Effect.POWERSAT)
    assert active_abilities(stack("cancer lab, jtec, nasa"), PLAIN).cards[2].rad_hard == 4


def test_abilities_from_elsewhere():
    reactor, field = Ability(Effect.CREW_REACTOR, where="exotic"), Ability(Effect.FORCE_FIELD, 3)
    assert [thrust("timberwind, nasa", "earth", *each) for each in ((), (reactor,))] == [None, 7]
    assert thrust("dumbo, nasa", "earth", reactor) is None
    assert thrust("electric sail", "earth", Ability(Effect.SOLAR_THRUST, 2)) == 2 + 2 + 2
    assert active_abilities(stack("nasa"), Situation((field,))).cards[0].rad_hard == 7


def test_finao_and_exposure():
    stacks_ = ("nasa", "anonymous", "josephson", "anonymous, josephson")
    assert [active_abilities(stack(names), PLAIN).finao_price for names in stacks_] == [4, 3, 2, 1]
    assert active_abilities(stack("anonymous"), Situation(crew_privilege=False)).finao_price == 4
    assert active_abilities(stack("photon kite, nasa"), PLAIN).exposed == stack("nasa")


def test_only_unbeaten_chains_are_shown():
    thruster = first_thruster("dumbo, cermet, h-6li fusor, vcr light bulb, hula-hoop")
    shown = [option.activation.chain.supports for option in thruster.options]
    assert shown == [stack("cermet"), stack("vcr light bulb")]


FLYING = [c for c in CATALOGUE if c.mass < 4 and (c.triangle or c.supplies or c.therms)]


@given(stacks(FLYING, 9), st.sampled_from(ZONES), st.booleans())
def test_the_summary_gives_the_best_thrust_or_a_reason(cards, zone, pushed):
    ship, place = build_ship(cards), Space("here", "burn", zone)
    situation = Situation((PUSH,) * pushed)
    summary = summarize(ship, situation, place)
    for thruster in summary.thrusters:
        totals = [
            each.net_thrust(ship.wet, place, situation).total
            for each in activations(ship, situation)
            if each.thruster == thruster.card and each.works_at(place) and not each.afterburn
        ]
        assert (thruster.net_thrust and thruster.net_thrust.total) == max(totals, default=None)
        assert bool(summary.faults.get(thruster.card)) == (not totals)
