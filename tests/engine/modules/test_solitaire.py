"""Solitaire research, half decks, Altruism, Hermes Fall and CEO Solitaire.

The numbered cases are the worked ones of the solitaire rules.
"""

import pytest
from support.playing import checked, game, ids, notes, outcome, plan, play, refusal, stack
from support.random_play import reloads_equal

from hfplan.engine.assembly import assemble
from hfplan.engine.modules.ceo import DemandPile, kpi
from hfplan.engine.plan.check import opening
from hfplan.files.errors import InputError

LASER = "free-electron-laser"
TOPS = {
    "thruster": ["hall-effect"],
    "robonaut": [LASER],
    "generator": ["cascade-photovoltaic"],
    "radiator": ["qu-tube"],
}
FOUR_CARDS = ["dumbo", "nerva", "cvd-molding", "flywheel-tractor"]
FUTURES = [1, 2, "futures"]


def altruism(crew="nasa", modules=(), **keys):
    return game(
        **{"modules": ["altruism", *modules], "crew": crew, "aqua": 6, "decks": TOPS} | keys
    )


def goal(state):
    return state.rules.objective(state)


def setup_faults(**position):
    return [violation.rule for violation in opening(plan(**position)).violations]


class TestResearch:
    def test_1_each_card_costs_one_aqua(self):
        after = play(altruism(), "research thruster")
        assert (ids(after.player.hand), after.aqua("you")) == (
            ["cascade-photovoltaic", "hall-effect"],
            4,
        )

    @pytest.mark.parametrize(
        ("crew", "anarchy", "price"),
        [("nasa", False, 3), ("spacex", False, 2), ("spacex", True, 3)],
    )
    def test_2_a_marketeer_gets_three_cards_for_two(self, crew, anarchy, price):
        after = play(altruism(crew, anarchy=anarchy), "research robonaut")
        assert (len(after.player.hand), after.aqua("you")) == (3, 6 - price)

    def test_a_marketeer_pays_in_full_for_two(self):
        assert play(altruism("spacex"), "research thruster").aqua("you") == 4

    def test_3_there_is_no_part_purchase(self):
        assert refusal(altruism(aqua=2), "research robonaut") == ["V4c"]

    def test_4_the_hand_limit_holds_beforehand(self):
        state = altruism(hand=FOUR_CARDS)
        assert refusal(state, "research robonaut") == ["I2a"]
        assert refusal(altruism("shimizu", hand=FOUR_CARDS), "research robonaut") == []
        assert len(play(state, "discard dumbo", "research robonaut").player.hand) == 6

    def test_5_an_empty_support_deck_gives_nothing_and_costs_nothing(self):
        generators = [card.id for card in assemble().catalogue.deck("generator")][:8]
        state = altruism(decks={"thruster": ["mass-driver"]}, leo=generators)
        after = play(state, "research thruster")
        assert (state.decks["generator"], ids(after.player.hand)) == ((), ["mass-driver"])
        assert after.aqua("you") == 5

    def test_nobody_bids(self):
        assert refusal(altruism(), "research thruster, bid 1") == ["V4c"]

    def test_research_grants_govern_while_they_are_the_law(self):
        state = altruism(modules=[0], law="equality", hand=FOUR_CARDS)
        after = play(state, "research robonaut")
        assert (len(after.player.hand), after.aqua("you")) == (5, 5)

    def test_it_counts_as_an_auction_for_other_rules(self):
        war = altruism(modules=[0, *FUTURES], war="on")
        assert "Gl. War" in refusal(war, "research thruster")
        two = altruism(modules=[2], hand=["l2-collimator", "sso-diplomatic"])
        assert refusal(two, "research l5s-cancer-hospital")[0] in ("2A7c", "2A2e")


class TestHalfDecks:
    def test_each_deck_and_the_queue_keep_the_smaller_half(self):
        sizes = {name: len(deck) for name, deck in altruism(modules=[1, 2]).decks.items()}
        sixes = dict.fromkeys(["thruster", "robonaut", "refinery", "reactor", "radiator"], 6)
        others = {"generator": 8, "freighter": 3, "gw-thruster": 3, "bernal": 5, "colonist": 9}
        assert sizes == sixes | others

    def test_any_card_may_be_named_but_no_more_than_the_deck_keeps(self):
        six = [card.id for card in assemble().catalogue.deck("refinery")][:7]
        assert refusal(altruism(leo=six[:5]), f"research {six[6]}") == []
        assert "V4c" in refusal(altruism(leo=six[:6]), f"research {six[6]}")
        assert setup_faults(modules=["altruism"], leo=six) == ["V4b"]

    def test_a_sold_card_goes_under_the_short_deck(self):
        state = play(altruism(hand=["cvd-molding"]), "sell cvd-molding")
        assert [card and card.id for card in state.decks["refinery"]] == [None] * 5 + [
            "cvd-molding"
        ]
        reloads_equal(state)


class TestAltruism:
    @pytest.mark.parametrize(
        ("crew", "aqua"), [("nasa", 6), ("roscosmos", 12), ("taikonauts", 12), ("un", 14)]
    )
    def test_1_starting_aqua(self, crew, aqua):
        assert game(modules=["altruism"], crew=crew, setup=True).aqua("you") == aqua

    def test_2_the_extra_aqua_is_paid_in_module_2_too(self):
        state = game(modules=["altruism", 0, 1, 2], crew="un", setup=True)
        assert state.aqua("you") == 15
        bernal = "set rocket.cards = l5s-cancer-hospital, cascade-photovoltaic; rocket.at = geo"
        assert play(state, bernal, "anchor").aqua("you") == 17

    @pytest.mark.parametrize(("rocket", "result"), [(True, "won"), (False, "lost")])
    def test_3_forty_points_win_the_short_game(self, rocket, result):
        state = altruism(
            year=48,
            claims=["deimos"],
            factories=["hermes-a", "hermes-b", "hertha"],
            colonies=["mathilde"],
            glory=["mars high", "venus low"],
            **{"rocket": stack("geo", "dumbo")} if rocket else {},
        )
        assert (goal(state).points, goal(state).year, goal(state).result) == (40, 48, None)
        end = outcome(state, "end")
        assert goal(end.state).result == result
        assert f"you have {39 + rocket}" in notes(end, "did")

    def test_4_every_cooperating_player_must_reach_the_target(self):
        sites = [s for s in assemble().board.sites if s.body != "Luna"]
        of_type = {kind: [s.id for s in sites if s.spectral == kind] for kind in "CSMVDH"}

        def table(*extra_claims):
            # Two factories of each of three types make 6 x (2 + 5) = 42, and glory 5 more.
            seats = zip(("ann", "bob"), ("CSM", "VDH"), extra_claims, strict=True)
            glory = iter([["mercury high", "venus high"], ["mars high", "jupiter high"]])
            players = [
                {
                    "name": name,
                    "factories": [site for kind in kinds for site in of_type[kind][:2]],
                    "claims": of_type[kinds[0]][2 : 2 + claims],
                    "glory": next(glory),
                }
                for name, kinds, claims in seats
            ]
            return goal(game(modules=["altruism", 1], year=61, player=players))

        assert (table(3, 3).points, table(3, 3).result) == (50, "won")
        assert "ann has 50 and bob has 50" in table(3, 3).text
        assert table(3, 2).result == "lost"

    def test_4_nobody_at_a_table_gets_the_extra_aqua(self):
        seats = [{"name": "ann", "crew": "roscosmos"}, {"name": "bob", "crew": "un"}]
        state = game(modules=["altruism"], setup=True, player=seats)
        assert (state.aqua("ann"), state.aqua("bob"), goal(state).points) == (6, 8, 30)

    @pytest.mark.parametrize(
        ("keys", "years", "target"),
        [
            ({"modules": [1]}, 60, 60),
            ({"modules": [1], "years": 48}, 48, 40),
            ({"modules": [2]}, 60, 60),
            ({"modules": [0, *FUTURES]}, 84, 100),
        ],
    )
    def test_the_disks_set_the_target(self, keys, years, target):
        assert (goal(altruism(**keys)).year, goal(altruism(**keys)).points) == (years, target)

    def test_no_other_length_is_played(self):
        assert setup_faults(modules=["altruism"], years=36) == ["V4b"]
        assert setup_faults(modules=["altruism"], crew="nasa", setup=True, years=36) == ["V4b"]

    def test_the_game_ends_although_the_position_gives_no_length(self):
        assert refusal(altruism(year=48), "end", "income") == ["M1"]

    def test_quick_start_is_allowed_with_a_note(self):
        state = game(modules=["altruism", "quick-start"], crew="roscosmos", setup=True)
        assert state.aqua("you") == 6
        assert "living" in notes(outcome(state, "pick dumbo"), "unconfirmed")


@pytest.mark.parametrize(
    "modules",
    [
        ["altruism", "ceo"],
        ["hermes-fall", "altruism"],
        ["hermes-fall", "quick-start"],
        ["ceo", "quick-start"],
        ["hermes-fall", 0, *FUTURES],
        ["ceo", "werners-star", *FUTURES],
    ],
)
def test_modules_that_do_not_go_together_are_refused(modules):
    with pytest.raises(InputError, match="cannot be played with"):
        game(modules=modules)


@pytest.mark.parametrize("modules", [["ceo"], ["hermes-fall"], [0, "solitaire-assembly"]])
def test_a_solitaire_seats_one_player(modules):
    with pytest.raises(InputError, match="1 player"):
        game(modules=modules, player=[{"name": "ann"}, {"name": "bob"}])


def hermes(*cards, at="hermes-a", **keys):
    return game(modules=["hermes-fall"], year=13, rocket=stack(at, *cards), **keys)


WORKS = ("flywheel-tractor", "cvd-molding")
KIT = (*WORKS, "mass-driver", "flywheel-compulsator")


class TestHermesFall:
    def test_1_setup(self):
        state = game(modules=["hermes-fall"], crew="roscosmos", setup=True)
        assert (state.aqua("you"), state.last_year) == (12, 24)
        assert sorted(map(len, state.decks.values())) == [6, 6, 6, 6, 6, 8]

    def test_1_one_of_the_six_thrusters_is_the_mass_driver(self):
        cards = [c.id for c in assemble().catalogue.deck("thruster") if c.id != "mass-driver"]
        state = game(modules=["hermes-fall"], aqua=9, leo=cards[:5])
        assert refusal(state, "research mass-driver") == []
        assert refusal(state, f"research {cards[5]}") == ["V5b"]
        assert setup_faults(modules=["hermes-fall"], leo=cards[:6]) == ["V5b"]

    def test_2_a_robonaut_claims_with_no_roll_and_finds_no_water(self):
        state = hermes("flywheel-tractor", "flywheel-compulsator")
        claimed = outcome(state, "prospect")
        assert (claimed.violations, claimed.odds) == ((), 1)
        assert claimed.state.site("hermes-a").claim == "you"
        assert refusal(state, "refuel") == ["I5a"]

    def test_2_a_crew_prospects_as_usual(self):
        assert refusal(hermes("nasa"), "prospect") == ["I6"]

    def test_a_raygun_at_the_barycenter_claims_both(self):
        state = hermes(
            LASER, "flywheel-compulsator", "qu-tube", "microtube-array", at="hermes-barycenter"
        )
        assert play(state, "prospect").owned("you", "claim") == ["hermes-a", "hermes-b"]

    def test_landing_a_robonaut_there_draws_no_warning(self):
        state = hermes("9x1", "flywheel-tractor", "flywheel-compulsator", at="hermes-barycenter")
        landed = outcome(state, "move to hermes-a")
        assert (landed.violations, notes(landed, "warning")) == ((), "")

    def test_3_the_dirt_rocket_goes_too(self):
        built = outcome(hermes(*KIT, claims=["hermes-a"]), "industrialize")
        assert (built.violations, ids(built.state.player.hand)) == ((), sorted(KIT))
        assert "supports" in notes(built, "unconfirmed")
        assert goal(built.state).sites == ("hermes-b",)

    @pytest.mark.parametrize(
        "others", [("mass-driver", "cascade-photovoltaic"), ("flywheel-compulsator",)]
    )
    def test_3_it_must_be_there_and_operational(self, others):
        assert refusal(hermes(*WORKS, *others, claims=["hermes-a"]), "industrialize") == ["V5c"]

    def test_another_site_needs_none(self):
        state = hermes(*KIT, at="deimos", claims=["deimos"])
        assert "mass-driver" not in ids(play(state, "industrialize").player.hand)

    def test_a_dirt_crew_serves_with_no_felony_but_is_unconfirmed(self):
        state = hermes(*WORKS, "flywheel-compulsator", "norse", claims=["hermes-a"])
        built = outcome(state, "industrialize")
        assert (built.violations, ids(built.state.bank("you").cards)) == ((), ["norse"])
        assert "Norse" in notes(built, "unconfirmed")

    def test_4_production_at_hermes(self):
        state = hermes("nasa", factories=["hermes-a"], hand=["mass-driver", LASER])
        assert refusal(state, "produce mass-driver") == ["I8a"]
        (card,) = play(state, f"produce {LASER}").stacks["you", "outpost 1"].cards
        assert (card.name, card.triangle.grade) == ("Wakefield e-beam", "dirt")

    def test_5_the_second_factory_wins_and_a_claim_loses(self):
        state = hermes(*KIT, at="hermes-b", factories=["hermes-a"], claims=["hermes-b"])
        state = play(state, "set year = 24")
        assert goal(play(state, "industrialize")).result == "won"
        assert goal(play(state, "industrialize", "end")).result == "won"
        assert (goal(state).result, goal(play(state, "end")).result) == (None, "lost")

    def test_a_mobile_factory_that_lands_has_not_industrialized(self):
        state = game(
            modules=["hermes-fall", 1],
            year=13,
            factories=["hermes-a"],
            claims=["hermes-b"],
            freighter=stack("hermes-barycenter", "fission-gcr"),
        )
        after = play(state, "move freighter to hermes-b")
        assert (after.site("hermes-b").factory, goal(after).sites) == ("you", ("hermes-b",))
        reloads_equal(after)


def ceo(modules=(), **keys):
    return game(modules=["ceo", *modules], crew="nasa", **keys)


# 2 C, 1 S and 1 M factory: 8 for tokens and 26 for stock. Without the S one, 24.
THIRTY_TWO = {"factories": ["mathilde", "hermes-a", "hertha"], "claims": ["deimos", "phobos"]}


class TestCEO:
    def test_the_demands_with_no_deaths(self):
        assert [kpi(year) for year in range(12, 73, 12)] == [0, 8, 18, 30, 44, 60]

    def test_1_and_2_deaths_add_three_each(self):
        assert goal(ceo(year=12, fatalities=2)).points == 6
        demand = goal(ceo(year=30, fatalities=1))
        assert (demand.year, demand.points) == (36, 21)

    def test_3_a_met_demand_clears_the_fatality_disks(self):
        sites = [site.id for site in assemble().board.sites if site.spectral == "D"][:2]
        met = outcome(ceo(year=24, fatalities=1, factories=sites), "end")
        assert "11 VP, 3 of them for 1 death; you have 14" in notes(met, "did")
        assert (met.state.part(DemandPile), goal(met.state).points) == (DemandPile(), 18)

    def test_4_one_death_turns_a_controversial_win_into_a_loss(self):
        won = goal(play(ceo(year=48, **THIRTY_TWO), "end"))
        assert won.result == "won"
        assert "32 VP rate as controversial" in won.text
        lost = goal(play(ceo(year=48, fatalities=1, **THIRTY_TWO), "end"))
        assert (lost.result, lost.points) == ("lost", 33)

    def test_5_the_seventh_meeting_asks_for_a_future(self):
        rich = ceo(FUTURES, year=84, **THIRTY_TWO)
        assert (goal(rich).future, goal(play(rich, "end")).result) == (True, "lost")
        poor = goal(play(ceo(FUTURES, year=84, fatalities=2, stars=["tno"]), "end"))
        assert (poor.result, "controversial" in poor.text) == ("won", True)

    def test_a_missed_demand_ends_the_game(self):
        state = play(ceo(year=24), "end")
        assert (goal(state).result, refusal(state, "income")) == ("lost", ["M1"])
        reloads_equal(state)

    def test_an_accident_is_a_fatality(self):
        state = ceo(year=7, rocket=stack("mercury-north-pole", "nasa"))
        state = play(state, "set rocket.at = sol-mercury-l1")
        assert play(state, "event 5, flare 6").part(DemandPile).fatalities == 1

    def test_settling_a_colony_is_none(self):
        state = ceo(factories=["deimos"], rocket=stack("deimos", "nasa"))
        assert play(state, "colonize").part(DemandPile).fatalities == 0

    @pytest.mark.parametrize("aboard", [True, False])
    def test_irradiating_the_crew_is_none(self, aboard):
        cards = ["kuck-mosquito", "project-valkyrie", "ultracold-neutrons", "hula-hoop"]
        state = game(
            modules=["ceo"],
            abilities=["felonious"],
            rocket=stack("lmo", *cards, *["shimizu"] * aboard, tanks=6),
            outpost=stack("lmo", "dumbo" if aboard else "shimizu"),
        )
        after = play(state, "move to mars-b3 with kuck using valkyrie, ultracold, hula-hoop")
        assert (ids(after.bank("you").cards), after.part(DemandPile)) == (["shimizu"], DemandPile())

    def test_the_board_counts_delegates_but_not_the_politics_bonus(self):
        claims = ["deimos", "phobos", "ceres", "vesta"]
        state = ceo([0], year=24, claims=claims, delegates=["authority"] * 3, law="authority")
        missed = outcome(state, "legacy authority")
        assert "wanted 8 VP; you have 7" in goal(missed.state).text
        assert "demand pile" in notes(missed, "unconfirmed")


def test_score_gives_the_verdict(cli, tmp_path):
    path = tmp_path / "solo.toml"
    path.write_text('modules = ["altruism"]\nyear = 49\n[[player]]\nclaims = "ceres"\n[[player]]\n')
    words = cli("score", path).words
    assert "The game is lost: the target is 30 VP each" in words
    assert " wins" not in words
    assert cli("score --json", path).json["objective"]["result"] == "lost"


def test_questions_about_a_hermes_fall_game_know_its_free_claims(cli, tmp_path):
    path = tmp_path / "solo.toml"
    rocket = f'at = "hermes-barycenter"\ntanks = 4\ncards = {[*KIT, "nasa"]}'
    path.write_text(f'modules = ["hermes-fall"]\nyear = 13\n[rocket]\n{rocket}\n')
    assert "Hermes B" in cli("reach --can-prospect --max-turns 1 --game", path).words
    answer = cli("rule 'what are my odds to prospect hermes a' --game", path).words
    assert answer.startswith("In your game any operational robonaut claims Hermes A")


def test_a_plan_may_not_go_on_after_a_missed_demand():
    verdict = checked({"year": 24, "do": []}, ["income"], modules=["ceo"], crew="nasa", setup=True)
    assert [violation.rule for violation in verdict.violations] == ["M1"]


def test_a_mission_to_hermes_keeps_the_quick_plan_that_risks_nothing(cli, tmp_path):
    path = tmp_path / "solo.toml"
    path.write_text(f'modules = ["hermes-fall"]\naqua = 20\nyear = 9\nrocket = {list(KIT)}\n')
    words = cli("mission --goal 'prospect hermes a' --goal industrialize --game", path).words
    assert "8 4 100%" in words  # Aqua, years and odds
