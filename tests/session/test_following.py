"""`next` follows any plan, keeps it in the game, and plans again when it is upset."""

import pytest

from hfplan.session.answers import Answers
from hfplan.session.session import Session

# Deimos and Phobos are both of size 1, so only a 1 claims either.
KIT = "set crew nasa; aqua 30; leo nasa, hall effect, cascade photovoltaic, met steamer, cvd"
BY_MARS = "set rocket nasa, met steamer, cascade photovoltaic; tanks 8; at lmo"


class Dice(Answers):
    """Every roll succeeds, but for those whose names are given."""

    def __init__(self, *failing):
        self.failing, self.asked = failing, []

    def die(self, state, wanted):
        self.asked.append(wanted.name)
        failures = sorted(set(range(1, 7)) - set(wanted.succeeds_on))
        return failures[-1] if wanted.name in self.failing else wanted.succeeds_on[0]


def follow(file, answers):
    """Play the saved plan, opening the game afresh for each turn. Returns what is left of it."""
    while (session := Session(str(file))).on_course:
        session.play_planned_turn("", answers)
    return session.course


def test_a_mission_is_followed_to_its_end_across_openings(play, file, state, cli):
    asked = play(KIT, "mission prospect deimos, industrialize, return --json")
    assert asked.status == 0
    assert follow(file, Dice()) is None
    assert (state().site("deimos").factory, state().stacks["you", "rocket"].at) == ("you", "leo")
    assert cli("check", file).status == 0
    assert "saved.plan" not in file.read_text()


def test_a_mission_asked_for_after_this_turns_move_is_followed(play, file, state):
    play(BY_MARS, "move to deimos", "mission reach lmo")
    assert follow(file, Dice()) is None
    assert state().stacks["you", "rocket"].at == "lmo"


def test_a_hazard_that_the_plan_buys_off_is_not_asked_for(play, file, state):
    play(BY_MARS, "set aqua 4", "mission land mars north pole --prefer safety --max-turns 1")
    assert follow(file, dice := Dice()) is None
    assert (state().aqua("you"), dice.asked) == (0, [])


def test_a_route_with_fuel_stops_is_followed(play, file, state):
    start = "set rocket nasa, met steamer, cascade photovoltaic; at deimos"
    play(start, "route leo --refuel --house flyby-once --avoid venus-flyby --max-turns 4")
    assert any("refuel" in step.action for step in Session(str(file)).course.steps)
    assert follow(file, Dice()) is None
    assert state().stacks["you", "rocket"].at == "leo"


def test_a_tour_is_followed(play, file, state):
    assert play("set rocket 3x1", "tour", options="--rules diamonds").status == 0
    assert follow(file, Dice()) is None
    assert "returned" in file.read_text()


def test_after_a_bust_the_goals_that_remain_are_planned_again(play, file, state):
    play(BY_MARS, "set at deimos")
    outcome = play("mission prospect deimos or phobos, reach lmo --prefer turns", "next", "6")
    assert "That upsets the plan" in outcome.words
    assert "Changed: it now lands on Phobos" in outcome.words
    assert follow(file, Dice()) is None
    assert (state().site("deimos").busted, state().site("phobos").claim) == (True, "you")


def test_a_factory_whose_site_is_lost_is_built_on_another(play, file, state):
    play(BY_MARS, "set at deimos; rocket + cvd")
    outcome = play("mission prospect deimos, industrialize deimos --max-turns 4", "next", "6")
    assert "New goals: prospect any site, industrialize." in outcome.words
    assert follow(file, Dice()) is None
    assert state().site("deimos").busted and len(state().owned("you", "factory")) == 1


def test_a_goal_that_can_no_longer_be_met_is_given_up_and_the_rest_go_on(play, file, state):
    play(BY_MARS, "set at deimos; rocket + cvd; tanks 2", "busted phobos")
    goals = "mission prospect deimos, industrialize, reach lmo --max-turns 2"
    outcome = play(goals, "next", "6", "status")
    assert 'Given up: "prospect deimos"' in outcome.words
    assert 'Given up: "industrialize"' in outcome.words
    assert 'ask "mission prospect any site, industrialize, reach lmo"' in outcome.words
    assert "Goals left: reach lmo." in outcome.words
    assert follow(file, Dice()) is None
    assert state().stacks["you", "rocket"].at == "lmo"


def test_a_bust_that_leaves_no_plan_still_suggests_another_site(play):
    play(BY_MARS, "set at deimos; rocket + cvd; tanks 0", "busted phobos")
    outcome = play("mission prospect deimos, industrialize --max-turns 2", "next", "6")
    assert 'ask "mission prospect any site, industrialize"' in outcome.words
    assert "Given up" not in outcome.words


def test_glory_that_is_taken_before_its_turn_is_ticked_off(play):
    play(BY_MARS, "set at deimos", "mission prospect deimos, glory, reach lmo")
    assert "Goals left: prospect deimos, reach lmo." in play("glory", "status").words


def test_next_names_the_cards_and_tells_a_move_once(play):
    play("set crew nasa; aqua 20; hand hall effect, cascade photovoltaic")
    play("mission boost hall, cascade, reach geo")
    outcome = play("next", "?", "?")
    assert "Boost Hall Effect and Cascade Photovoltaic to rocket." in outcome.words
    assert "hall-effect" not in outcome.words
    assert "From LEO" not in outcome.words


def test_an_event_is_told_before_the_move_that_follows_it(play):
    play(BY_MARS, "move to deimos", "route lmo", options="--crew nasa --seed 3")
    words = play("next").words
    assert words.index("Event:") < words.index("Lift off")


def test_undo_names_cards_and_places(play):
    outcome = play("set crew nasa; aqua 9; hand hall effect", "boost hall", "undo")
    assert "Undone: boost Hall Effect" in outcome.words


def test_a_goal_meant_for_another_spacecraft_says_how_to_fly_that(play):
    fleet = "set freighter fission-heated steam, ion drive; freighter.at geo"
    outcome = play(BY_MARS, fleet, "mission sell ion drive", options="--module 1")
    assert 'put "use freighter" before this goal' in outcome.words
    assert "Sell Ion Drive" in play("mission use freighter, return, sell ion drive").words


def test_isotope_is_refused_in_a_game_that_has_none(play):
    assert 'rules have no "isotope"' in play(BY_MARS, "mission refuel 2 isotope").err


def test_a_rivals_claim_sends_the_mission_elsewhere(play, file, state):
    play(BY_MARS, "mission prospect deimos or phobos")
    first = "deimos" if 'prospect deimos"' in file.read_text() else "phobos"
    assert f"no longer lands on {first.title()}" in play(f"taken {first} claim").words
    assert follow(file, Dice()) is None
    assert len(state().owned("you", "claim")) == 1


def test_a_step_that_the_player_types_counts(play):
    play(BY_MARS, "set at deimos", "mission prospect deimos, reach lmo")
    assert "Goals left: reach lmo." in play("prospect", "1", "status").words


def test_so_does_a_goal_that_the_player_meets_in_their_own_time(play):
    play(BY_MARS, "mission land deimos, prospect, reach lmo", "end", "end")
    assert "Goals left: prospect, reach lmo." in play("move to deimos", "status").words
    assert "Goals left: reach lmo." in play("prospect", "1", "status").words


def test_undo_takes_the_plan_back_too(play):
    play(BY_MARS, "set at deimos", "mission prospect deimos, reach lmo")
    outcome = play("next", "6", "undo", "status")
    assert 'Goals left: prospect deimos, reach lmo. "next" now: prospect' in outcome.words


def test_a_route_asked_for_meanwhile_does_not_lose_the_mission(play):
    play(BY_MARS, "mission prospect deimos, reach lmo")
    assert "Set aside: prospect deimos, reach lmo." in play("route phobos").words
    assert "Goals left: prospect deimos, reach lmo." in play("mission", "status").words


def test_a_route_keeps_its_options_across_openings(play, file):
    play("set rocket 3x1; dry 4; wet 12", "route geo")
    assert "earth-r1" in file.read_text()
    play("route geo --avoid earth-r1", "set wet 13")
    play("replan")
    steps = Session(str(file)).course.steps
    assert steps and not any("earth-r1" in step.action for step in steps)


def test_a_route_that_was_not_found_is_the_one_asked_again(play, file, state):
    play("set rocket 3x1; dry 4; wet 8", "route cycler")
    play("set wet 4", "route geo")
    assert "No route" in play("next").words
    assert state().stacks["you", "rocket"].at == "leo"
    play("set wet 8", "replan")
    assert follow(file, Dice()) is None
    assert state().stacks["you", "rocket"].at == "geo"


def test_mission_with_only_options_keeps_the_goals(play):
    outcome = play(BY_MARS, "mission prospect deimos, reach lmo", "mission --prefer turns")
    assert (outcome.status, outcome.words.count("2 is met: reach lmo")) == (0, 2)


def test_a_turn_that_was_missed_is_noticed(play, state):
    outcome = play("set rocket 3x1; dry 4; wet 8", "route geo", "end", "next")
    assert 'would move to GEO this turn ("next")' in outcome.words
    assert "nothing has moved" in outcome.words
    assert state().stacks["you", "rocket"].at == "leo"


@pytest.mark.parametrize("slip", ['"1: move to nowhere"', '"1: income", "1: income"'])
def test_saved_steps_that_are_spoilt_are_planned_again(play, file, slip):
    play("set rocket 3x1; dry 4; wet 8", "route geo")
    file.write_text(file.read_text().replace("steps = [", f"steps = [{slip}, "))
    assert "nothing has moved" in play("next").words
