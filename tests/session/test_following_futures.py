"""A Future at the prompt: ranked, planned, followed, and planned again."""

import shutil
from pathlib import Path

import pytest

from hfplan.engine.modules.futures.stars import stars_of
from hfplan.session.answers import Answers
from hfplan.session.session import Session

EXAMPLE = Path(__file__).parents[2] / "examples" / "futures-held.toml"


class LuckyDice(Answers):
    def die(self, state, wanted):
        return wanted.succeeds_on[0]


@pytest.fixture(autouse=True)
def game(file):
    shutil.copy(EXAMPLE, file)


def test_alone_it_ranks_and_with_a_name_it_attempts(play):
    assert "Beanstalk, on Poodle Steam. No plan." in play("future").words
    assert "Beanstalk needs 3 space elevators" in play("future beanstalk, roll 6").words


def test_the_plan_is_followed_to_the_star_though_the_rocket_is_moved(play, file, state, cli):
    play("mission future lithiated")
    Session(str(file)).play_planned_turn("", LuckyDice())
    assert "Outline:" in play("set rocket.at = phobos; rocket.tanks = 2", "replan").words
    while (session := Session(str(file))).on_course:
        session.play_planned_turn("", LuckyDice())
    assert [star.key for star in stars_of(state(), "you")] == ["lithiated-ammonia-ice-starship"]
    assert cli("check", file).status == 0
