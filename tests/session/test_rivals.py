"""`taken` and `busted`."""

import pytest

from hfplan.engine.state import Site


@pytest.mark.parametrize("modules", ["", "0 1 2 futures"])
def test_rivals_are_recorded_and_then_only_pass(play, state, cli, file, modules):
    lines = ("taken ceres factory", "taken vesta claim", "busted eros", "taken mars glory")
    options = " ".join(f"--module {name}" for name in modules.split())
    assert play("end", *lines, "end", "set aqua 3", options=options).status == 0
    now = state()
    assert (now.year, now.active, now.glory["mars"].owner) == (3, "you", "rival")
    assert [now.site(site) for site in ("ceres", "vesta", "eros")] == [
        Site("rival", "rival"),
        Site("rival"),
        Site(busted=True),
    ]
    assert cli("check", file).status == 0


def test_a_rivals_factory_lowers_the_stock_price(play, cli, file):
    def points():
        scores = cli("score --json", file).json["players"]
        return next(each["total"] for each in scores if each["name"] == "you")

    play("set factories hygiea")
    alone = points()
    play("taken ceres factory")
    assert alone - points() == 8 - 5  # M2b: one C factory is worth 8, and each of two 5


def test_a_rival_can_be_named_and_dealt_with(play, state):
    assert play("taken ceres colony by Bob", "set aqua 2", "consent bob to factory").status == 0
    assert play("give 1 to bob", "taken vesta").status == 0
    assert (state().site("ceres").colony, state().site("vesta").claim) == ("Bob", "Bob")
    assert state().aqua("Bob") == 1


def test_what_was_on_the_site_goes(play, state):
    outcome = play("set colonies ceres; busted vesta", "taken ceres claim", "taken vesta factory")
    assert "Removed from claims: Ceres." in outcome.words
    assert (state().site("ceres"), state().site("vesta")) == (Site("rival"), Site("rival", "rival"))


def test_rivals_may_have_more_cubes_than_one_player(play, state, cli, file):
    sites = "ceres vesta eros hygiea deimos phobos psyche hertha".split()  # noqa: SIM905
    assert play(*(f"taken {site} factory" for site in sites), "end").status == 0
    assert len(state().owned("rival", "factory")) == 7  # B8
    assert cli("check", file).status == 0


def test_a_rival_beside_a_player_with_a_table_of_their_own_passes_too(play, file, state):
    file.write_text('[[player]]\nname = "ann"\n')
    play("taken ceres", "end", "income", "end")
    assert (state().year, state().active, state().aqua("ann")) == (3, "ann", 1)


def test_in_space_diamonds_it_is_the_chit_that_is_taken(play):
    lines = ("set rocket 3x1; at deimos", "taken deimos", "discover")
    assert "Deimos has no chit any more" in play(*lines, options="--rules diamonds").words


@pytest.mark.parametrize("line", ["taken", "taken geo", "taken ceres claim colony", "busted"])
def test_a_bad_line_changes_nothing(play, file, line):
    assert (play(line).status, file.exists()) == (2, False)


def test_a_chit_that_a_rival_takes_is_said_and_shown(play):
    words = play("taken phobos", "status", options="--rules diamonds").words
    assert "Chit gone from Phobos." in words and "Chits gone from: Phobos." in words


def test_a_new_rival_is_said_and_the_games_defaults_are_not_shown_as_theirs(play):
    lines = ("taken deimos factory by bob", "set prefer safety")
    words = play(*lines, options="--rules colonization").words
    assert "bob: Joins the game." in words and "Government" not in words
    status = play("status").out
    assert status.index("Questions take") < status.index("bob")


def test_a_glory_chit_that_is_removed_is_named_by_its_zone(play):
    assert "Removed from glory: Ceres." in play("set glory ceres", "set glory - ceres").words


def test_equal_goals_are_said_once(play):
    lines = ("set rocket 3x1; dry 4", "tour", "status")
    assert "discover 1 chit (4 times), return" in play(*lines, options="--rules diamonds").words
