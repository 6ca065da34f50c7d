"""High Frontier Colonization (2014), as far as its player aid tells it."""

from collections.abc import Iterator
from dataclasses import replace

from hfplan.engine.action import Action, Operation
from hfplan.engine.core import cargo, decks, events
from hfplan.engine.draft import Draft
from hfplan.engine.editions import _older
from hfplan.engine.editions._older import NO_LIMIT, achievements, actions, colonies, notices
from hfplan.engine.editions._older.base import Glory, Venture, faction
from hfplan.engine.editions.colonization import (
    bernals,
    colonists,
    earth,
    ending,
    event_table,
    fleet,
    flying,
    free,
    government,
    keys,
    politics,
    push,
    works,
)
from hfplan.engine.editions.colonization.colonists import COLONIST
from hfplan.engine.modules._shared.bernals import BERNAL
from hfplan.engine.modules.module_1 import cubes
from hfplan.engine.modules.module_1.cubes import FREIGHTER
from hfplan.engine.plan.override import Set
from hfplan.engine.ruleset import Keys, Points, Role
from hfplan.engine.state import LEO, OUTPOST, Stack, State
from hfplan.ship.abilities import Ability
from hfplan.ship.box import Box
from hfplan.ship.card import Card
from hfplan.ship.situation import Factory, Situation

GLORIES = {
    "mars": achievements.MARS,
    "mercury": achievements.MERCURY,
    "science": achievements.SCIENCE,
    "mercury-zone": Glory("the Mercury zone", lambda state, at: state.board[at].zone == "mercury"),
    "jupiter-zone": Glory("the Jupiter zone", lambda state, at: state.board[at].zone == "jupiter"),
}
VENTURES = {
    "elevator": Venture("Space Elevator", "C", 4, price=5, points=3, elevator=LEO),
    "phobos-elevator": Venture("Phobos Elevator", "C", 4, price=5, points=3, elevator="phobos"),
    "medicine": Venture("Space Medicine", "S", 3, price=5, points=3),
    "tourism": Venture("Space Tourism", "V", 3, price=5, points=3),
    "printing": Venture("3D Printing", "M", 3, price=5, points=3),
}
_VENTURE_OF_VERB = {"research": "medicine", "produce": "printing", "print": "printing"}
_VENTURE_POINTS = "A venture's 3 VP. The player aid also lists the 2010 game's 5, 7 and 8."
_NEED_POWER = (flying.Fly, actions.Prospect, works.Refuel, works.Industrialize, bernals.Promote)


class Rules(_older.Rules):
    tracks = ("C", "D", "M", "S", "V")
    glories = GLORIES
    glory_points = 2
    homecoming = "decommissioned in LEO"
    ventures = VENTURES

    def use_box(self, box: Box) -> None:
        super().use_box(box)
        self.cubes = self.figures.cubes or NO_LIMIT
        self.disks = self.figures.disks or NO_LIMIT
        self.catalogue = cubes.FleetCatalogue(self.catalogue)

    # Tables.

    def actions(self) -> list[type[Action]]:
        return [
            *(earth.Sell, colonists.Recruit, colonists.Poach, politics.Activism),
            *(politics.Antitrust, earth.Income, earth.Boost, works.Refuel, works.Industrialize),
            *(works.Produce, works.Print, earth.Research, bernals.Promote, politics.Suffrage),
            politics.Seize,
            *super().actions(),
            *(flying.Fly, fleet.Stow, push.Consent),
            *(free.Fuel, free.Liquidate, free.Jettison, free.Discard, free.Withdraw),
            *(politics.War, ending.Future, ending.Footfall, ending.Election, event_table.Event),
        ]

    def roles(self) -> list[Role]:
        bernal = Role(BERNAL, craft="rocket", marks=(bernals.ERSATZ,))
        outpost = Role(OUTPOST, NO_LIMIT, marks=(bernals.ERSATZ,))
        return [*super().roles(), outpost, bernal, Role(cubes.MOBILE, NO_LIMIT, "mobile-factory")]

    def piles(self) -> list[str]:
        return [*self.decks(), COLONIST]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), keys.KEYS]

    # Questions.

    def is_human(self, state: State, card: Card) -> bool:
        freed = politics.is_robot(card) and state.part(government.Politics).emancipator
        return card.human or bool(freed)

    def is_patent(self, state: State, card: Card) -> bool:
        return card.deck in self.piles() and not cubes.is_cube(card)

    def privileged(self, state: State, player: str) -> bool:
        suspended = government.is_lawless(state) and faction(state, player) != "prc"
        return super().privileged(state, player) and not suspended

    def abilities(self, state: State, player: str) -> tuple[Ability, ...]:
        of_the_bernal = bernals.privileges(state, player) if self.privileged(state, player) else ()
        return (*super().abilities(state, player), *of_the_bernal)

    def situation(self, state: State, stack: Stack) -> Situation:
        """Add the push factories that are lent. Their sites are too large for an assist."""
        situation = super().situation(state, stack)
        lent = dict.fromkeys(push.factories_at_hand(state), Factory())
        return replace(situation, factories={**lent, **situation.factories})

    def felonious(self, state: State, space: str) -> bool:
        return government.is_lawless(state) or super().felonious(state, space)

    def start_orbits(self, state: State) -> set[str]:
        return set(filter(None, (bernals.home_orbit(state, name) for name in state.players)))

    def outlets(self, state: State, site: str) -> set[str]:
        return bernals.outlets(state, site)

    def free_cubes(self, state: State, player: str) -> int:
        """The small cubes in reserve. The freighter has the big cube."""
        markers = achievements.glories_of(state, player) + achievements.ventures_of(state, player)
        small = super().free_cubes(state, player) + ((player, FREIGHTER) in state.stacks)
        return small - len(markers) - len(cubes.small_cubes(state, player))

    def exposed_to_flares(self, state: State, stack: Stack) -> tuple[Card, ...]:
        return event_table.exposed_to_flares(state, stack)

    def may_launch_freighter(self, action: Action) -> bool:
        return self.figures.freighter_cards or super().may_launch_freighter(action)

    def outlasts_the_game(self, state: State, action: Action) -> bool:
        return isinstance(action, ending.Election) or super().outlasts_the_game(state, action)

    def score(self, state: State, player: str) -> Iterator[Points]:
        yield from super().score(state, player)
        yield from ending.score(state, player)

    def venture_points(self, state: State, venture: Venture) -> Points:
        held = state.part(achievements.Achievements).ventures
        holders = {player for name, player in held if VENTURES[name].spectral == venture.spectral}
        line = super().venture_points(state, venture)._replace(unconfirmed=_VENTURE_POINTS)
        return line._replace(label=f"{line.label}, shared", points=0) if len(holders) > 1 else line

    def holdings(self, state: State, player: str) -> Iterator[str]:
        yield from super().holdings(state, player)
        yield from bernals.holdings(state, player)
        yield f"Government: {government.in_force(state).name}."

    def remarks(self, state: State, player: str) -> Iterator[str]:
        if any(achievements.is_undecided(state, site) for site in state.owned(player, "factory")):
            yield notices.EUREKA
        endgame = state.part(ending.Endgame)
        if endgame.in_use and not endgame.elected and government.ruler(state) == player:
            yield "The final election may yet take the ruling faction's points (U6)."

    # Procedures and reactions.

    def before(self, draft: Draft, action: Action) -> None:
        state = draft.state
        if (state.year, state.aqua(draft.me)) == (1, self.figures.starting_wt) and not state.sites:
            notices.rests_on(draft, "starting_wt")
        government.check_monopolies(draft, action)
        super().before(draft, action)

    def spend_operation(self, draft: Draft, action: Operation) -> None:
        colonists.spend_operation(draft, action.verb)

    def after(self, draft: Draft, action: Action) -> None:
        if not isinstance(action, Set):
            bernals.check_stack(draft, swapped=isinstance(action, cargo.Swap))
            fleet.check_freighter(draft, loading=not isinstance(action, works.Print))
            fleet.settle_cubes(draft)
        if isinstance(action, Operation):
            bernals.note_unknown_privilege(draft)
        if isinstance(action, _NEED_POWER):
            push.note_solar_generators(draft)
        self._pay_venture(draft, _VENTURE_OF_VERB.get(action.verb))
        super().after(draft, action)
        ending.schedule_the_end(draft)

    def _pay_venture(self, draft: Draft, name: str | None) -> None:
        if name and name in achievements.ventures_of(draft.state, draft.me):
            draft.earn(draft.me, 1)
            draft.note(f"{VENTURES[name].label}: 1 WT to {draft.me}.")

    def send_home(self, draft: Draft, owner: str, card: Card) -> None:
        if card.deck == COLONIST:
            decks.put_under_deck(draft, card)
        elif self.is_patent(draft.state, card):  # a Bernal is in hand as a crew is
            super().send_home(draft, owner, card)

    def card_lost(self, draft: Draft, stack: Stack, card: Card, by_choice: bool) -> None:
        if by_choice and stack.at == LEO and self.is_human(draft.state, card):
            achievements.come_home(draft, stack.owner, card)
        if (card.deck, card.side) == (FREIGHTER, "purple") and not cubes.is_cube(card):
            text = 'The terms of the big cube swap (P8) are not known: enter it with "set".'
            draft.note(text, "warning")

    def factory_built(self, draft: Draft, site: str, spent: tuple[Card, ...]) -> None:
        super().factory_built(draft, site, spent)
        settlers = [c for c in spent if c.deck == COLONIST and government.is_nuclear(c)]
        if settlers:
            colonies.found(draft, site, settlers[0])

    def turn_ends(self, draft: Draft) -> None:
        super().turn_ends(draft)
        if not government.is_lawless(draft.state) and not self.is_over(draft.state):
            self._pay_venture(draft, "tourism")

    def event(self, draft: Draft, event: events.Event) -> None:
        assert isinstance(event, event_table.Event)
        event_table.resolve(draft, event, draft.start.active)
