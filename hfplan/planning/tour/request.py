"""What a tour is asked to do, and the lone player's game that it starts from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hfplan.board.maps import load_board
from hfplan.board.places import find_place
from hfplan.engine.assembly import assemble
from hfplan.engine.core.stacks import as_ship
from hfplan.engine.editions.diamonds import craft
from hfplan.engine.modules.chits.actions import sites_with_chits
from hfplan.engine.modules.chits.keys import find_sites
from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN, Chit, ChitRace, chits_of
from hfplan.engine.plan.position import LONE_PLAYER
from hfplan.engine.state import LEO, ROCKET, Player, Stack, State
from hfplan.files.errors import InputError
from hfplan.files.names import counted
from hfplan.planning.missions.goals import MAX_CHITS
from hfplan.planning.routes.trip import DEFAULT_TURNS, Trip
from hfplan.planning.tour.agenda import DONE, Agenda, AgendaStep, Progress, Remaining
from hfplan.rulebook.editions import DIAMONDS
from hfplan.ship.edition_cards import SAIL, spacecraft
from hfplan.ship.ship import Ship

MAX_VISITS = 3


@dataclass(frozen=True)
class TourRequest:
    start: State  # of one player
    count: int  # of discoveries, at least: more may make up for chits that are spent
    visits: frozenset[str] = frozenset()  # sites that must be among them
    max_turns: int = DEFAULT_TURNS
    max_hazards: int | None = None
    keeps_chits: bool = False

    def __post_init__(self) -> None:
        if self.count > MAX_CHITS or len(self.visits) > MAX_VISITS:
            mend = f"The limits are {MAX_CHITS} chits, and {MAX_VISITS} sites after --visit."
            raise InputError("this tour is too long to plan", mend=mend)
        if self.count < len(self.visits):
            cause = f"{counted(self.count, 'chit')} cannot come from {len(self.visits)} sites"
            raise InputError(cause, mend="Ask for more chits.")
        if (held := len(chits_of(self.start, self.start.active))) + self.count < CHITS_TO_RETURN:
            cause = f"nobody may return to LEO with fewer than {CHITS_TO_RETURN} chits (iH1)"
            raise InputError(cause, mend=f"Ask for {CHITS_TO_RETURN - held}, or add --held N.")
        if self.origin == LEO and not self.count:
            raise InputError("this tour is in LEO and needs no chit", mend="Give --from PLACE.")
        for site in sorted(self.visits - self.sites):
            cause = f"{self.start.place(site)} has no chit"
            raise InputError(cause, mend="Visit a site that has one (iC2b), or list it by --chit.")

    @property
    def origin(self) -> str:
        return self.start.stacks[self.start.active, ROCKET].at

    @cached_property
    def ship(self) -> Ship:
        return as_ship(self.start, self.start.stacks[self.start.active, ROCKET])

    @cached_property
    def sites(self) -> frozenset[str]:
        """The sites that have chits."""
        return sites_with_chits(self.start)

    @property
    def least_turns(self) -> int:
        """A lower bound: a move to each chit but the one here, and a move home."""
        return self.count + 1 - (self.count > 0 and self.origin in self.sites)


class TourAgenda(Agenda):
    """A tour's discoveries in any order, and then one last step: arriving in LEO."""

    def __init__(self, request: TourRequest) -> None:
        state = request.start
        situation = state.rules.situation(state, state.stacks[state.active, ROCKET])
        limits = (state.year, request.max_turns, request.max_hazards)
        trip = Trip(state.board, request.ship, request.origin, situation, *limits)
        first = Progress(request.count - len(request.visits) + 1, request.visits)
        super().__init__(state, trip, first, keeps_chits=request.keeps_chits)

    def steps_from(self, left: Remaining) -> Iterator[AgendaStep]:
        steps, visits = left.progress
        if steps == 1 and not visits and left.held >= CHITS_TO_RETURN:
            yield AgendaStep("arrive", frozenset({LEO}), DONE)
        for site in sorted(visits):
            yield AgendaStep("discover", frozenset({site}), Progress(steps, visits - {site}))
        if steps > 1 or left.held + len(visits) < CHITS_TO_RETURN + left.spendable:
            yield AgendaStep("discover", self.sites - visits, Progress(max(steps - 1, 1), visits))
        yield AgendaStep("refuel", self.water_sites, left.progress)


def fewest_chits(start: State, visits: frozenset[str]) -> int:
    """The discoveries that a tour makes unless it is asked for more."""
    return max(CHITS_TO_RETURN - len(chits_of(start, start.active)), len(visits))


def new_game(map_: str | None, house: Iterable[str]) -> State:
    """A game of one player, whose sail is in LEO."""
    rules = assemble(DIAMONDS.name, (), house, load_board(map_ or DIAMONDS.board))
    if LEO not in rules.board:
        raise InputError("a tour ends in LEO, and this map has none", mend='Call a space "leo".')
    you = LONE_PLAYER
    state = State(rules, {you: Player(you)}, {}, you, you).with_stack(Stack(you, LEO, LEO))
    return state.with_stack(Stack(you, ROCKET, LEO, (SAIL,)))


def alone(game: State) -> State:
    """The active player's part of a game."""
    you, hunt = game.active, game.part(ChitRace)
    if not game.rules.edition.chit_race or game.rules.modules:
        raise InputError("a tour is for Space Diamonds", mend="Use route or mission in this game.")
    if you in hunt.returned:
        raise InputError(f"{you} has returned to LEO already", mend="There is nothing to plan.")
    own = ChitRace(
        hunt.placed,
        hunt.taken,
        {you: hunt.chits[you]} if you in hunt.chits else {},
        {you: hunt.missions[you]} if you in hunt.missions else {},
    )
    return replace(
        game.with_part(own),
        players={you: game.player},
        stacks={key: stack for key, stack in game.stacks.items() if stack.owner == you},
        first=you,
    )


def with_craft(
    state: State, place: str | None, thruster: str | None, dry: int | None, wet: str | None
) -> State:
    """The game with this spacecraft. What is not given stays, or is the new rocket's own."""
    stack = state.stacks[state.active, ROCKET]
    if place:
        stack = replace(stack, at=find_place(state.board, place).id)
    if thruster:
        card = spacecraft(thruster)
        return state.with_stack(craft.fitted_out(replace(stack, cards=(card,)), dry, wet))
    masses = (dry or stack.ballast or None, wet or (str(stack.wet_mass) if stack.ballast else None))
    return state.with_stack(craft.fitted_out(stack, *masses))


def with_chits(
    state: State,
    held: int | None,
    at: Sequence[str],
    taken: Sequence[str],
    faces: Sequence[Chit] = (),
) -> State:
    """The game with these chits. `faces` are among those `held`; either replaces the game's."""
    hunt = state.part(ChitRace)
    hunt = replace(hunt, taken=hunt.taken | find_sites(state, taken, "--taken"))
    if at:
        hunt = replace(hunt, placed=find_sites(state, at, "--chit"))
    if held is not None and held < len(faces):
        cause = f"{counted(len(faces), 'chit')} cannot be among the {held} held"
        raise InputError(cause, mend="Raise --held, or leave it out.")
    if held is not None or faces:
        chits = (*faces, *[Chit()] * ((held or 0) - len(faces)))
        hunt = replace(hunt, chits={state.active: chits} if chits else {})
    return state.with_part(hunt)
