import subprocess
import sys
from dataclasses import astuple
from importlib.resources import files
from pathlib import Path

import pytest
from support.stacks import CATALOGUE

from hfplan.files.errors import InputError
from hfplan.ship import catalogue as catalogue_module
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.card import DECKS, REACTORS, Triangle
from hfplan.ship.card_file import entries
from hfplan.ship.catalogue import load_catalogue
from hfplan.ship.descriptions import describe, effect_name, parse_ability

EXAMPLE = Path(__file__).parents[2] / "examples/cards.toml"


def test_the_quick_listing_agrees_with_reading_each_file_whole():
    texts = [(files("hfplan.ship.cards") / f"{deck}.toml").read_text() for deck in DECKS]
    whole = [entry for text in texts for entry in entries(text, "deck")]
    assert [entry.card for entry in whole] == list(CATALOGUE)
    assert len(CATALOGUE) == 238 + 12 + 4
    for entry in whole:
        for name in (entry.card.id, entry.card.name, entry.card.name.upper(), *entry.aliases):
            assert CATALOGUE.find(name) == entry.card


@pytest.mark.parametrize(
    ("text", "id", "end"),
    [
        ("hall", "hall-effect", None),
        ("NASA", "nasa", None),
        ("un", "un", None),
        ("prc", "taikonauts", None),
        ("russia", "roscosmos", None),
        ("india", "isro", None),
        ("japan", "shimizu", None),
        ("nigeria", "nasrda", None),
        ("magnetic sail", "mag-sail", None),
        ("hall thruster", "hall-effect", None),
        ("vasimr", "ponderomotive-vasimr", None),
        ("O\u2019Meara", "omeara-lsp-paralens", None),
        ("\u00b3He-D fusion mirror cell", "3he-d-fusion-mirror-cell", None),
        ("dusty plasma", "dusty-plasma", None),
        ("bubble membrane", "bubble-membrane", "heavy"),
        ("Bubble Membrane (heavy)", "bubble-membrane", "heavy"),
        ("bubble membrane light", "bubble-membrane", "light"),
        ("light bubble", "bubble-membrane", "light"),
        ("ss/nak, light side", "ss-nak-pumped-loop", "light"),
        ("vcr light", "vcr-light-bulb-fission", None),
        ("light bulb", "vcr-light-bulb-fission", None),
        ("heavy water", "heavy-water-survivalists", None),
    ],
)
def test_names_are_forgiving(text, id, end):
    card = CATALOGUE.find(text)
    assert (card.id, card.orientation) == (id, end)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hal efect", "Did you mean Hall Effect"),
        ("cascade", "could be .*Cascade Photovoltaic or Cascade Thermoacoustic"),
        ("membrane light", "could be Bubble Membrane or Electrostatic Membrane"),
        ("hall effect light", "Hall Effect has no light end"),
        ("", "no card"),
    ],
)
def test_a_doubtful_name_is_never_guessed(text, message):
    with pytest.raises(InputError, match=message):
        CATALOGUE.find(text)


def test_a_radiator_flips_with_the_same_end_up():
    assert CATALOGUE.flip(CATALOGUE.find("bubble light")) == CATALOGUE.find("electrostatic light")


def test_a_bare_ship_reads_no_cards():
    code = (
        "import sys; from hfplan.ship.loading import ShipSpec, load_ship;"
        "load_ship(ShipSpec(thrusters=['3x1'], dry=2));"
        "sys.exit('hfplan.ship.cards' in sys.modules or 'pydantic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_every_effect_can_be_written_and_described():
    printed = {ability for card in CATALOGUE for ability in card.abilities}
    abilities = printed | {Ability(Effect.MASS_BEAM, 2), Ability(Effect.FLARE_PROOF)}
    assert {ability.effect for ability in abilities} == set(Effect)
    assert len(set(map(describe, abilities))) == len(abilities)
    for ability in abilities:
        text = f"{effect_name(ability.effect)} {ability.amount or ''} {ability.where or ''}"
        assert parse_ability(text) == Ability(ability.effect, ability.amount, ability.where)


def test_own_cards_join_the_printed_ones():
    catalogue = load_catalogue([EXAMPLE, EXAMPLE])
    back = catalogue.flip(catalogue.find("teakettle"))
    assert (back.id, back.spectral, back.needs) == ("samovar", "C", (REACTORS,))
    assert back.triangle == Triangle(4, 1, afterburn=2, pushable=True)
    assert catalogue.find("tin roof light").therms == 1
    assert len(catalogue.deck("thrusters")) == 13
    assert "samovar" not in load_catalogue()


@pytest.mark.parametrize(
    ("face", "message"),
    [
        ('name = "Hall effect", triangle = "1x1"', "already a card called"),
        ('name = "Mine", aliases = "PRC", triangle = "1x1"', 'already a card called "PRC"'),
        ('name = "Mine"', 'needs the key "triangle"'),
        ('name = "!", triangle = "1x1"', "no letter or digit"),
        ('name = "Mine", triangel = "1x1"', "Did you mean triangle"),
        ('name = "Mine", triangle = "fast"', "not a thrust triangle"),
        ('name = "Mine", triangle = "1x1", needs = "electrik"', "Did you mean electric"),
        ('name = "Mine", triangle = "1x1", fuel = "0"', "cannot be multiplied"),
        ('name = "Mine", triangle = "1x1", therms = -1', "-1 will not do"),
        ('name = "Mine", triangle = "1x1", abilities = "sale"', "Did you mean sail"),
        ('name = "Mine", triangle = "1x1", abilities = "strong-push"', "needs an amount"),
        ('name = "Mine", triangle = "1x1", abilities = "sail 2"', "does not take"),
        ('name = "Mine", triangle = "1x1", abilities = "solar-heated"', "needs to say where"),
        ('name = "Mine", triangle = "1x1", home = "powersat"', "only a Bernal"),
    ],
)
def test_a_faulty_card_is_refused_with_its_line(tmp_path, face, message):
    path = tmp_path / "mine.toml"
    path.write_text(f"version = 1\n[[thruster]]\nwhite = {{ mass = 1, rad = 1, {face} }}\n")
    with pytest.raises(InputError, match=message) as caught:
        load_catalogue([path])
    assert (caught.value.file, caught.value.line) == (str(path), 3)


def test_numbers_may_be_quoted_and_a_file_must_hold_cards(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[refinery.white]\nname = "Kiln"\nmass = "2"\nrad = 3.0')
    assert load_catalogue([path])["kiln"].mass == 2
    path.write_text("version = 1")
    with pytest.raises(InputError, match="holds no cards"):
        load_catalogue([path])


@pytest.mark.parametrize("spoilt", [None, b"", b"x" * 5000])
def test_the_cache_never_changes_a_card(tmp_path, monkeypatch, spoilt):
    monkeypatch.setenv("HFPLAN_CACHE", str(tmp_path))
    load = catalogue_module._printed.__wrapped__
    fresh = load()
    if spoilt is not None:
        (tmp_path / "cards").write_bytes(spoilt)
    again = load()
    assert len(again) == len(load_catalogue())
    assert [astuple(each.card) for each in again.values()] == [
        astuple(each.card) for each in fresh.values()
    ]


def test_a_players_card_takes_a_name_that_is_only_an_alias(tmp_path):
    path = tmp_path / "mine.toml"
    face = 'name = "Ion Thruster", mass = 1, rad = 1, triangle = "1x1"'
    path.write_text(f"[[thruster]]\nwhite = {{ {face} }}\n")
    assert CATALOGUE.find("ion thruster").id == "ion-drive"
    assert load_catalogue([path]).find("ion thruster").id == "ion-thruster"
