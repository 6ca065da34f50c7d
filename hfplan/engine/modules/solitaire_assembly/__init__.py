"""The solitaire assembly (4G3): Module 0's placard, with laws that serve a player alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from hfplan.engine.action import Action, Operation, flag
from hfplan.engine.core import decks, events, market
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared.hooks import ModuleRules
from hfplan.engine.modules._shared.selling import Sell
from hfplan.engine.modules.module_0 import assembly, cycle
from hfplan.engine.modules.module_0.assembly import CENTRIST, in_effect
from hfplan.engine.plan.tables import about
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import State
from hfplan.files.documents import Table
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.rulebook.seasons import event_season, season_of
from hfplan.ship.abilities import Ability, Effect

SECOND_SUPPORT_PRICE = 2  # 4G3d
_INSPIRATION = 1  # on the event die


@dataclass(frozen=True)
class Assistance:
    """International Assistance, which takes the place of Anarchy under the law of unity."""

    in_force: bool = False


class AssistanceTable(Table):
    assistance: bool = about("Whether International Assistance halves FINAO.", False)


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    return state.with_part(Assistance(game.assistance))


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    return {"assistance": True} if state.part(Assistance).in_force else {}, {}


class Event(cycle.Event):
    """End the year with its event. "regime-change" makes it Inspiration, or cancels that (4G3)."""

    regime_change: bool = flag("regime-change")


class Rules(ModuleRules):
    requires = ("0",)
    player_counts = range(1, 2)

    def actions(self) -> list[type[Action]]:
        return [*super().actions(), Event]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), Keys(_load, _save, AssistanceTable)]

    def set_up(self, draft: Draft) -> None:
        super().set_up(draft)
        assembly.seat(draft, draft.me, CENTRIST)

    def free_cubes(self, state: State, player: str) -> int:
        """One cube more than usual, since a busted disk marks the sunspot cycle (4G3a)."""
        return super().free_cubes(state, player) + 1

    def holdings(self, state: State, player: str) -> Iterator[str]:
        yield from super().holdings(state, player)
        if state.part(Assistance).in_force:
            yield "International Assistance halves FINAO."

    # Freedom: Free Trade Act II.

    def bundle_price(self, state: State, prices: list[int], from_hand: bool) -> int | None:
        if len(prices) == 2 and in_effect(state, "freedom"):
            return sum(prices)
        return super().bundle_price(state, prices, from_hand)

    def before(self, draft: Draft, action: Action) -> None:
        sold = action.cards if isinstance(action, Sell) else ()
        if (
            len(sold) == 2
            and in_effect(draft.state, "freedom")
            and any(map(draft.state.holder, sold))
        ):
            draft.note("Free Trade Act II also sells black-side cards (4G3).", "unconfirmed")
        super().before(draft, action)

    # Honor: Paleoconservative Directive.

    def honored_chits(self, state: State, player: str) -> int:
        return sum(chit.owner == player and chit.high for chit in state.glory.values())

    # Unity: Sol Unification.

    has_general_assembly = False

    def lobby_price(self, state: State) -> int:
        return 0 if in_effect(state, "unity") else super().lobby_price(state)

    def abilities(self, state: State, player: str) -> tuple[Ability, ...]:
        found = super().abilities(state, player)
        if in_effect(state, "individuality"):  # 4G3c
            found = tuple(each for each in found if each.effect is not Effect.LAUNCH_FEES)
        return (*found, Ability(Effect.HALF_FINAO)) if state.part(Assistance).in_force else found

    def year_ends(self, draft: Draft) -> None:
        super().year_ends(draft)
        if draft.state.part(Assistance).in_force and season_of(draft.state.year + 1) != "blue":
            draft.put_part(Assistance())
            draft.note("International Assistance ends.")

    # Authority: Regime Change.

    def event(self, draft: Draft, event: events.Event) -> None:
        assert isinstance(event, Event)
        result = events.event_of(event.die, event_season(draft.state.year))
        if event.regime_change:
            self._change_regime(draft, event, cancels=result is events.inspiration)
        elif result is events.anarchy and in_effect(draft.state, "unity"):
            draft.put_part(Assistance(in_force=True))
            draft.note("Event: International Assistance. FINAO is half price while blue lasts.")
            if event.purge:
                draft.refuse("4G3", "International Assistance brings no purge roll")
        else:
            super().event(draft, event)

    def _change_regime(self, draft: Draft, event: Event, *, cancels: bool) -> None:
        text = "Regime Change turns any event into Inspiration, or cancels Inspiration (4G3)."
        draft.note(text, "unconfirmed")
        if not in_effect(draft.state, "authority"):
            draft.pay(draft.me, self.lobby_price(draft.state), "4G3b", "Lobbying")
        assembly.unseat(draft, draft.me, "authority", "4G3")
        if cancels:
            draft.note("Inspiration is cancelled.")
        else:
            super().event(draft, replace(event, die=_INSPIRATION))
        assembly.tally(draft, event.star)

    # Equality: Subsidized Research.

    def research_by_law(self, draft: Draft, action: market.Research) -> None:
        if action.bids or action.winner:
            draft.refuse("4G3d", "Under Subsidized Research there are no bids")
        card = market.top_card(draft, action.lot, "4G3d")
        if bar := self.why_not_bid(draft.state, draft.me, card):
            draft.violations.append(bar)
        offered = [deck for deck in market.support_decks(card) if draft.state.decks[deck]]
        taken = [deck for deck in offered if any(each.deck == deck for each in action.bonus)]
        if len(offered) > 1 and not taken:
            cause = f"{card.name} brings a {listed(offered, 'or a')} for nothing"
            mend = f'Name one after "bonus", or both for {SECOND_SUPPORT_PRICE} Aqua.'
            raise InputError(cause, mend=mend)
        price = SECOND_SUPPORT_PRICE if len(taken) > 1 else 0
        draft.pay(draft.me, price, "4G3d", "A second bonus support")
        decks.draw(draft, draft.me, card, "4G3d")
        draft.note(f"Subsidized Research: {card.name} for {price} Aqua.")
        draft.note("The prices of Subsidized Research are the placard's (4G3d).", "unconfirmed")
        market.draw_supports(
            draft, draft.me, card, action.bonus, set(offered) - set(taken or offered)
        )

    # Individuality: Launch Contracts.

    def spend_operation(self, draft: Draft, action: Operation) -> None:
        if action.verb != "boost" or not in_effect(draft.state, "individuality"):
            super().spend_operation(draft, action)
