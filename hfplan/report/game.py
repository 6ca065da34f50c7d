"""What the `play` prompt says about a game."""

from collections.abc import Container, Iterable, Iterator

from hfplan.board.describe import locate
from hfplan.engine.action import Action
from hfplan.engine.draft import Note
from hfplan.engine.state import State
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.stack_view import find_view
from hfplan.report.check import busted_lines, position_lines, rival_claim_lines
from hfplan.report.moves import move_lines, year_heading
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.rulebook.seasons import event_follows
from hfplan.rulebook.violation import Violation
from hfplan.session.course import Course
from hfplan.session.dice import Wanted
from hfplan.session.game import Done, Game

FIRST_LINES = (
    ("set rocket hall effect, cascade photovoltaic; tanks 4", "your cards and fuel, or"),
    ("set rocket 3x1; dry 4; wet 8", "just the figures"),
    ("set at geo; year 5; aqua 6", "if under way already"),
    ("route deimos", "finds the way"),
    ("next", "makes its next move"),
)
_LEADS = {"warning": "Warning: ", "assumed": "Assumed: ", "unconfirmed": "Unconfirmed: "}


def opening_lines(game: Game, writable: bool) -> Iterator[Line]:
    saving = "Each change is saved there at once" if writable else "It is read-only"
    yield Line(f"Playing {game.path}. {saving}.", style="bold")
    if find_view(game).ship:
        yield from status_lines(game, None)
        yield Line('Ask "route ceres", "land vesta" or "reach"; "next" then flies the route.')
    else:
        if game.plan.turns or game.is_shared:
            yield from status_lines(game, None)
        yield Line("Say what is on the table, then ask:")
        yield from pair_lines(FIRST_LINES)
    yield Line('Tab completes names. "help" lists all that you can type, and "quit" leaves.')


def pair_lines(pairs: Iterable[tuple[str, str]]) -> Iterator[Line]:
    """Two columns."""
    rows = list(pairs)
    width = max(len(left) for left, _ in rows)
    return (Line(right, f"  {left:<{width}}  ") for left, right in rows)


def prompt_text(game: Game) -> str:
    who = f"{game.state.active}, " if game.is_shared else ""
    season = f" {game.state.season}" * game.state.rules.has_seasons
    return f"{who}year {game.state.year}{season}> "


def status_lines(game: Game, course: Course | None, *, everyone: bool = False) -> Iterator[Line]:
    state = game.state
    yield Line(_heading(game), style="bold")
    yield from position_lines(state, state.active)
    yield from busted_lines(state)
    yield from () if everyone else rival_claim_lines(state)
    for player in state.order if everyone else ():
        if player != state.active:
            yield Line(player, style="bold")
            yield from position_lines(state, player)
    for violation in game.unfinished:
        yield Line(str(violation), "To end this turn: ", "yellow")
    if course:
        yield from course_lines(game, course)


def _heading(game: Game) -> str:
    state = game.state
    if state.rules.is_over(state):
        last = state.year - (state.active == state.first)  # a race can end in mid-year
        return f'The game ended with year {last}. "score" counts the points.'
    heading = year_heading(state.year, edition=state.rules.edition)
    heading += f", {state.active}" * (len(state.players) > 1)
    moved = find_view(game).has_moved
    spent = [*["moved"] * moved, *(f"{verb} was the operation" for verb in state.turn.operations)]
    return ", ".join([heading, *["Anarchy"] * state.anarchy]) + (
        f": {'; '.join(spent)}" * bool(spent)
    )


def course_lines(game: Game, course: Course) -> Iterator[Line]:
    view, state = course.view(game), game.state
    if view.ship is None:
        return
    if course.is_done(view):
        yield Line(f"Arrived at {state.place(view.place)}.", style="bold green")
    elif move := course.next_move(view):
        year, end = move.flight.year, locate(state.board, move.flight.end)
        when = "now" if year == state.year else f"in year {year}"
        yield Line(f'"next" moves {when}, to {end}.')
        if year > state.year and state.rules.has_seasons and event_follows(state.year):
            yield Line('This year ends with an event. Give it first, as "event 3", if it matters.')
    elif course.routes.best():
        yield Line('The last route does not fit the game as it stands. "replan" finds one.')


def move_preview(state: State, move: PlannedMove) -> Iterator[Line]:
    yield Line(year_heading(move.flight.year, edition=state.rules.edition), style="bold")
    yield from move_lines(state.board, move.flight, move.jettison)


def done_lines(done: Iterable[Done], told: Container[Note] = ()) -> Iterator[Line]:
    """Without the notes that the player has been `told` already."""
    played = list(done)
    for note in dict.fromkeys(note for each in played for note in each.notes if note not in told):
        style = "yellow" if note.kind == "warning" else "" if note.kind == "did" else "dim"
        yield Line(note.text, _LEADS.get(note.kind, ""), style)
    for each in (each for each in played if each.odds < 1):
        text = f"The rolls left out succeed, as they do {percent(each.odds)} of the time."
        yield Line(text, _LEADS["assumed"], "dim")


def history_line(word: str, done: Iterable[Done]) -> Line:
    """`Undone: end; move to ceres.`"""
    return Line("; ".join(_brief(each.action) for each in done) + ".", f"{word}: ")


def _brief(action: Action) -> str:
    """A route's move names every space on the way."""
    head, via, rest = str(action).partition(" via ")
    return f"{head} to {rest.partition(' to ')[2].split()[0].rstrip(',')}" if via else head


def refusal_lines(violations: Iterable[Violation]) -> Iterator[Line]:
    yield from (Line(str(violation), "Not legal: ", "red") for violation in violations)
    yield Line('Nothing was changed. If the table says otherwise, use "set".')


def die_question(state: State, wanted: Wanted) -> Line:
    roll, text = wanted.roll, wanted.name.capitalize()
    if roll:
        whole = "the stack" if state.rules.edition.hazards_wreck else "half of your chits"
        harm = ", ".join(card.name for card, _ in roll.endangers) or whole
        text += f" at {locate(state.board, roll.space)}"
        text += f", d6{roll.modifier:+}" * bool(roll.modifier) + f". At risk: {harm}"
    price = f" ({roll.finao_price} Aqua)" if roll else ""
    finao = f', "finao"{price}' * wanted.finao
    return Line(f'{text}. Give the die{finao}, "?" to skip it, or "cancel".')
