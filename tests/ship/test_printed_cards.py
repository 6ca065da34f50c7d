"""Every figure of the catalogue against the reference tables, with their known errors mended."""

import csv
import re
from fractions import Fraction

import pytest
from support.stacks import CATALOGUE

from hfplan.files.names import fold
from hfplan.ship.abilities import Effect
from hfplan.ship.card import REACTORS, Triangle

FILES = {
    "thrusters": ("thruster", "white", "black"),
    "robonauts": ("robonaut", "white", "black"),
    "refineries": ("refinery", "white", "black"),
    "generators": ("generator", "white", "black"),
    "reactors": ("reactor", "white", "black"),
    "radiators": ("radiator", "white", "black"),
    "gw-thrusters": ("gw-thruster", "black", "purple"),
    "freighters": ("freighter", "black", "purple"),
    "bernals": ("bernal", "white", "purple"),
    "colonists": ("colonist", "white", "purple"),
}
ICONS = {
    "\u27db": "pulsed",
    "e": "electric",
    "X": "exotic",
    "\u223f": "stationary",
    "\U0001f4a3": "burst",
}
NO_ICONS = dict.fromkeys(("Push", "Solar", "Air Eater", "Missile", "Raygun", "Buggy"), "FALSE")
CORRECTIONS = {
    "D-D Fusion Magneto-Inertial": {"Solar": "TRUE"},
    "Ultracold Neutrons": {"Air Eater": "TRUE"},
    "Rock Rats Miners' Union": {"Air Eater": "FALSE"},
    "Siren Cybernautics Inc.": NO_ICONS,
    "Josephson Implants": NO_ICONS,
    "Kaluga Naniteers": {"Push": "FALSE"},
}


def table(shared, name):
    """Rows by column. Icons become sets under `needs` and `supplies`."""
    with open(shared / "reference/cards" / f"{name}.csv", encoding="utf-8", newline="") as file:
        groups, columns, *records = csv.reader(file)
    for record in records:
        row, group = {"needs": set(), "supplies": set()}, ""
        for label, column, value in zip(groups, columns, record, strict=True):
            group, column = label or group, " ".join(column.split())
            if icon := ICONS.get(column.split()[0]):
                if value == "TRUE":
                    row["needs" if group == "Support Requirements" else "supplies"].add(icon)
            else:
                row[f"light {column}" if group == "Light Side" else column] = value.strip()
        yield row | CORRECTIONS.get(row["Name"], {})


def number(text):
    return int(text) if text else None


def triangle(deck, row):
    pivots, afterburn = int(row.get("Bonus Pivots") or 0), number(row.get("Afterburn"))
    if deck == "freighter":
        return Triangle(1, 0, pivots=pivots, pushable=True)
    if not row.get("Thrust"):
        return None
    figures = int(row["Thrust"]), Fraction(row["Fuel Consumption"])
    if deck == "gw-thruster":
        return Triangle(*figures, "isotope", afterburn and 1, afterburn or 1)
    if deck == "bernal":
        return Triangle(*figures, "dirt", pushable=row["Powersat"] == "TRUE")
    return Triangle(*figures, row["Fuel Type"].lower(), afterburn, 1, pivots, row["Push"] == "TRUE")


def needs(row):
    found = [row["needs"] - REACTORS, row["needs"] & REACTORS]
    found += [REACTORS] * 2 * (row.get("Any Reactor") == "TRUE")  # only the Colliding FRC
    return tuple(frozenset(need) for need in found if need)


def expected(deck, row, front):
    def whole_card(column):
        return None if front.get(column, "") in ("", "n/a") else front[column]

    def word(text):
        return text.lower() if text and len(text) > 1 else text

    therms, future = int(row.get("Therms") or 0), row.get("Future", "").partition(" FUTURE")[0]
    return {
        "deck": deck,
        "mass": int(row["Mass"]),
        "rad_hard": int(row["Rad-Hard"]),
        "spectral": word(whole_card("Spectral Type")),
        "promotion": word(whole_card("Promotion Colony")),
        "colour": word(whole_card("Ideology")),
        "specialty": word(whole_card("Specialty")),
        "human": front.get("Type") == "Human",
        "triangle": triangle(deck, row),
        "solar": row.get("Solar") == "TRUE",
        "air_eater": row.get("Air Eater") == "TRUE",
        "isru": number(row.get("ISRU")),
        "platforms": {p.lower() for p in ("Missile", "Raygun", "Buggy") if row.get(p) == "TRUE"},
        "needs": needs(row),
        "supplies": row["supplies"],
        "therms": therms if deck == "radiator" else 0,
        "therms_needed": 0 if deck == "radiator" else therms,
        "thrust_modifier": int(row.get("Thrust Modifier") or 0),
        "fuel_modifier": Fraction(row.get("Fuel Consumption Modifier") or 1),
        "load_limit": number(row.get("Load-Limit")),
        "factory_loading_only": row.get("Factory Loading Only") == "TRUE",
        "future": fold(future).replace(" ", "-") or None,
    }


@pytest.mark.parametrize("name", FILES)
def test_every_figure_matches_the_reference_table(shared, name):
    deck, *sides = FILES[name]
    rows = list(table(shared, name))
    cards = [CATALOGUE.find(row["Name"]) for row in rows]
    assert set(cards[::2]) == set(CATALOGUE.deck(deck))
    for place, (row, card) in enumerate(zip(rows, cards, strict=True)):
        front = rows[place - place % 2]
        figures = expected(deck, row, front)
        assert {key: getattr(card, key) for key in figures} == figures, card
        assert CATALOGUE.flip(card) == cards[place ^ 1]
        robot_front = row.get("Type") == "Robot"
        assert card.side == ("black" if robot_front else sides[place % 2]), card
        if deck == "radiator":
            light = [int(row[f"light {key}"]) for key in ("Mass", "Rad-Hard", "Therms")]
            assert [card.light.mass, card.light.rad_hard, card.light.therms] == light, card
            assert (card.light.needs, card.light.abilities) == (card.needs, card.abilities)


@pytest.mark.parametrize("name", FILES)
def test_abilities_stand_where_the_table_has_text_and_use_its_figures(shared, name):
    for row in table(shared, name):
        card, text = CATALOGUE.find(row["Name"]), row.get("Ability", "")
        assert bool(card.abilities) == bool(text), card
        assert all(ability.home == text.startswith("HOME") for ability in card.abilities), card
        printed = {int(figure) for figure in re.findall(r"(?<!Module )\b\d+\b", text)}
        # The cards say "under size 6" where the effect gives the largest size allowed.
        typed = {a.amount + (a.effect is Effect.LANDS_UNAIDED) for a in card.abilities if a.amount}
        assert typed == printed - ({1} if card.has(Effect.NANITES) else set()), card


def test_the_crews_match_the_rules(shared):
    text = (shared / "rules/hf4-turns.md").read_text(encoding="utf-8")
    rows = [line.strip("| ").split(" | ") for line in text.splitlines() if " | CQ0" in line]
    assert len(rows) == len(CATALOGUE.faces("crew")) == 12
    for clout, name, colour, code, mass, rad, thrust, use, fuel, burn, push, isru, *rest in rows:
        card, (platforms, privilege) = CATALOGUE.find(name), rest
        assert (card.name, card.clout, card.colour) == (name, clout, colour.replace("ay", "ey"))
        assert (card.mass, card.rad_hard, card.isru) == (int(mass), int(rad), int(isru))
        assert card.platforms == set(platforms.split(", "))
        assert [fold(ability.effect) for ability in card.abilities] == [fold(privilege)]
        assert (card in CATALOGUE.deck("crew")) == code.endswith("F")
        assert CATALOGUE.flip(card).colour == card.colour
        assert card.human
        if thrust.isdigit():
            price = None if burn == "none" else int(burn)
            assert card.triangle == Triangle(
                int(thrust), int(use), fuel, price, 1, 0, push == "yes"
            )
        else:
            assert card.triangle is None


@pytest.mark.parametrize(
    ("name", "rad_hard", "therms", "effects"),
    [
        ("l2-force-field-bernal", 10, 2, [("force_field", 1, False)]),
        ("force-field-lab", 10, 0, [("force_field", 3, False)]),
        ("catchers-mitt-bernal", 6, 2, [("powersat", 0, True)]),
        ("catchers-mitt-lab", 10, 2, [("powersat", 0, False), ("push_pivot", 0, False)]),
    ],
)
def test_the_bernals_outside_the_box(name, rad_hard, therms, effects):
    card = CATALOGUE[name]
    assert (card.mass, card.rad_hard, card.therms_needed) == (10, rad_hard, therms)
    assert (card.triangle, card.promotion) == (Triangle(3, 3, "dirt", pushable=True), "H")
    assert card.needs == ({"electric"},)
    assert [(a.effect, a.amount, a.home) for a in card.abilities] == effects
    assert card not in CATALOGUE.deck("bernal")
