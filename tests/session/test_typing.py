"""Less typing and fewer slips at the prompt."""

import pytest

BARE = "set rocket 3x1; dry 4; wet 8"


def cards(state, stack):
    return {card.id for card in state().stacks["you", stack].cards}


@pytest.mark.parametrize(
    ("line", "boosted"),
    [
        ("boost cascade", {"cascade-photovoltaic"}),
        ("boost met, cascade", {"metastable-helium", "cascade-photovoltaic"}),
        ("boost all", {"metastable-helium", "cascade-photovoltaic"}),
        ("boost \u201ccascade\u201d", {"cascade-photovoltaic"}),
    ],
)
def test_a_name_is_sought_first_among_what_the_action_could_use(play, state, line, boosted):
    assert play("set aqua 20; hand cascade photovoltaic, metastable", line).status == 0
    assert cards(state, "leo") == boosted


def test_the_same_goes_for_places_and_for_set(play, state):
    start = "set rocket nasa; at mars north pole; factories mars north pole; hand cascade photo"
    assert play(start, "refuel at mars", "set rocket + cascade").status == 0
    assert "cascade-photovoltaic" in cards(state, "rocket")


def test_a_word_that_is_no_card_is_not_taken_for_one(play, state):
    play("set rocket salt-water zubrin, nasa; water 2; at geo", "jettison 1 water")
    assert len(cards(state, "rocket")) == 2


def test_a_phones_quotes_and_dashes_are_read_as_meant(play, state):
    line = "route geo \u2014avoid \u201clow mars orbit\u201d \u2013max-turns 2"
    assert play("set rocket 3\u00d71; dry 4; wet 8; aqua 5", "set aqua \u20132", line).status == 0
    assert state().aqua("you") == 3


@pytest.mark.parametrize(
    ("start", "line", "need"),
    [
        ("set rocket met steamer, cascade photo; at deimos", "prospect", "need a 1."),
        ("set rocket tungsten, cascade photo; at hygiea", "prospect", "need 5 or less"),
        (
            "set rocket nasa; at lmo; tanks 6",
            "move via mars-p4 to mars north pole",
            "need 2 or more",
        ),
        # Net thrust 2, and the generator's rad-hardness is 1.
        ("set rocket hall, cascade photo; tanks 6", "move to geo", "need 3 or less"),
    ],
)
def test_a_die_prompt_says_what_is_needed(play, start, line, need):
    assert need in play(start, line).words


def test_only_what_has_changed_is_shown(play):
    play("set aqua 4; hand dumbo; rocket nasa; claims vesta")
    assert play("income").out.splitlines()[-2:] == [
        "Year 1 (blue): income was the operation",
        "  5 Aqua (+1).",
    ]


def test_a_standing_note_is_said_once(play):
    start = "set rocket hall effect, cascade photovoltaic; tanks 6"
    outcome = play(start, "route geo", "route lmo", "end", "end", "end")
    assert outcome.words.count("can be pushed") == outcome.words.count("Assumed: Events") == 1


def test_from_a_pipe_an_offer_is_a_reminder_and_takes_no_line(play, state):
    outcome = play("set crew nasa; rocket nasa; at lmo; tanks 8", "move to deimos", "end", "income")
    assert 'You can load a glory chit here ("glory")' in outcome.words
    assert 'Year 1 passed with no operation, such as "income"' in outcome.words
    assert (outcome.status, state().year, state().aqua("you")) == (0, 2, 1)


def test_a_die_after_end_is_the_events(play, state):
    outcome = play("end", "5")  # K2e: a 5 in the blue season
    assert (outcome.status, state().year, state().anarchy) == (0, 2, True)
    assert play("end", "5").status == 2  # year 2 has no event


def test_help_for_set_shows_the_keys_of_space_diamonds(play):
    outcome = play("help set", options="--rules diamonds")
    examples = [row.strip().split("  ")[0] for row in outcome.out.splitlines()[2:]]
    examples = [line for line in examples if line.startswith("set ")]
    assert "aqua" not in outcome.out and len(examples) > 4
    assert play(*examples, options="--rules diamonds").err == ""


@pytest.mark.parametrize(
    ("line", "form"),
    [
        ("set chits 3", "set chits gem 3"),
        ("set mission ceres", 'set mission {name = "Ceres", vp = 3}'),
        ("set foo 1", '"help set"'),
    ],
)
def test_an_error_in_space_diamonds_shows_the_form_wanted(play, line, form):
    assert form in play(line, options="--rules diamonds").words


def test_a_preference_and_least_odds_stick(play, cli, file):
    def chosen(options=""):
        return cli(f"route deimos --json {options} --game", file).json["routes"][0]

    play(BARE)
    cheapest, safest = chosen("--prefer fuel"), chosen("--prefer safety")
    assert cheapest != safest
    play("set prefer safety")
    assert (chosen(), chosen("--prefer fuel")) == (safest, cheapest)
    play("set prefer fuel; min-odds 100%; aqua 2")
    assert chosen()["hazards"] == 0 < cheapest["hazards"]
    outcome = play("status", "table --landing --to deimos", "reach --max-turns 1", "ship")
    assert outcome.status == 0 and "--prefer fuel --min-odds 100%" in outcome.words
    play("set min-odds none")
    assert chosen() == cheapest
    assert play("set prefer speed").status == play("set min-odds lots").status == 2


def test_a_numbered_stacks_key_needs_no_equals_sign(play, state):
    assert play("set outpost 1 = cvd; outpost 1.at phobos; outpost 1.water 3").status == 0
    outpost = state().stacks["you", "outpost 1"]
    assert (outpost.at, outpost.water) == ("phobos", 3)
