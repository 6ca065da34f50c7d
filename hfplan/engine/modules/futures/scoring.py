"""The points of Futures, and what each open one still lacks (1D2, 1E2b)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from hfplan.engine.modules._shared.promotion import colony_words, suits
from hfplan.engine.modules.futures.definitions import Future, by_the_rulebook, difference
from hfplan.engine.modules.futures.stars import (
    OpenFuture,
    Star,
    Stars,
    absence,
    doubt,
    futures_open_to,
    stars_of,
)
from hfplan.engine.modules.module_0 import assembly
from hfplan.engine.ruleset import Points
from hfplan.engine.state import Site, State
from hfplan.files.names import listed
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.zones import zones_from_earth

PLACES_SHOWN = 8


def at_the_end(state: State) -> State:
    """The state to score: the final vote taken, and New Venus and Footfall cleared."""
    cleared: set[str] = set()
    for star in state.part(Stars).earned:
        if star.comet and "comet" in star.future(state).rewards:
            cleared.add(star.comet)
        if "venus" in star.future(state).rewards:
            cleared.update(site.id for site in state.board.sites if site.body == "Venus")
    for site in cleared:
        state = state.with_site(site, Site())
        for stack in list(state.stacks_at(site)):
            state = state.without_stack(stack)
    law = assembly.leaders(state, final=True)[0]
    return state.with_part(replace(state.part(assembly.Assembly), law=law))


def lapses(state: State, star: Star, future: Future) -> list[str]:
    """The needs of an endgame Future that no longer hold (1D2b)."""
    needs = future.needs if future.endgame else ()
    return [need.words() for need in needs if not need.judge(state, star.owner).met]


def _points(state: State, star: Star, future: Future) -> int:
    if lapses(state, star, future):
        return 0
    return star.points if future.is_counted_once else future.value(state, star.owner)


def score(state: State, player: str) -> Iterator[Points]:
    for star in stars_of(state, player):
        future = star.future(state)
        if not lapses(state, star, future):
            yield Points(f"{future.name} Future", _points(state, star, future), future.rule)


def remarks(state: State, player: str) -> Iterator[str]:
    for star in stars_of(state, player):
        future, end = star.future(state), at_the_end(state)
        if lapsed := lapses(end, star, future):
            yield f"{future.name} scores nothing without {listed(lapsed)} (1D2b)."
        if differs := difference(state, future):
            book = _points(end, star, by_the_rulebook(star.key, star.deck))
            own = _points(end, star, future)
            yield differs + (f" It would then score {book} VP, not {own}." if book != own else "")
    for quest in futures_open_to(state, player):
        future, missing = quest.future, list(_missing(state, player, quest))
        verdict = "Missing:" if missing else 'Ready: write "future".'
        heading = f"{future.name} Future on {quest.card.name}, {future.worth()} ({future.rule})."
        yield f"{heading} {verdict}"
        for lack, places in missing:
            names = [state.place(space) for space in places[:PLACES_SHOWN]]
            more = [f"{len(places) - PLACES_SHOWN} more"] if len(places) > PLACES_SHOWN else []
            serving = f" Would serve: {listed([*names, *more])}." if places else ""
            yield f"- {capitalized(lack)}.{serving}"
        if any(need.attended and not need.judge(state, player).met for need in future.needs):
            yield "- The card and a human must be there too (1D1a)."
        if not missing and (doubtful := doubt(state, player, quest)):
            yield f"- Unconfirmed: {doubtful}"
        if differs := difference(state, future):
            yield f"- {differs}"


def open_futures(state: State, player: str) -> list[dict[str, Any]]:
    return [
        {
            "future": quest.key,
            "card": quest.card.id,
            "rule": quest.future.rule,
            "rulebook_differs": quest.future.rulebook or None,
            "missing": [{"need": n, "places": p} for n, p in _missing(state, player, quest)],
        }
        for quest in futures_open_to(state, player)
    ]


def _missing(state: State, player: str, quest: OpenFuture) -> Iterator[tuple[str, list[str]]]:
    card = quest.card
    if card.side != "purple":
        sites = [site.id for site in state.board.sites if suits(card, site)]
        lack = f"{'promotion' if quest.stack else 'the card in play, and promoted'} at"
        yield f"{lack} {colony_words(card)} or a lab", _nearest(state, player, sites)
    for need in quest.future.needs:
        if not (found := need.judge(state, player)).met:
            progress = f" ({found.progress})" if found.progress else ""
            yield need.words() + progress, _nearest(state, player, found.serving)
    if card.side == "purple" and (reason := absence(state, player, quest)):
        yield f"{reason} (1D1a)", []


def _nearest(state: State, player: str, spaces: Sequence[str]) -> list[str]:
    """These spaces with the player's own first, and then by distance from Earth's zone."""

    def distance(space: str) -> tuple[bool, bool, int]:
        pieces, away = state.site(space), zones_from_earth(state.board[space].zone)
        return pieces.factory != player, pieces.claim != player, away

    return sorted(spaces, key=distance)
