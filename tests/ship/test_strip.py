from fractions import Fraction

import pytest

from hfplan.files.errors import InputError
from hfplan.ship.build import build_ship
from hfplan.ship.strip import (
    HF4_STRIP,
    burn,
    parse_mass,
    show_mass,
)


def test_the_whole_strip_matches_the_rules(shared):
    text = (shared / "rules/hf4-movement.md").read_text(encoding="utf-8")
    table = text.partition("| Position | Rank |")[2].partition("\n\n")[0].splitlines()[2:]
    rows = [line.strip("| ").split(" | ") for line in table]
    assert [row[0] for row in rows] == list(map(show_mass, HF4_STRIP.positions))
    for mass, (text, steps, weight, down, right, left) in zip(
        HF4_STRIP.positions, rows, strict=True
    ):
        assert (parse_mass(text), HF4_STRIP.index(mass)) == (mass, int(steps))
        name, modifier = weight.split()
        assert HF4_STRIP.weight_class(mass)[:2] == (name, int(modifier))
        assert down == "-" or show_mass(burn(mass, 1)) == down
        assert right == "-" or show_mass(HF4_STRIP.add_mass(mass, 1)) == right
        assert left == "-" or show_mass(HF4_STRIP.add_mass(mass, -1)) == left


@pytest.mark.parametrize("mass", HF4_STRIP.positions[::2] + HF4_STRIP.positions[-4:], ids=show_mass)
def test_many_steps_are_so_many_single_steps(mass):
    down = heavier = lighter = mass
    for count in range(1, HF4_STRIP.index(mass) + 1):
        down = burn(down, 1)
        assert burn(mass, count) == down
    for count in range(1, 32):
        heavier, lighter = HF4_STRIP.add_mass(heavier, 1), HF4_STRIP.add_mass(lighter, -1)
        assert (HF4_STRIP.add_mass(mass, count), HF4_STRIP.add_mass(mass, -count)) == (
            heavier,
            lighter,
        )
    with pytest.raises(ValueError, match="cannot go"):
        burn(mass, HF4_STRIP.index(mass) + 1)


def test_worked_examples():
    assert HF4_STRIP.index(5) - HF4_STRIP.index(2) == 13  # Ex1
    assert burn(Fraction(8), 15) == Fraction(17, 6)  # Ex2
    assert burn(Fraction(8), 9) == Fraction(13, 3)  # Ex4
    assert HF4_STRIP.add_mass(Fraction(13, 3), 16) == 20
    unloaded = build_ship([], ["3x1"], dry=4, wet="4 1/3")
    unloaded = unloaded.carrying(unloaded.cards, -2)
    assert (unloaded.dry, show_mass(unloaded.wet)) == (2, "2 1/6")  # Ex5
    loaded = build_ship([], ["3x1"], dry=6).with_tanks(4)
    assert (loaded.wet, loaded.fuel_steps) == (10, 8)  # Ex6
    assert build_ship([], ["5x4"], dry=3, wet=32).fuel_steps == 37  # Ex35


def test_losing_cards_moves_both_chits():
    ship = build_ship(["hall effect", "cascade photovoltaic", "qu tube"], tanks=2)
    after = ship.after_losing([ship.cards[1]], [ship.cards[2]])
    assert (ship.dry, after.dry, after.wet, after.cards[1].orientation) == (9, 3, 5, "light")
    with pytest.raises(ValueError, match="aboard"):
        ship.spend(5)


@pytest.mark.parametrize("text", ["8.5", "8,5", "8 1/2", "17/2", "8\u00bd", " 8-1/2 ", "8.50"])
def test_a_mass_as_people_write_it(text):
    assert parse_mass(text) == Fraction(17, 2)


def test_thirds_may_be_rounded():
    assert (parse_mass("5.33"), parse_mass("5.67")) == (Fraction(16, 3), Fraction(17, 3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5.5", "nearest are 5 1/3 and 5 2/3"),
        ("31.5", "nearest are 31 and 32"),
        ("33", "off the fuel strip"),
        ("0", "off the fuel strip"),
        ("1/0", "not a number"),
        ("-3", "not a number"),
        ("nan", "not a number"),
    ],
)
def test_a_mass_that_is_not_on_the_strip(text, message):
    with pytest.raises(InputError, match=message):
        parse_mass(text)
