"""Stacks of real cards, by name and at random."""

from hypothesis import strategies as st

from hfplan.ship.catalogue import load_catalogue

CATALOGUE = load_catalogue()


def stack(names):
    """stack("hall effect, cascade photovoltaic") is those cards."""
    return tuple(CATALOGUE.find(name) for name in names.split(","))


def stacks(cards, most):
    """Up to `most` of these cards, never both faces of one."""
    return st.lists(
        st.sampled_from(cards),
        min_size=1,
        max_size=most,
        unique_by=lambda card: min(card.id, card.other_side),
    ).map(tuple)
