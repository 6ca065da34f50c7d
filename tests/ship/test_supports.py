from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.stacks import CATALOGUE, stack, stacks

from hfplan.files.errors import InputError
from hfplan.ship import supports
from hfplan.ship.abilities import Effect
from hfplan.ship.operational import why_not_operational
from hfplan.ship.supports import chains, is_operational

SUPPORTS = [card for card in CATALOGUE if card.supplies or card.therms]
NEEDY = [card for card in CATALOGUE if card.needs]


def chains_of(names, **options):
    cards = stack(names)
    return list(chains(cards[0], cards, **options))


def test_each_need_takes_one_card():  # Ex15
    found = chains_of("hall effect, buckyball, thermo-photovoltaic, microbial")
    assert [chain.modifiers for chain in found] == [
        (card,) for card in stack("buckyball, thermo-photovoltaic, microbial")
    ]


def test_a_longer_chain_is_legal_and_a_reactors_support_does_not_count():  # Ex16
    found = chains_of("ablative plate, valkyrie, lyman alpha, hula-hoop")
    assert {(chain.supports, chain.modifiers) for chain in found} == {
        (stack("valkyrie, lyman alpha"), stack("valkyrie")),
        (stack("lyman alpha"), stack("lyman alpha")),
    }


def test_a_generator_and_a_reactor_support_each_other():
    (through_both,) = chains_of("mass driver, mhd open-cycle, d-t gun")
    assert through_both.modifiers == stack("mhd open-cycle, d-t gun")
    assert through_both.consumption == Fraction(3, 4)
    (reactor_first,) = chains_of("dumbo, mhd open-cycle, d-t gun")
    assert reactor_first.modifiers == stack("d-t gun")


def test_multipliers_multiply_and_a_gw_thruster_ignores_them():
    assert chains_of("ion drive, omeara")[0].consumption == Fraction(1, 4)
    (chain,) = chains_of("spheromak, omeara, pulsating heat pipe")
    assert (chain.modifiers, chain.solar_thrust, chain.needs_sunlight) == ((), False, True)


def test_therms_are_summed_over_the_chain_and_not_used_up():  # Ex17
    cards = stack("vortex confined, d-t fusion tokamak, solar-pumped, hula-hoop heavy")
    assert all(is_operational(card, cards) for card in cards)
    assert not is_operational(cards[0], (*cards[:3], cards[3].light))


def test_a_heatsink_is_used_only_when_it_is_needed():
    assert chains_of("dumbo, pebble bed, li heatsink")[0].heatsinks == stack("li heatsink")
    (chain,) = chains_of("dumbo, pebble bed, li heatsink, qu tube light")
    assert chain.heatsinks == ()


@pytest.mark.parametrize(
    "names",
    [
        "magnetocaloric, optoelectric",  # J4b
        "solar-pumped, magnetocaloric, optoelectric",
        "spheromak, rotary dirt launcher, pulsating heat pipe",  # example 1B5
        "colliding frc, superconducting adductor, cermet, penning trap, hula-hoop",
        "l2 collimator, granular rainbow",
    ],
)
def test_operational(names):
    cards = stack(names)
    assert is_operational(cards[0], cards)
    assert why_not_operational(cards[0], cards) is None


@pytest.mark.parametrize(
    ("names", "dark", "text"),
    [
        ("hall effect, cermet", False, "needs an electric generator"),
        ("dumbo, mini-mag rf", False, "needs a stationary or burst reactor"),
        (
            "vasimr, marx, ericsson",
            False,
            "needs a pulsed generator, but Marx Capacitor Bank needs an electric generator, but"
            " Ericsson Engine needs a stationary or burst reactor",
        ),
        (
            "colliding frc, superconducting adductor, cermet",
            False,
            "needs any reactor 2 times over, on separate cards, and has 1",
        ),
        (
            "l2 collimator, magnetoshell",
            False,
            "needs an electric generator, but Magnetoshell Plasma Parachute cannot support a"
            " Bernal",
        ),
        ("re solar moth", True, "has no sunlight in the Neptune zone without a push (J3a)"),
        (
            "hall effect, cascade photovoltaic",
            True,
            "needs an electric generator, but Cascade Photovoltaic has no sunlight in the Neptune"
            " zone without a push (J3a)",
        ),
        ("salt-water zubrin, tin droplet", False, "is 2 therms short: it needs 5 and has 3"),
        (
            "monatomic, pebble bed",  # Ex14
            False,
            "is 1 therm short: it needs 1 (Pebble Bed Fission 1) and has none; an afterburn cools"
            " it for that move (J4d)",
        ),
        (
            "solar-pumped, magnetocaloric",
            False,
            "is 2 therms short: it needs 2 and has none, as Magnetocaloric Refrigerator needs an"
            " electric generator",
        ),
    ],
)
def test_what_a_card_lacks(names, dark, text):
    cards = stack(names)
    assert why_not_operational(cards[0], cards, dark) == text


def by_brute_force(card, cards, dark, spare):
    """(supports, modifiers) for every assignment of suppliers to all needs in the stack."""
    cards = [c for c in cards if not (dark and c.solar)]
    if card not in cards:
        return
    if card.deck == "bernal":
        cards = [c for c in cards if not c.has(Effect.LIGHT_DUTY)]
    slots = [(c, need) for c in cards for need in c.needs]
    radiators = [c for c in cards if c.therms and c != card]
    fitting = [[s for s in cards if s != c and s.supplies & need] or [None] for c, need in slots]
    for choice in product(*fitting):
        links = [(c, need, s) for (c, need), s in zip(slots, choice, strict=True)]

        def reach(start, screens=(), links=links):
            found = list(start)
            for c in found:
                if c and c.deck not in screens:
                    found += {s for user, _, s in links if user == c} - set(found)
            return set(found)

        for used in (u for n in range(len(radiators) + 1) for u in combinations(radiators, n)):
            members = reach([card, *used])
            own = [link for link in links if link[0] in members]
            if None in members or len(set(own)) < len(own):
                continue
            if sum(c.therms_needed - c.therms for c in members) <= spare:
                counting = reach([card], ("radiator", "reactor", "freighter", "gw-thruster"))
                yield frozenset(members - {card, *used}), frozenset(counting - {card})


@given(st.sampled_from(NEEDY), stacks(SUPPORTS, 7), st.booleans(), st.integers(0, 1))
def test_chains_agree_with_brute_force(card, others, dark, spare):
    cards = (card, *(other for other in others if card.id not in (other.id, other.other_side)))
    legal = set(by_brute_force(card, cards, dark, spare))
    found = chains(card, cards, dark=dark, spare_therms=spare)
    found = {(frozenset(chain.supports), frozenset(chain.modifiers)) for chain in found}
    # Chains that power a radiator which they do not need are left out.
    assert found <= legal
    assert all(any(s <= more and m == same for s, m in found) for more, same in legal)
    if not spare:
        assert (why_not_operational(card, cards, dark) is None) == bool(legal)
        assert why_not_operational(card, cards, dark) != ""


def test_made_up_cards_cannot_take_for_ever(monkeypatch):
    monkeypatch.setattr(supports, "MAX_STEPS", 1000)
    bank = replace(CATALOGUE.find("marx"), supplies=frozenset({"electric"}))
    cards = (*stack("hall effect"), *(replace(bank, id=f"bank-{n}") for n in range(20)))
    with pytest.raises(InputError, match="too many ways"):
        list(chains(cards[0], cards))
