from pathlib import Path

import pytest

from hfplan.api.advice import advise, position, worth
from hfplan.engine.plan.check import check_plan
from hfplan.engine.plan.read import parse_plan, read_plan
from hfplan.engine.standings import standings
from hfplan.planning.plans.income import income
from hfplan.planning.plans.saving import plan_file
from hfplan.session.game import read_game

KIT = "hall effect, cascade photovoltaic, tungsten resistojet, cvd molding"
OPENING = f"""
year = 8
years = 48
crew = "NASA"
aqua = 6
hand = {KIT.split(", ")}
"""


def state_of(text):
    return parse_plan(text).start


def site_points(state):
    """The score without the rocket's own figure, which any launch earns."""
    return sum(line.points for line in standings(state)[0].lines if line.label != "rocket")


@pytest.fixture(scope="module")
def opening():
    return advise(state_of(OPENING))


def test_every_plan_is_legal_and_scores_what_its_row_says(opening):
    assert len({mission.site for mission in opening.missions}) == 5
    for mission in opening.missions:
        verdict = check_plan(plan_file(mission.plan))
        assert verdict.legal
        assert site_points(verdict.state) == mission.points
        assert max(mission.plan.actions) == mission.done_year


def test_the_years_before_the_launch_are_planned(opening):
    first = opening.missions[0]
    assert first.aqua > 6
    assert first.launch_year > 8
    assert [action.verb for action in opening.turn.actions] in (["sell"], ["income"])
    assert opening.turn.actions == first.plan.actions[8]


def test_rows_are_in_order_of_value(opening):
    values = [mission.value for mission in opening.missions]
    assert values == sorted(values, reverse=True)


def test_taken_and_busted_sites_are_left_out(opening):
    first, second, *_ = (mission.site for mission in opening.missions)
    rival = f'busted = "{first}"\n{OPENING}\n[[player]]\nname = "bob"\nclaims = "{second}"'
    for mission in advise(state_of(rival)).missions:
        assert not {first, second} & {mission.site, *mission.venture.fallbacks}


def test_a_second_factory_of_a_type_is_worth_less():
    """Two C factories score 5 each where one scored 8, so it adds 2 and its two tokens (M2)."""
    state = state_of(f'factories = "ceres"\nhand = {KIT.split(", ")}\naqua = 14')
    for mission in advise(state, rows=8).missions:
        if mission.venture.industrializes:
            assert mission.points == (4 if state.board[mission.site].spectral == "C" else 10)


def test_no_mission_outlasts_the_game():
    advice = advise(position(state_of(OPENING), aqua=20, year=44))
    assert advice.missions
    assert all(mission.done_year <= 48 for mission in advice.missions)


def test_a_fallback_site_counts_in_the_odds():
    """Hektor (3) is busted half the time, and its moonlet (1) is then one skull away."""
    cards = ["Tungsten Resistojet", "Dusty Plasma MHD", "CVD Molding"]
    missions = advise(state_of(f'[rocket]\nat = "hektor"\ncards = {cards}')).missions
    (there,) = (each for each in missions if each.site == "hektor")
    assert (there.aqua, there.launch_year) == (0, None)
    assert there.venture.fallbacks == ("skamandrios-moonlet",)
    assert there.odds == pytest.approx(1 / 2 + 1 / 2 * 5 / 6 * 1 / 6)


def test_a_raygun_is_valued_for_every_site_that_it_rolls_for():
    cards = ["Quantum Cascade Laser", "Dusty Plasma MHD", "Tin Droplet", "Ion Drive"]
    state = state_of(f'[rocket]\nat = "koronis family barycenter"\ncards = {cards}')
    first = advise(state, rows=1).missions[0]
    assert len(first.venture.prospects) == 10  # the example of I6a
    sizes = [state.board[site].size for site in first.venture.prospects]
    assert first.venture.expected == pytest.approx(sum(sizes) / 6)


def test_a_product_is_made_delivered_and_sold():
    """From the Ceres zone a delivery takes 4 tanks (I9), and one C factory sets the price at 8."""
    first = advise(state_of('factories = "ceres"\nhand = "hall effect"\naqua = 0')).missions[0]
    verbs = [action.verb for actions in first.plan.actions.values() for action in actions]
    assert verbs == ["produce", "refuel", "deliver", "sell"]
    assert check_plan(plan_file(first.plan)).state.aqua("you") == 8


def test_a_factory_launches_a_mission_of_black_cards():
    hand = ["Tungsten Resistojet", "Flywheel Compulsator", "CVD Molding"]
    first = advise(state_of(f'factories = "psyche"\nhand = {hand}\naqua = 0'), rows=1).missions[0]
    assert first.departure.launch.origin == "psyche"
    assert {card.side for card in first.cards} == {"black"}
    assert first.venture.industrializes
    assert check_plan(plan_file(first.plan)).legal


@pytest.mark.parametrize(
    "more", [{"aqua": 9}, {"cards": f"{KIT}, re solar moth"}, {"last_year": 60}], ids=str
)
def test_more_of_anything_never_lowers_the_best_value(opening, more):
    richer = advise(opening.state, rows=1, **more)
    assert richer.missions[0].value >= opening.missions[0].value * (1 - 1e-4)


def test_more_aqua_is_no_worse_when_saving_for_finao_would_run_into_flares():
    hand = "pulsed inductive, flywheel compulsator, met steamer, magma electrolysis, taikonauts"
    spare = "solar-pumped mhd exciplex, magnetocaloric refrigerator"
    poorer, richer = (advise(cards=[hand, spare], aqua=aqua, year=29, rows=1) for aqua in (8, 11))
    assert richer.missions[0].value >= poorer.missions[0].value * (1 - 1e-4)


def test_a_hand_that_lacks_a_card_is_told_which_would_complete_it(cli):
    answer = cli("advise --json --card", "hall effect, cascade photovoltaic, tungsten").json
    assert answer["lacking"] == ["refinery"]
    # These need a reactor, which the hand does not have.
    assert not {"basalt-fiber-spinning", "in-situ-leaching"} & set(answer["completing"])
    assert answer["completing"].index("carbo-chlorination") < answer["completing"].index(
        "cvd-molding"
    )


def test_with_no_robonaut_it_advises_an_auction_and_keeps_the_refinery():
    advice = advise(cards="cvd molding, re solar moth, nasa", aqua=5, year=3)
    assert list(map(str, advice.turn.actions)) == ["research robonaut"]
    steps = (step for mission in advice.missions for step in mission.plan.steps)
    assert "sell cvd-molding" not in {str(step.action) for step in steps}


def test_it_looks_in_the_deck_that_would_mend_the_most():
    """Both of these need an electric generator."""
    advice = advise(cards="phase-locked diode laser, electroforming", aqua=2, year=6)
    assert list(map(str, advice.turn.actions)) == ["research generator"]


def test_the_table_fits_80_columns_and_calls_itself_a_judgement(cli, tmp_path):
    outcome = cli("advise --rows 2 --card", KIT, "--save-plan", tmp_path / "plan.toml")
    assert max(map(len, outcome.out.splitlines())) <= 80
    assert "judgement" in outcome.words
    assert cli("check", tmp_path / "plan.toml").status == 0


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("advise --rules hf1", "no advice for"),
        ("advise --year 49", "the game is over"),
        ("advise --card nerva --option 3", "no option 3"),
        ("worth nerva --card nerva", "is in your hand"),
        ("worth nasa", "none of this game's patent decks"),
    ],
)
def test_bad_input(cli, line, said):
    outcome = cli(line)
    assert outcome.status == 2
    assert said in outcome.words


def test_a_card_that_completes_the_hand_is_worth_more_than_one_to_sell():
    state = position(None, cards="hall effect, cascade photovoltaic, tungsten resistojet", aqua=12)
    needed, spare = worth(["cermet nerva", "cvd molding"], state).cards
    assert needed.card.id == "cvd-molding"
    assert needed.after.points == 10
    assert "hygiea" in needed.sites_opened
    assert needed.bid > spare.bid == 3 - 1  # a sale, less the income that its turn would bring
    assert not spare.sites_opened


def test_bonus_supports_are_counted_from_what_can_be_seen():
    def bonus(decks):
        (card,) = worth(["vasimr"], state_of(f"aqua = 5\n{decks}")).cards
        return [each.id for each in card.bonuses[0].fitting], len(card.bonuses[0].possible)

    # Only the Flywheel Compulsator gives pulsed power and needs no support of its own.
    assert bonus("") == (["flywheel-compulsator"], 17)
    assert bonus('[decks]\ngenerator = ["Solar Stirling", "Flywheel Compulsator", "..."]') == (
        [],
        1,
    )


def test_an_options_launch_is_worded_and_priced_as_a_missions_is(cli):
    hand = "nasa, hall effect, cascade photo, tungsten, cvd"
    words = cli(f"advise --card '{hand}' --aqua 20 --option 1").words
    assert "CVD Molding, for 6 Aqua (I4)" in words  # masses 3, 0 and 3, before Launch Fees
    assert "tanks of water from the Bank" in words


def test_a_future_that_is_held_is_among_the_missions():
    state = read_plan(Path(__file__).parents[2] / "examples/futures-held.toml").start
    futures = [mission for mission in advise(state).missions if mission.venture.future]
    assert futures
    for mission in futures:
        assert check_plan(plan_file(mission.plan)).legal
        assert mission.plan.steps[-1].verb == "future"


def test_with_module_0_a_tied_vote_does_not_stop_the_fundraising():
    """Its assembly has a three-way tie that the law is not part of, so a tally must choose (O3)."""
    game = read_game(Path(__file__).parents[1] / "session/version-1/hf4-0-1-2-futures.b.toml")
    assert str(income(game.state)).startswith("fundraise star")
    assert advise(game.state, rows=1).state.year == game.state.year
