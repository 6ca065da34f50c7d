import pytest

from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board
from hfplan.board.places import find_destinations, find_place, names_of
from hfplan.files.errors import InputError


@pytest.fixture
def hf4():
    return load_board("hf4")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (" CERES ", "Ceres"),
        ("vesta", "Vesta"),
        ("halley", "Comet Halley"),
        ("mars north pole", "Mars North Pole"),
        ("Mars: north", "Mars North Pole"),
        ("\u00c4neas", "Aeneas"),
        ("sol earth l2", "Sol-Earth L2"),
        ("sol-earth l4", "Sol-Earth L4"),
        ("hiiaka", "Hi'iaka"),
        ("low earth orbit", "LEO"),
        ("venus", "Venus Aerostat-Xity"),
        ("venus fly", "Venus flyby"),
        ("hygi", "Hygiea"),
        ("mars n", "Mars North Pole"),
        ("qu", "Quaoar"),
        ("io l2", "Jupiter-Io L2"),
        ("xity", "Venus Aerostat-Xity"),
        ("cyc", "Cycler"),
        ("the cycler", "Cycler"),
        ("Earth-Moon L5", "Earth-Luna L5"),
        ("Sun-Earth L2", "Sol-Earth L2"),
        ("sun synchronous", "SSO"),
        ("lunar south pole", "Luna Shackleton Polar Rim"),
        ("dactyl moon", "Dactyl Moonlet"),
        ("Encke\u2019s comet", "Comet Encke"),
        ("north pole of Mars", "Mars North Pole"),
        ("jupiter slingshot", "Jupiter flyby"),
    ],
)
def test_names_as_players_give_them(hf4, text, name):
    assert find_place(hf4, text).name == name


def test_every_id_and_name_finds_its_own_space(hf4):
    for space in hf4:
        for text in (space.id.upper(), *names_of(space)):
            assert find_place(hf4, text) is space


@pytest.mark.parametrize(("text", "count"), [("mars", 3), ("Luna", 2), ("titan", 3), ("gany", 2)])
def test_a_body_is_all_its_sites(hf4, text, count):
    sites = find_destinations(hf4, text)
    assert len(sites) == count
    assert all(site.body.lower().startswith(text.lower()) for site in sites)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("mars", "Mars has 3 sites: .*Mars North Pole.* Name one"),
        ("cerse", "Did you mean Ceres"),
        ("aerostat", "could be .*Saturn Aerostat"),
        ("ge", "could be .*GEO"),  # a site does not win where it shares no word
        ("jupiter", r"could be .* \d+ others"),
        ("sun", "could be Sol-"),  # not the sun-synchronous orbit
        ("x", "no place"),  # not Venus Aerostat-Xity
        ("b", "could be (?!.*barycenter)"),
        ("va", "no place"),  # not Callisto Valhalla, though Valhalla is an alias
        ("n p", "no place"),
        ("", "no place"),
        ("?", "no place"),
    ],
)
def test_nothing_is_guessed(hf4, text, words):
    with pytest.raises(InputError, match=words):
        find_place(hf4, text)


def test_an_unnamed_space_needs_its_whole_id():
    board = parse_board('ceres-d1 lander\nrock site 1C "Rock"')
    assert find_place(board, "Ceres D1").id == "ceres-d1"
    with pytest.raises(InputError, match="no place"):
        find_place(board, "ceres")


def test_a_name_spelt_out_and_a_name_used_twice():
    board = parse_board('a site 1C "Aeneas"\nb burn "Twin"\nc burn "Twin"')
    assert find_place(board, "A\u0308neas").id == "a"
    with pytest.raises(InputError, match=r"Twin \(b\) or Twin \(c\)"):
        find_place(board, "twin")


def test_earth_is_leo(hf4):
    assert find_place(hf4, "earth").id == "leo"


@pytest.mark.parametrize("name", ["hf4", "poster"])
@pytest.mark.parametrize("text", ["moon", "The Moon"])
def test_the_moon_is_luna(name, text):
    assert [site.body for site in find_destinations(load_board(name), text)] == ["Luna"] * 2


def test_a_maps_own_name_beats_an_everyday_word():
    board = parse_board('a site 1C "Luna"\nb site 1C "The Moon"')
    assert find_place(board, "the moon").id == "b"


def test_a_card_may_have_an_article_and_a_stray_word_gets_an_offer(cli):
    assert "Hall Effect (thruster" in cli("card the hall effect").words
    assert "Did you mean Ion Drive?" in cli("card ion drive card").words


@pytest.mark.parametrize("command", ["card ja", "card 6"])
def test_a_letter_or_two_from_the_middle_is_no_name_of_a_card_either(cli, command):
    outcome = cli(command)
    assert (outcome.status, outcome.out) == (2, "")
