import pytest

from hfplan import check_plan, parse_plan


@pytest.mark.parametrize(("place", "legal"), [("geo", True), ("sol-uranus-l2", False)])
def test_the_mooncable_reaches_only_the_stars_near_earth(place, legal):
    plan = f'[rocket]\nat = "{place}"\ncards = ["nasrda"]\n[[turn]]\ndo = ["mooncable"]'
    assert check_plan(parse_plan(plan)).legal == legal
