"""Claims, factories and colonies (G3, I5 to I8)."""

from typing import TYPE_CHECKING, ClassVar

from hfplan.engine.draft import Draft
from hfplan.engine.state import Stack, State
from hfplan.ship.card import Card

if TYPE_CHECKING:
    pass


class SiteRules:
    free_claims: ClassVar[frozenset[str]] = frozenset()  # sites that any robonaut claims

    def may_use(self, state: State, site: str, piece: str) -> bool:
        """Whether the active player may use the `claim` or `factory` on a site."""
        raise NotImplementedError

    def claims_without_roll(self, card: Card, site: str) -> bool:
        """Whether this card prospects this site whatever its ISRU, and with no size roll."""
        return site in self.free_claims and card.deck == "robonaut"

    def refuels(self, state: State, space: str) -> int:
        """How many refuels one site refuel operation makes here."""
        return 1

    def outlets(self, state: State, site: str) -> set[str]:
        """The spaces at which a factory's products and tanks may appear."""
        return {site}

    def refuel_outlets(self, state: State, site: str, *, by_isru: bool) -> set[str]:
        """The spaces from which a site refuel may draw on this site."""
        return {site} if by_isru else self.outlets(state, site)

    def check_distant_outlet(self, draft: Draft, stack: Stack, site: str, rule: str) -> None:
        """Say why a site's goods cannot go to this stack, if there is more to it than distance."""

    def stock_price(self, state: State, spectral: str) -> int:
        raise NotImplementedError

    def claim_placed(self, draft: Draft, site: str) -> None:
        """React to the active player's new claim, other than by a claim jump."""

    def factory_built(self, draft: Draft, site: str, spent: tuple[Card, ...]) -> None:
        """React to the active player's new factory, built with these cards."""

    def colony_founded(self, draft: Draft, site: str, settler: Card) -> None:
        """React to the active player's new colony."""
