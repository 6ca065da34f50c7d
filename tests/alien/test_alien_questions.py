"""Table talk, and the rules that may answer it first. The records were tuned with these in view."""

import pytest

from hfplan.rulebook.lookup.book import Rulebook

ANSWERED = {
    "can I use my new ship right away": "shipyard",
    "how much is the fifth die": "shipyard",
    "how many fuel do I get for a 5": "solar-converter",
    "do I round up at the sun": "solar-converter",
    "there's a 6 on the mine, can I still go there": "lunar-mine",
    "what can I do with doubles": "orbital-market shipyard",
    "I rolled three of a kind, now what": "colony-constructor",
    "does 3 4 5 beat 2 3 4": "raiders-outpost",
    "can I steal from two different people": "raiders-outpost",
    "can I take a card and resources when raiding": "raiders-outpost",
    "does the decoy stop the plasma cannon": "holographic-decoy plasma-cannon",
    "can I flip a die": "polarity-device",
    "can I boost a 6 to a 1": "booster-pod alien-tech",
    "can I reroll my dice": "temporal-warper",
    "I have ten resources, what do I throw away": "resource-cap",
    "is there a limit on cards in hand": "alien-tech",
    "can I have two of the same card": "alien-tech",
    "we both have two colonies on Lem, who gets the bonus": "control",
    "do I lose the point if someone ties me": "control scoring",
    "does everyone get one last turn": "game-end",
    "what's the tiebreak": "scoring",
    "who goes first": "setup",
    "what does the second player start with": "setup",
    "how do I get the clear die": "relic-ship burroughs-desert",
    "can I sacrifice a six for a colony": "terraforming-station",
    "how long is the colony track": "colonist-hub",
    "how do I buy tech": "alien-artifact",
    "can I wipe the cards at the artifact": "alien-artifact",
    "can I refresh the face up cards": "alien-artifact",
    "what if the deck runs out": "alien-tech",
    "must I place all my dice": "turn",
    "when do I take my dice back": "turn",
    "can I swap ore for fuel": "orbital-market",
    "which territory makes ships cheaper": "herbert-valley",
    "how do I get rid of the isolation field": "booster-pod",
    "can I move an opponent's colony": "orbital-teleporter polarity-device",
    "can the bots win": "scoring dummies",
    "the dummy rolled doubles": "dummy-colonies",
    "how many spots at the shipyard with three players": "ports",
    "what's the most ships I can own": "shipyard",
    "can I build two ships in one turn": "shipyard",
    "can I put a one on solar": "solar-converter",
    "does my die have to be higher or just equal at the mine": "lunar-mine",
    "what's the exchange rate": "orbital-market",
    "what do I get for a straight": "raiders-outpost",
    "can I nick his alien city": "raiders-outpost alien-city",
    "he only has 2 fuel, can I still raid him": "raiders-outpost",
    "how do I stop people robbing me": "holographic-decoy",
    "can I blow up somebody's ship": "plasma-cannon",
    "can I use a tech the same turn I get it": "alien-tech",
    "can I change a die that's already docked": "alien-tech booster-pod",
    "can I copy someone's territory power": "data-crystal",
    "do I get ore for rolling odds": "resource-cache",
    "can I get a discarded card back": "temporal-warper",
    "how many points is a colony worth": "scoring",
    "what triggers the endgame": "game-end",
    "can I settle where someone else already has a colony": "control",
    "how do I get a colony on the planet": "colony-constructor colonist-hub terraforming-station",
    "do I have to launch straight away": "colonist-hub",
    "none of my dice fit anywhere": "maintenance-bay turn",
    "how many dice do we start with": "setup",
    "does the dummy take cards": "dummies dummy-dice",
    "where do the dummy's dice go": "dummy-docking",
    "which region gives extra fuel": "lem-badlands",
}


@pytest.fixture(scope="module")
def book():
    return Rulebook("hfplan.alien.records")


@pytest.mark.parametrize(("question", "rules"), ANSWERED.items())
def test_the_right_rule_comes_first(book, question, rules):
    assert book.look_up(question).records[0].id in rules.split()


@pytest.mark.parametrize(
    "question", ["how do agendas score", "what is the best pizza topping", "how do I aerobrake"]
)
def test_what_the_rules_leave_out_gets_no_answer(book, question):
    assert not book.look_up(question).records
