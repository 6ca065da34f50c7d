"""The rules of the HF4 core game, which every edition and module extends."""

from collections.abc import Iterator
from dataclasses import replace

from hfplan.engine import movement
from hfplan.engine.action import Action, Operation
from hfplan.engine.core import (
    calendar,
    cargo,
    claims,
    deals,
    events,
    fuel,
    humans,
    industry,
    landing_warnings,
    losses,
    market,
    moving,
    presence,
    prospect,
    refuel,
    scoring,
    setup,
)
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.move import Flight, Move
from hfplan.engine.plan.override import Set
from hfplan.engine.ruleset import Points, Role, Ruleset
from hfplan.engine.state import LEO, OUTPOST, ROCKET, Stack, State
from hfplan.rulebook.revisions import Revision
from hfplan.rulebook.seasons import CORE_GAME_YEARS
from hfplan.rulebook.violation import Violation
from hfplan.rulebook.zones import DARK_ZONE
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation


class CoreRules(Ruleset):
    cubes = 7  # C3
    disks = 9
    hand_limit = 3  # I2a

    @property
    def player_counts(self) -> range:
        return range(1, self.edition.most_players + 1)  # C

    def actions(self) -> list[type[Action]]:
        return [
            moving.Fly,
            *(market.Income, market.Research, market.Sell, market.Boost),
            *(refuel.Refuel, refuel.Scoop, prospect.Prospect, claims.Revive),
            *(industry.Industrialize, industry.Produce, industry.Deliver),
            *(cargo.Transfer, cargo.Unload, cargo.Swap, cargo.Jettison, cargo.Lighten),
            *(fuel.Fuel, fuel.Drain, fuel.Grind, fuel.Dirt, fuel.Mooncable),
            *(humans.Colonize, humans.TakeGlory, humans.Drive, claims.Jump),
            *(cargo.Discard, claims.Abandon, cargo.Disable, cargo.Repair),
            *(deals.Consent, deals.Give, deals.Cede, deals.HandOver, deals.Heroism),
            *(calendar.End, events.Event, Set),
            *([humans.Relinquish] if self.revised(Revision.GLORY_GIVEN_UP) else []),
            *([deals.Disembark] if self.revised(Revision.PASSENGERS_DISEMBARK) else []),
        ]

    def roles(self) -> list[Role]:
        return [Role(LEO), Role(ROCKET, craft="rocket"), Role(OUTPOST, limit=2)]

    def decks(self) -> list[str]:
        return ["thruster", "robonaut", "refinery", "generator", "reactor", "radiator"]

    def game_years(self) -> int:
        return CORE_GAME_YEARS

    def starting_aqua(self, state: State, player: str) -> int:
        """The Aqua that a player gets at setup (C5)."""
        secretary = presence.can(state, player, Effect.SECRETARY_GENERAL)
        return len(self.decks()) + setup.SECRETARY_GENERAL_AQUA * secretary

    def bank(self, state: State, player: str) -> str:
        return LEO

    def owner(self, state: State, stack: Stack, card: Card) -> str:
        if card.deck != "crew":
            return stack.owner
        return next((p.name for p in state.players.values() if p.crew == card), stack.owner)  # N3d

    def humans_at(self, state: State, space: str) -> set[str]:
        return presence.humans_at(state, space)

    def privileged(self, state: State, player: str) -> bool:
        return super().privileged(state, player) and not state.anarchy  # K2e

    def abilities(self, state: State, player: str) -> tuple[Ability, ...]:
        return (*super().abilities(state, player), *presence.abilities(state, player))

    def felonious(self, state: State, space: str) -> bool:
        by_right = state.anarchy or presence.can(state, state.active, Effect.FELONIOUS)
        return by_right or presence.is_lent(state, "felony")

    def may_use(self, state: State, site: str, piece: str) -> bool:
        return presence.may_use(state, site, piece)

    def free_cubes(self, state: State, player: str) -> int:
        sunspot_cube = player == state.first  # C8b
        return self.cubes - len(state.owned(player, "factory")) - sunspot_cube

    def stock_price(self, state: State, spectral: str) -> int:
        return scoring.stock_price(state, spectral)

    def why_not_bid(self, state: State, player: str, lot: Card) -> Violation | None:
        return market.over_hand_limit(state, player)

    def sheltered(self, state: State, stack: Stack, event: str) -> bool:
        space = self.board[stack.at]
        if event == "flare":
            return space.shelters or space.zone == DARK_ZONE
        return event == "glitch" and bool(self.humans_at(state, stack.at))

    def exposed_to_flares(self, state: State, stack: Stack) -> tuple[Card, ...]:
        return presence.cards_with_abilities(state, stack)

    def situation(self, state: State, stack: Stack) -> Situation:
        return moving.situation(state, stack)

    def fly(
        self, state: State, ship: Ship, move: Move, situation: Situation
    ) -> Flight | list[Violation]:
        return movement.fly(self.board, ship, move, state.year, situation)

    def score(self, state: State, player: str) -> Iterator[Points]:
        return scoring.score(state, player)

    def tie_break(self, state: State, player: str) -> tuple[int, ...]:
        return (state.aqua(player),)  # M2

    def set_up(self, draft: Draft) -> None:
        state = draft.state
        setup.set_up(draft, {name: self.starting_aqua(state, name) for name in state.players})

    def check_position(self, draft: Draft) -> None:
        setup.check_chits(draft)
        cargo.repair_beside_humans(draft)
        humans.bank_glory(draft)

    def before(self, draft: Draft, action: Action) -> None:
        if self.is_over(draft.state) and not isinstance(action, Set):
            raise Impossible("M1", f"The game ended with year {draft.state.year - 1}")
        super().before(draft, action)

    def after(self, draft: Draft, action: Action) -> None:
        cargo.repair_beside_humans(draft)
        humans.bank_glory(draft)
        if not isinstance(action, Set):
            humans.record_visits(draft)

    def spend_operation(self, draft: Draft, action: Operation) -> None:
        turn = draft.state.turn
        if turn.operations:
            message = f'This turn\'s one operation went on "{turn.operations[0]}"'
            draft.refuse("D1b", message, "Leave this one for the next turn.")
        draft.change(turn=replace(turn, operations=(*turn.operations, action.verb)))

    def send_home(self, draft: Draft, owner: str, card: Card) -> None:
        losses.send_home(draft, owner, card)

    def flare_strikes(self, draft: Draft, stack: Stack, cards: list[Card]) -> None:
        if self.edition.flares_lighten:
            losses.harm(draft, stack, cards)
        else:
            losses.decommission(draft, stack, cards, by_choice=False)

    def flown(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        if draft.current(stack).cards:
            landing_warnings.warn_on_landing(draft, draft.current(stack))

    def claim_placed(self, draft: Draft, site: str) -> None:
        market.pay_privilege(draft, Effect.TAXES, "Taxes")

    def factory_built(self, draft: Draft, site: str, spent: tuple[Card, ...]) -> None:
        market.pay_privilege(draft, Effect.TAXES, "Taxes")
        industry.grant_powersat(draft, site, spent)

    def turn_ends(self, draft: Draft) -> None:
        calendar.check_stack_limits(draft)

    def event(self, draft: Draft, event: events.Event) -> None:
        events.resolve(draft, event)

    def event_left_out(self, draft: Draft) -> None:
        events.leave_unrolled(draft)

    def year_ends(self, draft: Draft) -> None:
        calendar.change_season(draft)
