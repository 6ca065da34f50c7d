"""Futures (1D), and the War of Independence that some of them start."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hfplan.engine.action import Action
from hfplan.engine.core import presence
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared.hooks import ModuleRules
from hfplan.engine.modules.futures import effects, scoring
from hfplan.engine.modules.futures.definitions import FUTURES, REWARD_ABILITIES
from hfplan.engine.modules.futures.keys import KEYS
from hfplan.engine.modules.futures.stars import Attempt, Stars, rewards, stars_of
from hfplan.engine.ruleset import Keys, Points
from hfplan.engine.state import Stack, State
from hfplan.files.names import listed
from hfplan.rulebook.revisions import Revision
from hfplan.rulebook.seasons import season_of
from hfplan.ship.abilities import Ability, Effect

WAR_PRICE = 2  # every stock price, if the game ends in the War


class Rules(ModuleRules):
    requires = ("0", "1", "2")

    @classmethod
    def needs(cls, chosen: tuple[str, ...]) -> tuple[str, ...]:
        """Modules 0, 1 and 2 (1Da), though two solitaires may leave out Module 0 (1F, V6b)."""
        return ("1", "2") if {"werners-star", "ceo"} & set(chosen) else cls.requires

    def actions(self) -> list[type[Action]]:
        own = (Attempt, effects.Jump, effects.Homestead, effects.Inspire, effects.Grant)
        return [*super().actions(), *own]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), KEYS]

    def game_lengths(self) -> tuple[str, tuple[int, ...]] | None:
        return "1Dd", (84,)

    # What stars give.

    def abilities(self, state: State, player: str) -> tuple[Ability, ...]:
        earned = (
            REWARD_ABILITIES[reward]
            for reward in rewards(state, player)
            if reward in REWARD_ABILITIES
        )
        return (*super().abilities(state, player), *earned)

    def sheltered(self, state: State, stack: Stack, event: str) -> bool:
        proof = event == "flare" and presence.can(state, stack.owner, Effect.FLARE_PROOF)
        return proof or super().sheltered(state, stack, event)

    def colonist_limit(self, state: State, player: str) -> int:
        return super().colonist_limit(state, player) + ("extra colonist" in rewards(state, player))

    def hydration_factor(self, state: State, player: str) -> int:
        return 2 if "double hydration" in rewards(state, player) else 1

    def has_cult(self, state: State, player: str) -> bool:
        return "cult" in rewards(state, player)

    def bundle_price(self, state: State, prices: list[int], from_hand: bool) -> int | None:
        if "open market" in rewards(state, state.active):
            return sum(prices)
        return super().bundle_price(state, prices, from_hand)

    # The War (Gl. War).

    def at_war(self, state: State) -> bool:
        return state.part(Stars).war == "on"

    def privileged(self, state: State, player: str) -> bool:
        return not self.at_war(state) and super().privileged(state, player)

    def felonious(self, state: State, space: str) -> bool:
        return self.at_war(state) or super().felonious(state, space)

    def glory_homes(self, state: State, player: str) -> set[str]:
        return set() if self.at_war(state) else super().glory_homes(state, player)

    def stock_price(self, state: State, spectral: str) -> int:
        spared = len(state.players) == 1 and not self.revised(Revision.WAR_PRICES_IN_SOLO_GAMES)
        ruined = self.at_war(state) and self.is_over(state) and not spared
        return WAR_PRICE if ruined else super().stock_price(state, spectral)

    def before(self, draft: Draft, action: Action) -> None:
        if self.at_war(draft.state):
            effects.check_wartime(draft, action)
        super().before(draft, action)

    def turn_starts(self, draft: Draft) -> None:
        if (stars := draft.state.part(Stars)).war == "due":
            draft.put_part(replace(stars, war="on"))
            draft.note("The War of Independence begins.")
        super().turn_starts(draft)

    def anchored(self, draft: Draft, bernal: Stack) -> None:
        barred = self.at_war(draft.state) and self.revised(Revision.NO_HOME_ANCHORING_IN_WAR)
        if barred and self.board[bernal.at].is_home_orbit:
            draft.refuse(effects.WAR, "No Home Bernal is anchored in the War")
        super().anchored(draft, bernal)

    def year_ends(self, draft: Draft) -> None:
        super().year_ends(draft)
        state = draft.state
        if self.at_war(state) and season_of(state.year + 1) != state.season:
            draft.put_part(replace(state.part(Stars), war="over"))
            draft.note("The War ends.")

    # The end.

    def score(self, state: State, player: str) -> Iterator[Points]:
        state = scoring.at_the_end(state)
        yield from super().score(state, player)
        yield from scoring.score(state, player)

    def remarks(self, state: State, player: str) -> Iterator[str]:
        yield from super().remarks(state, player)
        yield from scoring.remarks(state, player)

    def score_data(self, state: State, player: str) -> dict[str, Any]:
        return super().score_data(state, player) | {"futures": scoring.open_futures(state, player)}

    def holdings(self, state: State, player: str) -> Iterator[str]:
        yield from super().holdings(state, player)
        if stars := stars_of(state, player):
            yield f"Futures: {listed(FUTURES[star.key].name for star in stars)}."
        if self.at_war(state):
            yield f"At war, as {effects.side(state, player)}."
