from fractions import Fraction

import pytest
from support.stacks import CATALOGUE

from hfplan.files.errors import InputError
from hfplan.ship.abilities import Effect
from hfplan.ship.bare import looks_bare, parse_thruster
from hfplan.ship.card import Triangle


@pytest.mark.parametrize(
    ("spec", "triangle"),
    [
        *((spec, Triangle(3, 1)) for spec in ("3x1", "3\u00b71", "3\u20221", " 3 X 1 ", "3*1")),
        *((spec, Triangle(2, Fraction(1, 2))) for spec in ("2x1/2", "2x0.5", "2x0,5", "2x\u00bd")),
        ("7x2,afterburn=1,pivots=1", Triangle(7, 2, afterburn=1, pivots=1)),
        ("7x2 ab=2; Pivot = 1, push", Triangle(7, 2, afterburn=2, pivots=1, pushable=True)),
        ("6x1/10,isotope,afterburn=1,gain=6", Triangle(6, Fraction(1, 10), "isotope", 1, 6)),
        ("0x0,dirt", Triangle(0, 0, "dirt")),
    ],
)
def test_figures_as_people_write_them(spec, triangle):
    card = parse_thruster(spec)
    assert (card.triangle, card.mass, card.rad_hard) == (triangle, 0, None)
    assert looks_bare(spec)
    assert parse_thruster(card.id).triangle == triangle


def test_a_sail():
    card = parse_thruster("2x0,sail,solar")
    assert (card.id, card.solar, card.has(Effect.SAIL)) == ("2x0,solar,sail", True, True)


def test_no_card_name_looks_like_figures():
    assert not [card for card in CATALOGUE if looks_bare(card.name) or looks_bare(card.id)]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("3", "not a thrust triangle"),
        ("3x1" + " " * 200 + ",solar", "not a thrust triangle"),
        ("3x1/0", "not a number"),
        ("41x1", "beyond the limits"),
        ("3x1/101", "beyond the limits"),
        ("3x1,soler", "Did you mean solar"),
        ("3x1,afterburn", "needs a whole number"),
        ("3x1,solar=1", "takes no value"),
        ("3x1,push,push", "given twice"),
        ("3x1,dirt,isotope", "one fuel grade"),
        ("3x1,gain=2", "Add afterburn"),
    ],
)
def test_faulty_figures(spec, message):
    with pytest.raises(InputError, match=message):
        parse_thruster(spec)
