"""The goals of the whole game, each planned from a position and then put through the checker."""

from fractions import Fraction

import pytest

import hfplan
from hfplan.api.missions import plan_mission
from hfplan.board.descriptions import read_description
from hfplan.board.maps import load_board
from hfplan.engine.modules.module_1.elevators import standing
from hfplan.planning.plans.saving import plan_file
from hfplan.report.stakes import stakes_lines

TUG = '"nasa", "vasimr", "compulsator"'
RIVAL = '[[player]]\nname = "bob"\ncrew = "esa"\n'


def position(text):
    return hfplan.parse_plan(text).start


def rocket(at, cards=TUG, tanks=0):
    return f'[rocket]\nat = "{at}"\ncards = [{cards}]\ntanks = {tanks}\n'


def played(goals, text, **options):
    """The plan, and the position after it. It must be legal from the very position given."""
    start = position(text)
    result = plan_mission(goals, start, **{"max_turns": 8, "prefer": "fuel", **options})
    assert result.plan, result.refusal
    result.plan.played_from(start)
    verdict = hfplan.check_plan(plan_file(result.plan))
    assert verdict.legal
    return result.plan, verdict.open_state


def refusal(goals, text):
    result = plan_mission(goals, position(text), max_turns=6)
    assert result.plan is None
    return " ".join(each.message for each in result.refusal.reasons)


def verbs(plan):
    return [action.verb for actions in plan.actions.values() for action in actions]


def test_glory_is_fetched_from_the_best_site_and_banked():
    plan, end = played("glory, return", f"aqua = 2\n{rocket('leo')}")
    ((_, chit),) = end.glory.items()
    assert (chit.owner, chit.high, plan.end) == ("you", True, "leo")


def test_glory_is_taken_on_the_spot_if_it_can_be():
    plan, end = played("glory", rocket("deimos", tanks=2))
    assert (verbs(plan), list(end.glory)) == (["glory"], ["mars"])


def test_a_chit_that_has_gone_is_not_planned_for():
    game = f'{rocket("deimos", tanks=2)}{RIVAL}glory = ["mars high"]\n'
    assert "has gone to bob" in refusal("glory at phobos", game)
    assert len(played("glory", game)[1].glory) == 2


def test_a_site_that_the_crew_has_left_gives_no_glory():
    """L: the first visit ends when the human leaves."""
    goals = "land on phobos, land on deimos, glory at {}"
    assert played(goals.format("deimos"), rocket("lmo", tanks=6))[1].glory
    assert "landed on Phobos before" in refusal(goals.format("phobos"), rocket("lmo", tanks=6))


def test_the_crew_settles_the_factory_that_has_no_colony():
    game = f'factories = ["phobos"]\ncolonies = ["deimos"]\n{rocket("deimos", tanks=4)}'
    assert played("colonize", game)[1].site("phobos").colony == "you"


def test_a_product_is_flown_home_and_sold():
    """One factory of its type is built, so the stock price is 8 (M2b)."""
    game = f'hand = ["hall effect"]\nfactories = ["phobos"]\n{rocket("phobos", tanks=2)}'
    plan, end = played("produce ion drive, sell", game)
    assert (plan.end, end.aqua("you")) == ("leo", 8)
    assert plan.goals[1].text == "sell Ion Drive"


@pytest.mark.parametrize("ship", ["", rocket("phobos", '"nasa"')])
def test_a_delivery_waits_for_its_water(ship):
    """From the Mars zone it takes 2 tanks (I9), so one refuel comes between the two operations."""
    plan, end = played(
        "produce ion drive, deliver", f'hand = ["hall effect"]\nfactories = ["phobos"]\n{ship}'
    )
    assert plan.turns == 3
    assert [card.name for card in end.stacks["you", "leo"].cards] == ["Ion Drive"]


def test_fuel_aboard_pays_for_a_delivery_at_once():
    game = f'factories = ["phobos"]\n{rocket("phobos", TUG + ", " + repr("ion drive"), 2)}'
    assert verbs(played("deliver ion drive", game)[0]) == ["drain", "deliver"]


ZUBRIN = '"salt-water zubrin", "qu tube", "mo/li heat pipe"'
LATE = f"""
modules = [1, 2]
aqua = 9
factories = ["hygiea", "flora"]
colonies = ["hertha"]
freighter = {{ at = "hygiea", cards = ["fission-heated steam"] }}
bernal = {{ at = "leo", cards = ["l5s cancer", "cascade photo", "nasa"] }}
{rocket("flora", ZUBRIN)}
"""


def test_isotope_takes_a_turn_a_tank_and_then_flies_the_thruster_to_its_promotion():
    plan, end = played("refuel 3 isotope", LATE)
    assert (plan.turns, end.stacks["you", "rocket"].fuel_tanks) == (3, 3)
    plan, end = played("refuel 3 isotope, promote", LATE)
    assert plan.end == "hertha"
    assert end.stacks["you", "rocket"].cards[0].side == "purple"


def test_isotope_that_nothing_aboard_burns_is_stored_at_the_factory():
    game = 'modules = [1]\nhand = ["salt-water zubrin"]\nfactories = ["flora"]\n'
    plan, end = played("refuel 2 isotope", game)
    assert (plan.turns, end.stacks["you", "outpost 1"].isotope) == (2, 2)


def test_a_bernal_flies_on_its_own_thrust_to_anchor():
    plan, end = played("use bernal, anchor at any home orbit", LATE)
    assert {move.flight.activation.thruster.deck for move in plan.moves} == {"bernal"}
    assert end.board[end.bank("you").at].is_home_orbit


def test_several_spacecraft_fly_one_after_another():
    goals = "refuel 1 isotope, use freighter, promote, use rocket, land on vesta"
    plan, end = played(goals, LATE)
    assert (end.stacks["you", "freighter"].at, plan.end) == ("hertha", "vesta")
    # Only the freighter rolls, and nothing of it was boosted.
    assert "costs at least 1 year, and Fission-Heated Steam must" in stakes_lines(plan)[-1].text


FLEET = """
modules = [1]
factories = ["deimos", "phobos"]
claims = ["eichsfeldia"]
freighter = { at = "leo", cards = ["d-nanotube dirt"] }
"""


def test_a_factory_lifts_off_and_industrializes_another_claim():
    _, end = played("use factory at deimos, industrialize", FLEET)
    assert set(end.owned("you", "factory")) == {"phobos", "eichsfeldia"}


def test_a_mobile_factory_flies_on_from_a_claim_where_it_has_stood():
    _, end = played("use factory at deimos, land on eichsfeldia, land on deimos", FLEET)
    assert set(end.owned("you", "factory")) == {"phobos", "deimos"}


def test_an_elevators_epic_hazard_can_be_bought_off():
    game = 'modules = [1]\naqua = 4\nfactories = ["phobos", "arsia mons"]\n'
    options = plan_mission("build elevator", position(game)).options
    assert [(o.aqua, o.plan.known_odds) for o in options] == [(0, Fraction(5, 6)), (4, 1)]
    assert standing(played("build elevator", game, option=2)[1])


def test_a_goal_of_a_module_that_is_not_in_play_is_an_error():
    with pytest.raises(hfplan.InputError, match='no "anchor"'):
        plan_mission("anchor", position(rocket("leo")))


def test_the_games_outposts_give_their_cards_and_their_water():
    outpost = '[[outpost]]\nat = "deimos"\ncards = ["cvd molding"]\nwater = 20\n'
    plan, end = played("collect, return", rocket("deimos") + outpost)
    assert plan.end == "leo"
    assert "CVD Molding" in [card.name for card in end.stacks["you", "rocket"].cards]


def test_cards_are_boosted_from_the_hand_by_a_goal():
    game = 'aqua = 9\ncrew = "nasa"\nhand = ["hall effect", "cascade photo"]\n'
    plan, end = played("boost hall, cascade photo, reach geo", game)
    assert verbs(plan) == ["transfer", "boost", "fuel", "move"]
    assert end.aqua("you") == 9 - plan.aqua + 1  # Launch Fees


def test_a_raygun_prospects_several_sites_in_one_operation():
    cards = '"nasa", "free electron laser", "compulsator", "vasimr", "qu tube"'
    plan, end = played("prospect karin a and karin b", rocket("karin cluster", cards))
    assert (verbs(plan), len(end.owned("you", "claim"))) == (["prospect"], 2)


def test_each_option_names_the_site_that_it_picks():
    result = plan_mission("land on phobos or deimos", position(rocket("lmo", tanks=4)))
    assert [option.sites for option in result.options] == [(o.plan.end,) for o in result.options]


def test_no_plan_outlasts_the_game():
    game = f"year = 47\nyears = 48\naqua = 3\n{rocket('leo')}"
    assert "and the game with year 48" in refusal("reach lmo, return, reach lmo", game)


@pytest.mark.parametrize(
    ("words", "count", "among"),
    [
        ("any exit", 3, "sol-oort-exit"),
        ("any centaur", 9, "chiron"),
        ("any Greek or Trojan", 16, "hektor"),
        ("any atmospheric aerostat", 5, "saturn-aerostat"),
        (
            "any submarine site in the jupiter zone with size 8 or more",
            None,
            "europa-subsurface-ocean",
        ),
        ("any synodic comet", None, "comet-encke"),
        ("any home orbit", None, "geo"),
        ("any push site", 15, "mercury-north-pole"),
    ],
)
def test_places_are_described_by_what_the_rules_select_by(words, count, among):
    found = [space.id for space in filter(read_description(words).fits, load_board("hf4"))]
    assert among in found
    assert len(found) == count if count else len(found) < 25


@pytest.mark.parametrize("command", ["reach leo", "table"])
def test_tables_are_filtered_by_the_words_of_goals(cli, command):
    def found(words):
        answer = cli(f"{command} --thruster 9x0 --dry 2 --json --where", words).json
        return {row.get("id") or row["to"] for row in answer.get("places") or answer["rows"]}

    assert len(found("exit")) == 3
    assert found("greek or trojan") == found("greek") | found("trojan") > found("greek")


HAND = (
    'crew = "nasa"\nhand = ["hall effect", "cascade photo", "tungsten", "cvd molding", "dumbo"]\n'
)


def test_with_no_rocket_the_cards_to_boost_are_chosen_from_the_hand():
    plan, end = played("prospect hygiea, industrialize, glory, return", f"aqua = 16\n{HAND}")
    assert (end.site("hygiea").factory, plan.end) == ("you", "leo")
    assert "dumbo" not in str(plan.steps[1].action)  # it has no reactor


def test_a_hand_that_would_do_is_told_what_aqua_it_lacks():
    result = plan_mission("prospect arsia, industrialize", position(f"aqua = 2\n{HAND}"))
    (change,) = result.refusal.changes
    aqua = int(change.split()[1])
    assert played("prospect arsia, industrialize", f"aqua = {aqua}\n{HAND}", max_turns=24)
