"""What the 2010 game and Colonization share, as differences from the HF4 core game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from hfplan.engine.action import Action
from hfplan.engine.core import calendar, cargo, deals, fuel, industry, moving, presence, scoring
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older import achievements, actions, colonies, keys, notices
from hfplan.engine.editions._older.base import OlderRules, Venture
from hfplan.engine.modules.module_1.cubes import FREIGHTER
from hfplan.engine.move import Flight, Move
from hfplan.engine.plan.override import Set
from hfplan.engine.ruleset import Keys, Points, Role, Ruleset
from hfplan.engine.state import LEO, OUTPOST, ROCKET, Stack, State
from hfplan.files.names import counted
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.box import Box
from hfplan.ship.card import Card
from hfplan.ship.edition_cards import catalogue_for, patent_decks, with_cube
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

NO_LIMIT = 99  # for pieces whose number is not known
_CARGO_ACTIONS = (cargo.Transfer, fuel.Fuel, deals.Give, industry.Produce, actions.Refuel)


class Rules(OlderRules):
    def __init__(self, *parts: Any) -> None:
        super().__init__(*parts)
        self._printed = self.catalogue
        self.use_box(Box())

    def use_box(self, box: Box) -> None:
        super().use_box(box)
        self.box, self.figures = box, box.figures
        self.hand_limit = self.figures.hand_limit
        self.catalogue = catalogue_for(self.edition, self._printed, box)

    # Tables.

    def actions(self) -> list[type[Action]]:
        return [
            moving.Fly,
            actions.Prospect,
            *(actions.Transfer, actions.Unload, actions.Swap, actions.Jettison, actions.Fuel),
            *(colonies.Colonize, actions.Jump, achievements.StartVenture, achievements.Ride),
            *(actions.Consent, actions.Give, actions.End, Set),
        ]

    def roles(self) -> list[Role]:
        return [
            Role(LEO),
            Role(ROCKET, craft="rocket"),
            Role(FREIGHTER, craft="freighter"),
            Role(OUTPOST, limit=NO_LIMIT),
        ]

    def decks(self) -> list[str]:
        return patent_decks(self.edition, self.box)

    @cached_property
    def patents(self) -> dict[str, frozenset[str]]:
        return {deck: whole - self.box.absent for deck, whole in super().patents.items()}

    def position_keys(self) -> list[Keys]:
        return [keys.KEYS]

    # Questions.

    def owner(self, state: State, stack: Stack, card: Card) -> str:
        return stack.owner  # a crew can be traded

    def abilities(self, state: State, player: str) -> tuple[Ability, ...]:
        own = state.players[player]
        privilege = own.crew.abilities if own.crew and self.privileged(state, player) else ()
        lenders = (name for name, what in state.turn.consents if what == "push" and name != player)
        beamed = player == state.active and any(
            presence.can(state, name, Effect.POWERSAT) for name in lenders
        )
        return (*own.abilities, *privilege, *([presence.POWERSAT] if beamed else []))

    def felonious(self, state: State, space: str) -> bool:
        return presence.can(state, state.active, Effect.FELONIOUS)

    def may_use(self, state: State, site: str, piece: str) -> bool:
        owner = getattr(state.site(site), piece)
        return owner is not None and state.granted(owner, piece)

    def situation(self, state: State, stack: Stack) -> Situation:
        return replace(super().situation(state, stack), box=self.box)

    def fly(
        self, state: State, ship: Ship, move: Move, situation: Situation
    ) -> Flight | list[Violation]:
        return super().fly(state, with_cube(ship, self.edition), move, situation)

    def free_cubes(self, state: State, player: str) -> int:
        on_sites = len(state.owned(player, "factory")) + len(colonies.of(state, player))
        return self.cubes - on_sites - ((player, FREIGHTER) in state.stacks)

    def stock_price(self, state: State, spectral: str) -> int:
        if spectral not in self.tracks:
            return 0
        return scoring.stock_price(state, spectral, self.figures.exploitation)

    def score(self, state: State, player: str) -> Iterator[Points]:
        pieces = {
            "claim disk": state.owned(player, "claim"),
            "factory cube": state.owned(player, "factory"),
            "colony cube": colonies.of(state, player),
        }
        for label, sites in pieces.items():
            if number := len(sites):
                yield Points(
                    label + ("s" if number > 1 else ""), number, self.edition.cite("Score")
                )
        for site in state.owned(player, "factory"):
            spectral = self.board[site].spectral or ""
            if value := self.stock_price(state, spectral):
                label = f"{spectral} track, for the factory on {state.place(site)}"
                doubt = notices.stand_in(state, "exploitation")
                yield Points(label, value, self.edition.cite("Score.Track"), doubt)
        for name in achievements.glories_of(state, player):
            label = f"glory: first back from {self.glories[name].label}"
            yield Points(label, self.glory_points, self.edition.cite("Score.Glory"))
        for name in achievements.ventures_of(state, player):
            yield self.venture_points(state, self.ventures[name])

    def venture_points(self, state: State, venture: Venture) -> Points:
        return Points(venture.label, venture.points, self.edition.cite(venture.rule))

    def holdings(self, state: State, player: str) -> Iterator[str]:
        crew = state.players[player].crew
        if crew and not state.holder(crew):
            yield f"The {crew.name} is in hand."
        for site in state.owned(player, "colony"):
            if (cubes := colonies.cubes_on(state, site)) > 1:
                yield f"{state.place(site)} has {cubes} colonies."
        yield from achievements.holdings(state, player)

    # Procedures and reactions.

    def set_up(self, draft: Draft) -> None:
        state, wt = draft.state, self.figures.starting_wt
        for name, player in state.players.items():
            if not player.crew:
                draft.refuse("Game.Setup", f"{name} has no crew", "Give each player a faction.")
            if player.hand or any(s.cards or s.name != LEO for s in state.stacks_of(name)):
                draft.refuse("Game.Setup", f"{name} starts with no patents and nothing in space")
            if state.aqua(name) not in (0, wt):
                draft.refuse("Game.Setup", f"{name} starts with {wt} WT, not {state.aqua(name)}")
            draft.earn(name, wt - state.aqua(name))
        if (
            state.sites
            or state.part(achievements.Achievements) != achievements.Achievements()
            or state.year != 1
        ):
            draft.refuse("Game.Setup", "A game starts in year 1, with an empty map")

    def before(self, draft: Draft, action: Action) -> None:
        if self.is_over(draft.state) and not self.outlasts_the_game(draft.state, action):
            raise Impossible("End", "The game is over")
        Ruleset.before(self, draft, action)

    def outlasts_the_game(self, state: State, action: Action) -> bool:
        return isinstance(action, Set | calendar.End)

    def after(self, draft: Draft, action: Action) -> None:
        if isinstance(action, _CARGO_ACTIONS):
            actions.check_deal(draft)
        if not isinstance(action, Set):
            self._check_cubes(draft, action)
            self._check_hands(draft)
            notices.note_stand_ins(draft, action)
        draft.state = colonies.settled(achievements.settled(draft.state))

    def turn_ends(self, draft: Draft) -> None:
        super().turn_ends(draft)
        held = sum(s.role == OUTPOST and not s.marks for s in draft.state.stacks_of(draft.me))
        most = self.figures.outposts
        if most is not None and held > most:
            message = f"The turn ends with {counted(held, OUTPOST)}, and the limit is {most}"
            draft.refuse("Stack", message, "Merge or decommission one, or make it the rocket.")

    def may_launch_freighter(self, action: Action) -> bool:
        return isinstance(action, industry.Produce)

    def _check_cubes(self, draft: Draft, action: Action) -> None:
        for player in draft.state.players:
            old, new = (each.stacks.get((player, FREIGHTER)) for each in (draft.start, draft.state))
            launched = new and (not old or (isinstance(action, cargo.Swap) and old.at != new.at))
            if launched and not self.may_launch_freighter(action):
                draft.refuse("Move.Freighter", "Only ET production starts a freighter")
            left = self.free_cubes(draft.state, player)
            counted_itself = isinstance(action, industry.Industrialize)
            if left < min(0, self.free_cubes(draft.start, player)) and not counted_itself:
                whose = "your" if player == draft.me else f"{player}'s"
                draft.refuse("Game.Pieces", f"All {self.cubes} of {whose} cubes are in use")

    def _check_hands(self, draft: Draft) -> None:
        for name, player in draft.state.players.items():
            for card in player.hand:
                if card.id in self.box.absent and card not in draft.start.players[name].hand:
                    draft.refuse("Game.Pieces", f"{card.name} is not among the box file's patents")

    def send_home(self, draft: Draft, owner: str, card: Card) -> None:
        if card.deck != "crew":  # a crew that is in no stack is in its faction's hand
            super().send_home(draft, owner, card)

    def flown(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        """Forget what has moved, since here cargo may go on in another spacecraft."""
        draft.change(moved={})
        draft.put(replace(draft.current(stack), travelled=()))

    def claim_placed(self, draft: Draft, site: str) -> None:
        self._pay_taxes(draft)

    def factory_built(self, draft: Draft, site: str, spent: tuple[Card, ...]) -> None:
        self._pay_taxes(draft)

    def _pay_taxes(self, draft: Draft) -> None:
        for player in draft.state.players:
            if presence.can(draft.state, player, Effect.TAXES) and self.figures.un_taxes:
                draft.earn(player, self.figures.un_taxes)
                draft.note(f"The UN's privilege: {self.figures.un_taxes} WT to {player}.")
                notices.rests_on(draft, "un_taxes")
