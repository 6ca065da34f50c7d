from pathlib import Path

import pytest
from support.stacks import CATALOGUE

from hfplan.files.errors import InputError
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.build import MAX_CARDS, build_ship
from hfplan.ship.loading import ShipSpec, load_ship
from hfplan.ship.situation import Factory

EXAMPLES = Path(__file__).parents[2] / "examples"


def load(cards="", path=None, **given):
    return load_ship(ShipSpec(cards=cards.split(", ") if cards else (), **given), path)


def effects(**given):
    return [ability.effect for ability in load(**given).situation.abilities]


def test_mass_and_fuel_follow_from_the_cards():  # Ex23
    loaded = load("hall effect, cascade photovoltaic, tungsten resistojet", tanks=3)
    assert (loaded.ship.dry, loaded.ship.wet, loaded.ship.fuel_steps) == (5, 8, 7)
    assert loaded.fuel_given


def test_defaults():
    sail = load("photon kite")
    assert (sail.ship.dry, sail.ship.wet, sail.ship.grade, sail.fuel_given) == (
        1,
        1,
        "water",
        False,
    )
    assert load("photon kite", cargo=6).ship.dry == 6
    assert load("nasa, salt-water zubrin").ship.grade == "isotope"
    assert load("mass driver").ship.grade == "water"
    assert load("poodle, nanobot").ship.craft == "freighter"
    assert load("poodle, nasa").ship.craft == "rocket"
    assert load("fission gcr", craft="Mobile Factory").ship.craft == "mobile-factory"
    assert load(powersat=True).ship is None


@pytest.mark.parametrize(
    ("cards", "given", "message"),
    [
        ("hall effect", {"wet": "1.67"}, "below the dry mass of 2"),
        ("nasa", {"wet": "3", "tanks": 2}, "fuel is given twice"),
        ("hall effect", {"dry": 1}, "less than the 2 that the cards weigh"),
        ("nasa", {"dry": 3, "cargo": 2}, "already counts the cargo"),
        ("nasa", {"cargo": -1}, "cannot be negative"),
        ("nasa", {"tanks": -1}, "Load from 0 to 31"),
        ("nasa", {"tanks": 32}, "Load from 0 to 31"),
        ("nasa", {"cargo": 32}, "dry mass 33"),
        ("nasa", {"grade": "watter"}, "Did you mean water"),
        ("", {"thrusters": ["3x1"]}, "--dry"),
        ("", {"dry": 3}, "no cards and no thruster"),
        ("nasa, NASA", {}, "given twice"),
        ("bubble light, bubble heavy", {}, "given twice"),
        ("hall effect, ion drive", {}, "two faces of one card"),
        ("poodle", {"tanks": 1}, "no fuel strip"),
        ("nasa", {"craft": "freighter"}, "needs its freighter card"),
        ("poodle", {"craft": "mobile-factory"}, "promoted freighter"),
        ("fission gcr, nanobot", {"craft": "mobile-factory"}, "carries no cargo"),
        ("", {"factories": ["leo"]}, "not a site"),
        ("", {"factories": ["ceres,colny"]}, "Did you mean colony"),
        ("", {"factories": ["ceres,water"]}, "whole number of tanks"),
        ("", {"factories": ["ceres,powersat"]}, "Add borrowed"),
        ("", {"factories": ["ceres", "ceres,borrowed"]}, "given twice"),
        ("", {"abilities": ["hall effect"]}, "no ability that reaches"),
        ("collimator lab", {"abilities": ["l2 collimator"]}, "both anchored and aboard"),
        ("", {"house": ["flyby"]}, "flyby-once"),
    ],
)
def test_contradictions_are_refused(cards, given, message):
    with pytest.raises(InputError, match=message):
        load(cards, **given)


def test_a_stack_has_a_limit():
    specs = [f"{thrust}x1" for thrust in range(MAX_CARDS + 1)]
    assert len(build_ship([], specs[1:], dry=1).cards) == MAX_CARDS
    with pytest.raises(InputError, match="limit"):
        build_ship([], specs, dry=1)
    reactors = CATALOGUE.deck("reactor")
    assert len(build_ship(reactors[:10]).cards) == 10
    with pytest.raises(InputError, match="11 generators and reactors"):
        build_ship(reactors[:11])


def test_factories():
    given = ["ceres, water=12", "vesta,borrowed,powersat"]
    situation = load(factories=given, colonies=["ceres", "deimos"], claims=["psyche"]).situation
    assert situation.factories == {
        "ceres": Factory(colony=True, water=12),
        "vesta": Factory(powersat=True),
        "deimos": Factory(colony=True),
    }
    assert (situation.claims, situation.abilities) == ({"psyche"}, ())


def test_only_an_own_factory_on_a_push_site_gives_powersat():
    assert effects(factories=["mercury north pole"], anarchy=True) == [Effect.POWERSAT]
    borrowed = load(factories=["mercury north pole,borrowed"]).situation
    assert (borrowed.abilities, *borrowed.factories.values()) == ((), Factory(powersat=True))


def test_abilities_from_cards_elsewhere():
    assert load(abilities=["Mass Beam"]).situation.abilities == (Ability(Effect.MASS_BEAM, 2),)
    assert effects(abilities=["esa", "open source finao"]) == ["powersat", "open_source_finao"]
    assert effects(abilities=["eugenic pilgrims"]) == [Effect.PRIVILEGE_IN_ANARCHY]
    assert Effect.POWERSAT in effects(cards="anonymous", abilities=["group mind"])


def test_anarchy_stops_only_privileges():
    assert effects(abilities=["esa"], anarchy=True) == []
    assert effects(abilities=["l2 collimator"], anarchy=True) == [Effect.POWERSAT]
    assert not load("esa", anarchy=True).situation.crew_privilege
    assert load("esa, eugenic pilgrims", anarchy=True).situation.crew_privilege


@pytest.mark.parametrize(
    ("cards", "given", "said", "silenced_by"),
    [
        ("nasa", {}, "No fuel was given", {"tanks": 0}),
        ("hall effect", {}, "can be pushed", {"abilities": ["esa"]}),
        ("magbeam", {}, "+3 thrust", {"powersat": True}),
        ("inflatable", {}, "beyond the Ceres zone", {"powersat": True}),
        ("poodle", {}, "begins at a factory", {"factories": ["ceres"]}),
        ("poodle, nasa", {}, "rides as cargo", {"craft": "rocket"}),
        ("fission gcr", {"craft": "mobile-factory"}, "--claim", {"claims": ["ceres"]}),
        ("nasrda", {}, "Mooncable can add 1 tank", {"anarchy": True}),
        ("mass driver", {"abilities": ["nasrda"]}, "7 tanks", {"abilities": []}),
        ("norse", {"glitched": True}, "repair the glitch", {"glitched": False}),
        ("tourism cycler", {}, "not anchored", {"cards": "tourism hotel"}),
        ("solar cell lab", {}, "not anchored", {"cards": "hall effect"}),
        ("anonymous", {"anarchy": True}, "Anarchy", {"anarchy": False}),
        ("group mind", {"abilities": ["mass beam"]}, "both", {"abilities": ["nasa"]}),
        ("nasa, qu tube", {}, "heavy end up: Qu Tube", {"cards": "nasa, qu tube heavy"}),
        ("salt-water zubrin", {}, "isotope", {"grade": "isotope"}),
        ("nasa", {"tanks": 1, "grade": "dirt"}, "cannot burn dirt", {"grade": "water"}),
        ("nasa", {"dry": 24}, "cannot move", {"dry": 23}),
    ],
)
def test_a_note_stands_until_the_state_is_given(cards, given, said, silenced_by):
    assert said in " ".join(load(cards, **given).notes)
    assert said not in " ".join(load(**{"cards": cards, **given, **silenced_by}).notes)


def test_a_plain_ship_has_no_notes():
    assert load("dumbo, cermet, nasa", tanks=2).notes == ()
    assert load_ship(ShipSpec(cards=["nasa"]), finds_fuel=True).notes == ()


def test_options_override_the_file_and_add_to_its_situation():
    path = EXAMPLES / "ship.toml"
    saved = load(path=path)
    assert (saved.ship.name, saved.ship.wet, saved.fuel_given) == ("Mars prospector", 8, True)
    assert load(path=path, tanks=0).ship.wet == 5
    changed = load("nasa", path, wet="3", factories=["ceres", "deimos,water=3"])
    assert (changed.ship.dry, changed.ship.wet) == (1, 3)
    assert changed.situation.factories == {"deimos": Factory(water=3), "ceres": Factory()}


def test_a_cards_file_is_found_beside_the_ship_file(tmp_path):
    (tmp_path / "mine.toml").write_text((EXAMPLES / "cards.toml").read_text())
    (tmp_path / "ship.toml").write_text('Cards = "teakettle"\ncard-files = "mine.toml"\nwet = 8.5')
    assert load(path=tmp_path / "ship.toml").ship.fuel_steps == 30


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ('cards = [\n"nasa",\n"hal efect"]', 3, "Did you mean Hall Effect"),
        ('cards = "hall effect"\nwet = 1', 2, "below the dry mass"),
        ('cards = "nasa"\nas = "frieghter"', 2, "Did you mean freighter"),
        ('cards = "nasa"\ntank = 2', 2, "Did you mean tanks"),
        ('cards = "nasa"\ntanks = true', 2, "will not do"),
        ('cards = "nasa"\ntanks = false', 2, "will not do"),
        ('cards = "nasa"\nfactories = "leo"', 2, "not a site"),
        ('version = 2\ncards = "nasa"', 1, "Upgrade"),
        ("", None, "holds no ship"),
    ],
)
def test_a_fault_in_the_file_has_its_line(tmp_path, text, line, message):
    path = tmp_path / "ship.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=message) as caught:
        load(path=path)
    assert (caught.value.file, caught.value.line) == (str(path), line)


def test_a_fault_in_an_option_is_not_blamed_on_the_file():
    with pytest.raises(InputError) as caught:
        load(path=EXAMPLES / "ship.toml", factories=["leo"])
    assert caught.value.file is None
