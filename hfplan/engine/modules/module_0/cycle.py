"""Politics between turns: purges, insurance, legacy votes and the first player (K2e, O5g, O6)."""

from dataclasses import dataclass

from hfplan.engine.action import Action, any_of, maybe, one
from hfplan.engine.core import calendar, events, presence
from hfplan.engine.draft import Draft, Unrolled
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.modules.module_0 import assembly, politics
from hfplan.engine.modules.module_0.assembly import CENTRIST, IDEOLOGY, Assembly, in_effect
from hfplan.engine.state import State
from hfplan.engine.words import FACE, PLACE, PLAYER
from hfplan.rulebook.seasons import CYCLE, event_season
from hfplan.ship.abilities import Effect


class Event(events.Event):
    """End the year with its event. "purge" is Anarchy's die; "insure" lobbies the centrist law."""

    purge: int | None = maybe(FACE, "purge")
    lobbyists: tuple[str, ...] = any_of(PLAYER, "insure")
    star: str | None = maybe(IDEOLOGY, "star")


def insure(draft: Draft, event: Event) -> None:
    """Mark those whom Mishap Insurance covers in this event (O5g)."""
    state = draft.state
    if events.event_of(event.die, event_season(state.year)) is not events.pad_explosion:
        if event.lobbyists:
            draft.refuse("O4a", "The centrist law is lobbied only in a pad explosion")
        return
    for player in state.order:
        if player in event.lobbyists:
            politics.lobby(draft, player, CENTRIST, event.star)
        covered = in_effect(state, CENTRIST) and CENTRIST in assembly.seats(state, player)
        if covered or player in event.lobbyists:
            draft.mark(f"insured {player}")


def purge(draft: Draft, event: Event) -> None:
    """Make the purge roll that follows Anarchy (K2e)."""
    state = draft.state
    if events.event_of(event.die, event_season(state.year)) is not events.anarchy:
        if event.purge:
            draft.refuse("K2e", "Only Anarchy brings a purge roll")
    elif event.purge:
        ideology = assembly.RING[event.purge - 1]
        if ideology != "honor":  # the rulebook's example bears out the 2
            draft.note(assembly.LAYOUT, "unconfirmed")
        losers = [player for player in state.order if ideology in assembly.seats(state, player)]
        for player in losers:
            assembly.unseat(draft, player, ideology, "K2e")
        if losers:
            draft.note(f"A purge in {ideology}.")
            assembly.tally(draft, event.star)
    elif state.part(Assembly).delegates:
        draft.note('A purge with no die after "purge" removes nobody.', "assumed")
        draft.unrolled.append(Unrolled("purge", "the purge roll"))


@dataclass(frozen=True)
class Choices:
    """The first player's choices, held while a cycle is being ended."""

    made: "Legacy | None" = None


def ends_cycle(state: State) -> bool:
    return state.year % len(CYCLE) == 0


class Legacy(Action):
    """End a cycle's last year: place the seniority disk and name the next first player (O6)."""

    verb = "legacy"
    ends_turn = True
    ideology: str = one(IDEOLOGY)
    successor: str | None = maybe(PLAYER, "naming")
    recalled: str | None = maybe(IDEOLOGY, "recalling")
    abandoned: str | None = maybe(PLACE, "abandoning")
    star: str | None = maybe(IDEOLOGY, "star")

    def apply(self, draft: Draft) -> None:
        year = draft.state.year
        if not ends_cycle(draft.state):
            draft.refuse("O6", f"No seniority disk is taken at the end of year {year}")
        draft.put_part(Choices(self))
        calendar.end_year(draft)
        draft.put_part(Choices())


def end_cycle(draft: Draft) -> None:
    state, made = draft.state, draft.state.part(Choices).made
    disks = [*state.part(Assembly).legacy, *([made.ideology] if made else [])]
    if any(hooks(state).has_cult(state, player) for player in state.players):  # 1D5b
        disks = ["authority"] * (len(disks) + (not made))
    elif not made:
        draft.note('A seniority disk that "legacy" does not place has no vote.', "assumed")
    assembly.amend(draft, legacy=tuple(sorted(disks)))
    if state.year == state.last_year:
        assembly.tally(draft, made.star if made else None, final=True, ask=bool(made))
    else:
        _pass_first(draft, made or Legacy(ideology=CENTRIST))


def _loose_factories(state: State, player: str) -> list[str]:
    """A player's factories whose cubes may be discarded (I7f)."""
    sites = state.owned(player, "factory")
    return [site for site in sites if not (state.site(site).colony or bernals.above(state, site))]


def _pass_first(draft: Draft, made: Legacy) -> None:
    """Pass on the role of first player (O6b)."""
    state, free_cubes = draft.state, draft.rules.free_cubes
    fixed = presence.can(state, state.first, Effect.ALWAYS_FIRST_PLAYER)
    eligible = [
        player
        for player in state.order[1:]
        if free_cubes(state, player) > 0
        or assembly.seats(state, player)
        or _loose_factories(state, player)
    ]
    if fixed or in_effect(state, "authority") or not eligible:
        if made.successor not in (None, state.first):
            draft.refuse("O6b", f"The first player stays {state.first} this time")
        return
    successor = made.successor or min(eligible, key=lambda name: free_cubes(state, name) < 1)
    if successor not in eligible:
        draft.refuse("O6b", "The first player must name another, who can supply a cube")
        return
    if not made.successor and eligible[1:]:
        draft.note("A first player who is not named is the next one clockwise.", "assumed")
    if free_cubes(state, successor) < 1:
        _free_a_cube(draft, successor, made)
    draft.change(first=successor)
    draft.note(f"The first player is now {successor}.")


def _free_a_cube(draft: Draft, player: str, made: Legacy) -> None:
    seats, factories = assembly.seats(draft.state, player), _loose_factories(draft.state, player)
    if not (made.recalled or made.abandoned):
        draft.note("A new first player with no cube gives up a delegate if they can.", "assumed")
    if made.recalled or (seats and not made.abandoned):
        assembly.unseat(draft, player, made.recalled or seats[0], "O6b")
        assembly.tally(draft, made.star, ask=False)
    elif (site := made.abandoned or factories[0]) in factories:
        draft.change_site(site, factory=None)
    else:
        draft.refuse("I7f", f"{player} has no cube to take back from {draft.state.place(site)}")
