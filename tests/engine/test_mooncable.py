import pytest
from support.playing import game, play, refusal, stack

from hfplan import check_plan, parse_plan


@pytest.mark.parametrize(("place", "legal"), [("geo", True), ("sol-uranus-l2", False)])
def test_the_mooncable_reaches_only_the_stars_near_earth(place, legal):
    plan = f'[rocket]\nat = "{place}"\ncards = ["nasrda"]\n[[turn]]\ndo = ["mooncable"]'
    assert check_plan(parse_plan(plan)).legal == legal


def test_dirt_goes_into_an_opponents_rocket_only_by_a_deal():
    """N4c. It would turn their water to dirt (F4d)."""
    bob = {"name": "bob", "rocket": stack("leo", "norse", tanks=2)}
    state = game(player=[{"name": "ann", "crew": "nasrda"}, bob], first="ann")
    assert refusal(state, "mooncable to bob's rocket") == ["N3"]
    after = play(state, "consent bob to cargo", "mooncable to bob's rocket")
    assert (after.stacks["bob", "rocket"].wet, after.stacks["bob", "rocket"].grade) == (4, "dirt")
