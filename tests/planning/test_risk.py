"""The odds of a trip, against figures worked out by hand and against every throw of the dice."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from support.flying import PLAIN, RED, flown, freighter, having, row, scout, ship

from hfplan.engine.move import Flight
from hfplan.engine.movement import fly
from hfplan.planning.routes.risk import assess
from hfplan.report.prose import plain
from hfplan.report.risk import percent, risk_json, risk_lines
from hfplan.ship.abilities import Effect
from hfplan.ship.situation import Factory

SOFT = ship("hall effect", "cascade photovoltaic", "casimir", wet=8)  # rad-hardness 5, 1 and 3


def trip(text, craft, *legs, situation=PLAIN, **more):
    """Each leg is a year and a path."""
    board, flights = row(text), []
    for year, path in legs or [(1, None)]:
        flights.append(flown(board, craft, path, year, situation))
        craft = flights[-1].after
    return assess(board, flights, situation, **more), board, flights


def risk_of(*args, **more):
    return trip(*args, **more)[0]


def words(*args, **more):
    risk, board, _ = trip(*args, **more)
    return " ".join(plain(risk_lines(risk, board)).split())


def chances(endangers):
    return {card.id: chance for card, chance in endangers}


def test_bare_figures_give_only_the_hazard_odds():
    risk = risk_of("lagrange - lagrange skull - belt > lagrange parachute", scout("3x1"))
    assert (risk.odds, risk.odds_with_finao, risk.flare_odds) == (None, None, None)
    assert (risk.hazard_odds, risk.finao_bill) == (Fraction(25, 36), 8)


def test_finao_leaves_the_belts():
    risk = risk_of("lagrange - belt - lagrange skull - belt", SOFT)
    assert risk.odds_with_finao == Fraction(4, 6) ** 2
    assert risk.odds == Fraction(4, 6) ** 2 * Fraction(5, 6)


def test_the_bill_covers_the_factory_assist_at_the_crews_price():
    situation = having(factories={"c": Factory()})
    stack = ship("0x1", "anonymous", wet=8)
    board = row("lagrange - lagrange skull - site 5C")
    flight = flown(board, stack, situation=situation, thruster="0x1")
    assert assess(board, [flight], situation).finao_bill == 6


def test_a_roll_already_bought_off_is_not_billed_again():
    board = row("lagrange - lagrange skull - lagrange skull")
    risk = assess(board, [flown(board, SOFT, dice=("finao",))], PLAIN)
    assert (risk.finao_bill, risk.odds) == (4, Fraction(5, 6))


def test_each_belt_names_the_cards_in_danger():
    blue, red = risk_of("lagrange - belt - belt", SOFT, (1, "a b"), (RED, "b c")).belts
    assert chances(blue.roll.endangers) == {"cascade-photovoltaic": Fraction(2, 6)}
    assert chances(red.roll.endangers) == {
        "cascade-photovoltaic": Fraction(4, 6),
        "casimir-battery": Fraction(2, 6),
    }


def test_a_sail_burnt_on_purpose_is_not_a_loss_to_a_roll():
    # Nor can the belt harm it afterwards. The other card is hard enough.
    stack = ship("mag sail", "de laval", dry=5)
    assert risk_of("lagrange > lagrange parachute > belt", stack).odds == Fraction(5, 6)


@pytest.mark.parametrize(
    ("text", "craft", "year"),
    [
        ("lagrange - belt - lagrange skull - belt", SOFT, RED),
        ("lagrange - lagrange flyby=1 - belt - lagrange flyby=1", replace(SOFT, glitched=True), 1),
        ("lagrange - belt - belt - lagrange flyby=1", freighter("poodle", "casimir"), 1),
        ("lagrange - belt - lagrange flyby=1 - belt", freighter("hiiper", "casimir"), 1),
        ("lagrange - belt - lagrange flyby=1 - lagrange flyby=1", freighter("hiiper", "kite"), RED),
        ("lagrange - belt - lagrange flyby=1 - belt", freighter("rotary dirt", "casimir"), RED),
    ],
)
def test_the_odds_are_the_share_of_all_throws_that_harm_nothing(text, craft, year):
    risk, board, (hoped,) = trip(text, craft, (year, None))
    intact = 0
    for dice in product(range(1, 7), repeat=3):
        # A throw may lead to fewer rolls than there are dice; the checker refuses spare ones.
        tries = (replace(hoped.move, dice=dice[:count]) for count in (3, 2, 1))
        outcomes = (fly(board, craft, move, year, PLAIN) for move in tries)
        flight = next(outcome for outcome in outcomes if isinstance(outcome, Flight))
        intact += not (flight.lost or flight.lightened)
    assert 0 < risk.odds / risk.flare_odds == Fraction(intact, 6**3) < 1


@pytest.mark.parametrize(("cargo", "odds"), [("casimir", Fraction(17, 18)), ("shimizu", 1)])
def test_a_glitch_lasts_into_the_next_move_unless_a_human_mends_it(cargo, odds):
    # A 5 or 6 glitches the stack, and then a 3 takes the cargo.
    legs = (1, "a b"), (2, "b c")
    assert (
        risk_of("lagrange - belt - lagrange flyby=1", freighter("poodle", cargo), *legs).odds
        == odds
    )


class TestFlares:
    def test_ex39_a_roll_of_4_in_the_mercury_zone_takes_rad_hardness_5(self):
        stack = ship("hall effect", "triggered decay", wet=8)  # rad-hardness 5 and 6
        (flare,) = risk_of("mercury: lagrange - lagrange", stack, (RED, None)).flares
        assert 4 + flare.modifier == 6
        assert chances(flare.endangers) == {
            "hall-effect": Fraction(1, 3) * Fraction(3, 6),  # on 4, 5 or 6
            "triggered-decay-nuclear-battery": Fraction(1, 3) * Fraction(2, 6),
        }

    def test_waits_count_in_the_odds(self):
        risk = risk_of("lagrange - lagrange - site 1C", SOFT, (6, "a b"), (20, "b c"))
        assert [(flare.year, flare.space) for flare in risk.flares] == [
            (7, "b"),
            (9, "b"),
            (19, "b"),
        ]
        assert risk.odds == risk.flare_odds == (1 - Fraction(5, 18)) ** 3

    def test_a_wait_before_the_first_move(self):
        risk = risk_of("lagrange - site 1C", SOFT, (9, None), since=7)
        assert [(flare.year, flare.space) for flare in risk.flares] == [(7, "a")]

    @pytest.mark.parametrize(
        ("end", "exposed"),
        [
            ("site 1C", False),
            ("belt", False),
            ("lagrange shelter", False),
            ("neptune: lagrange", False),
            ("uranus: lagrange", False),  # 6 - 5 harms only rad-hardness 0
            ("saturn: lagrange", True),
            ("belt sol-belt", True),
        ],
    )
    def test_shelter(self, end, exposed):
        assert bool(risk_of(f"lagrange - {end}", SOFT, (RED, None)).flares) == exposed

    def test_immunities(self):
        board, proof = "mercury: lagrange - lagrange", having(Effect.FLARE_PROOF)
        assert risk_of(board, ship("photon kite"), (RED, None)).flares == ()
        assert risk_of(board, SOFT, (RED, None), situation=proof).flares == ()


class TestReport:
    ROUGH = 'lagrange - belt "Inner" - belt "Outer" - lagrange skull "Rocks"'

    def test_real_cards(self):
        assert words(self.ROUGH, SOFT, (RED, None)) == (
            # 5/6 for the skull, 1/3 for each belt, and 13/18 for the flare.
            "Odds: 7% (65/972) to arrive intact, with 1 hazard roll."
            " Belts: year 7, at each of Inner and Outer:"
            " 2/3 risk to Cascade Photovoltaic; 1/3 risk to Casimir Battery."
            " Flares: unsheltered after year 7, at Rocks: 5/18 risk to Cascade Photovoltaic;"
            " 1/6 risk to Casimir Battery; 1/18 risk to Hall Effect."
            " 72% (13/18) to lose nothing to them (K2d)."
        )

    def test_bare_figures(self):
        said = words(self.ROUGH, scout("3x1"))
        assert "83% (5/6) to survive 1 hazard roll" in said
        assert "2 rolls, harmless to cards of rad-hardness 3 or more" in said

    def test_a_safe_trip_takes_one_line(self):
        said = words("lagrange - belt", ship("nasa"))
        assert said == "Odds: no roll on the way can harm this stack."

    def test_a_possible_glitch(self):
        said = words('lagrange - belt "B" - lagrange flyby=1 "F"', freighter("poodle", "casimir"))
        assert "at B: 1/3 that the cargo glitches the stack" in said
        assert "at F, if a belt has glitched the stack: 1/6 risk to Casimir Battery" in said

    @pytest.mark.parametrize(
        ("chance", "shown"), [("999/1000", "over 99%"), ("1/1000", "under 1%"), ("1", "100%")]
    )
    def test_rounding_never_makes_a_certainty(self, chance, shown):
        assert percent(Fraction(chance)) == shown

    def test_json_is_exact(self):
        data = risk_json(risk_of(self.ROUGH, SOFT))
        assert (data["odds"], data["hazard_odds"], data["finao_bill"]) == ("10/27", "5/6", 4)
        assert data["belts"][0]["endangers"] == [{"card": "cascade-photovoltaic", "chance": "1/3"}]
