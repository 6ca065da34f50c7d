"""The assembly: its ideologies, delegates, tallies and laws (O1 to O5)."""

from collections import Counter
from dataclasses import dataclass, replace

from hfplan.engine.draft import Draft, Undecided
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.state import State
from hfplan.engine.words import choice
from hfplan.files.names import listed
from hfplan.rulebook.revisions import Revision
from hfplan.ship.card import Card

# Round the ring, in the order of their purge numbers. That order is unconfirmed.
BY_COLOUR = {
    "red": "freedom",
    "white": "honor",
    "yellow": "unity",
    "purple": "authority",
    "green": "equality",
    "grey": "individuality",
}
RING = tuple(BY_COLOUR.values())
CENTRIST = "centrist"
IDEOLOGIES = (*RING, CENTRIST)
LAYOUT = "The order of the ideologies round the assembly, and their purge numbers."

IDEOLOGY = replace(choice(*IDEOLOGIES, what="ideology called"), label="IDEOLOGY")


@dataclass(frozen=True)
class Assembly:
    law: str = CENTRIST  # where the star is
    delegates: tuple[tuple[str, str], ...] = ()  # player and ideology, sorted
    legacy: tuple[str, ...] = ()  # where seniority disks lie, sorted


def amend(draft: Draft, **fields: object) -> None:
    draft.put_part(replace(draft.state.part(Assembly), **fields))  # type: ignore[arg-type]


def ideology_of(card: Card | None) -> str:
    """The ideology of a card's colour. A robot has none, and is centrist (2A6c)."""
    return BY_COLOUR.get((card and card.colour) or "", CENTRIST)


def seats(state: State, player: str) -> list[str]:
    """The ideology of each of a player's delegates."""
    return [ideology for owner, ideology in state.part(Assembly).delegates if owner == player]


def are_neighbours(one: str, other: str) -> bool:
    if CENTRIST in (one, other):
        return one != other
    return (RING.index(one) - RING.index(other)) % len(RING) in (1, len(RING) - 1)


def seat(draft: Draft, player: str, ideology: str) -> None:
    amend(
        draft, delegates=tuple(sorted((*draft.state.part(Assembly).delegates, (player, ideology))))
    )


def unseat(draft: Draft, player: str, ideology: str, rule: str) -> None:
    delegates = list(draft.state.part(Assembly).delegates)
    if (player, ideology) in delegates:
        delegates.remove((player, ideology))
        amend(draft, delegates=tuple(delegates))
    else:
        who = "You have" if player == draft.me else f"{player} has"
        draft.refuse(rule, f"{who} no delegate in {ideology}")


def votes(state: State, *, final: bool = False) -> Counter[str]:
    """The votes for each ideology. Legacy votes count only in the final vote (O6a)."""
    assembly = state.part(Assembly)
    return Counter([*(ideology for _, ideology in assembly.delegates), *assembly.legacy * final])


def leaders(state: State, *, final: bool = False) -> list[str]:
    """The ideologies with the most votes, the active law first (O3a)."""
    counts, law = votes(state, final=final), state.part(Assembly).law
    most = [
        ideology for ideology in IDEOLOGIES if counts[ideology] == max(counts.values(), default=1)
    ]
    return sorted(most, key=lambda ideology: ideology != law) or [CENTRIST]


def tally(draft: Draft, star: str | None, *, final: bool = False, ask: bool = True) -> None:
    """Move the star to the most votes (O3). In a tie it stays, unless `star` says where."""
    options, law = leaders(draft.state, final=final), draft.state.part(Assembly).law
    if star and star not in options:
        draft.refuse("O3a", f"The most votes are in {listed(options)}, not in {star}")
    elif not star and options[1:] and law not in options:
        if ask and not draft.violations:
            cause = f"the vote is tied between {listed(options)}"
            raise Undecided(cause, 'Add "star" and your choice.', "star", options)
        draft.note(f"A tied vote goes to {options[0]}.", "assumed")
    if (chosen := star or options[0]) != law:
        amend(draft, law=chosen)
        draft.note(f"The active law is now {chosen}.")


def lawless(state: State) -> bool:
    return state.anarchy or hooks(state).at_war(state)


def note_change_of_law(draft: Draft) -> None:
    """Remember the law that the turn began with, where a new one must wait a turn."""
    old = draft.start.part(Assembly).law
    changed = old != draft.state.part(Assembly).law and not _first_law(draft.state)
    if changed and draft.rules.revised(Revision.NEW_LAW_WAITS_A_TURN):
        draft.mark(f"law was {old}")


def _first_law(state: State) -> str | None:
    return next((law for law in IDEOLOGIES if f"law was {law}" in state.turn.used), None)


def in_effect(state: State, law: str) -> bool:
    """Whether a law serves the active player, by the star, lobbying or unity (O3b, O4, O5c)."""
    direct = {each for each in (law, "unity") if f"lobbied {each}" in state.turn.used}
    starred = state.part(Assembly).law
    if not lawless(state) and _first_law(state) in (None, starred):
        direct.add(starred)
    united = "unity" in direct and hooks(state).has_general_assembly
    return law in direct or (united and votes(state)[law] >= 2)
