"""Hermes Fall (V5): build a factory on both halves of Hermes within 24 years."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hfplan.board.places import find_place
from hfplan.engine.action import Action
from hfplan.engine.cards import patent
from hfplan.engine.core import industry
from hfplan.engine.draft import Draft
from hfplan.engine.modules._solitaire import SolitaireRules, known_patents
from hfplan.engine.plan.tables import Texts, about
from hfplan.engine.ruleset import Keys, Objective, reading
from hfplan.engine.state import State
from hfplan.files.documents import Table
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.ship.card import Card
from hfplan.ship.supports import Chain

HERMES = ("hermes-a", "hermes-b")
YEARS = 24
MASS_DRIVER = "mass-driver"
MASS_DRIVER_DEPTH = 6  # it is among this many cards at the top of its deck


@dataclass(frozen=True)
class Hermes:
    industrialized: frozenset[str] = frozenset()  # a mobile factory that lands does not count


class HermesTable(Table):
    industrialized: Texts | None = about("The Hermes sites, if not just those with a factory.")


def _with_factories(state: State) -> frozenset[str]:
    return frozenset(site for site in HERMES if state.site(site).factory)


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    if any(site not in state.board for site in HERMES):
        raise InputError("Hermes Fall needs Hermes A and B on the map", mend="Use another map.")
    if game.industrialized is None:
        return state.with_part(Hermes(_with_factories(state)))
    with reading("industrialized"):
        sites = frozenset(find_place(state.board, text).id for text in game.industrialized)
        if not sites <= set(HERMES):
            raise InputError("only the Hermes sites are listed here", mend="Remove the others.")
    return state.with_part(Hermes(sites))


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    sites = state.part(Hermes).industrialized
    return {} if sites == _with_factories(state) else {"industrialized": sorted(sites)}, {}


def is_dirt_rocket(card: Card) -> bool:
    return card.triangle is not None and card.triangle.grade == "dirt"


class Industrialize(industry.Industrialize):
    """Build a factory from a robonaut and a refinery; on Hermes, a dirt rocket too (I7, V5c)."""

    def other_cost(self, draft: Draft, site: str) -> list[Chain]:
        if site not in HERMES:
            return []
        rockets = industry.operational_chains(draft.state, site, is_dirt_rocket)
        if not rockets:
            message = f"You have no operational dirt rocket at {draft.state.place(site)}"
            mend = "Bring a card with a gray triangle, such as the Mass Driver, and its supports."
            draft.refuse("V5c", message, mend)
        return rockets


class Rules(SolitaireRules):
    title = "Hermes Fall"
    excludes = ("altruism", "ceo", "futures", "quick-start", "werners-star")
    player_counts = range(1, 2)
    free_claims = frozenset(HERMES)  # V5c

    def actions(self) -> list[type[Action]]:
        return [*super().actions(), Industrialize]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), Keys(_load, _save, HermesTable)]

    def game_lengths(self) -> tuple[str, tuple[int, ...]] | None:
        return "V5b", (YEARS,)

    def pile_size(self, name: str) -> int:
        """Half of a pile, with the Mass Driver set aside for the cut (V5b)."""
        kept, whole = super().pile_size(name), len(self.patents[name])
        return (whole - 1) // 2 + 1 if name == "thruster" and kept < whole else kept

    def planted_cards(self) -> dict[Card, int]:
        return {self.catalogue[MASS_DRIVER]: MASS_DRIVER_DEPTH}

    def objective(self, state: State) -> Objective:
        year, done = self.last_year(state), state.part(Hermes).industrialized
        left = tuple(site for site in HERMES if site not in done)
        names = listed(map(state.place, left))
        if not left:
            text = "The game is won: both Hermes sites are industrialized (V5e)."
            return Objective(text, year, result="won")
        if self.is_over(state):
            text = f"The game is lost: you did not industrialize {names} (V5e)."
            return Objective(text, year, sites=left, result="lost")
        text = f"Target: industrialize {names} by the end of year {year} (V5e)."
        return Objective(text, year, sites=left)

    def check_position(self, draft: Draft) -> None:
        super().check_position(draft)
        if self._lacks_mass_driver(draft.state):
            self._refuse_thruster(draft)

    def after(self, draft: Draft, action: Action) -> None:
        super().after(draft, action)
        drawn = action.verb != "set" and not self._lacks_mass_driver(draft.start)
        if drawn and self._lacks_mass_driver(draft.state):
            self._refuse_thruster(draft)

    def _lacks_mass_driver(self, state: State) -> bool:
        """Whether the thrusters that are known leave no room for it."""
        others = set(known_patents(state, "thruster")) - {patent(self.catalogue[MASS_DRIVER])}
        return len(others) >= self.pile_size("thruster")

    def _refuse_thruster(self, draft: Draft) -> None:
        draft.refuse("V5b", f"One of the {self.pile_size('thruster')} thrusters is the Mass Driver")

    def factory_built(self, draft: Draft, site: str, spent: tuple[Card, ...]) -> None:
        super().factory_built(draft, site, spent)
        rockets = list(filter(is_dirt_rocket, spent))
        if site not in HERMES or not rockets:
            return
        draft.put_part(Hermes(draft.state.part(Hermes).industrialized | {site}))
        if all(card.deck != "thruster" for card in rockets):
            draft.note(f"That {rockets[0].name} serves as the dirt rocket (V5c).", "unconfirmed")
        elif any(card.needs for card in rockets):
            draft.note(
                "The dirt rocket's supports are decommissioned with it (V5c).", "unconfirmed"
            )
