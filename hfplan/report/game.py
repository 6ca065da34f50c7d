"""What the `play` prompt says about a game."""

from collections.abc import Container, Iterable, Iterator

from hfplan.board.describe import locate
from hfplan.engine.draft import Note
from hfplan.engine.modules.chits.pieces import ChitRace
from hfplan.engine.state import State
from hfplan.files.names import listed
from hfplan.planning.stack_view import find_view
from hfplan.report.actions import action_words
from hfplan.report.changes import change_lines
from hfplan.report.check import busted_lines, position_lines, rival_claim_lines
from hfplan.report.moves import year_heading
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.rulebook.violation import Violation
from hfplan.session.answers import WantedDie
from hfplan.session.game import Done, Game

FIRST_LINES = (
    ("set crew nasa; aqua 6; hand dumbo, cvd", "what you hold"),
    ("advise", "what to do with it"),
    ("set rocket hall effect, cascade photovoltaic; tanks 4", "a ship's cards, or"),
    ("set rocket 3x1; dry 4; wet 8", "just its figures"),
    ("set at geo; year 5", "if under way already"),
    ("route deimos", "finds the way"),
    ("next", "makes its next move"),
)
STANDING = ("assumed", "unconfirmed")  # the kinds of note that are said once
_LEADS = {"warning": "Warning: ", "assumed": "Assumed: ", "unconfirmed": "Unconfirmed: "}


def opening_lines(game: Game, writable: bool) -> Iterator[Line]:
    saving = "Each change is saved there at once" if writable else "It is read-only"
    yield Line(f"Playing {game.path}. {saving}.", style="bold")
    if game.plan.setup and not game.plan.turns:
        yield from status_lines(game)
        yield Line(
            '"research thruster" takes a card, "card NAME" shows one, and "end" ends a turn.'
        )
    elif find_view(game).ship:
        yield from status_lines(game)
        yield Line('Ask "route ceres", "reach" or "mission prospect vesta"; "next" then plays it.')
    else:
        if game.plan.turns or game.is_shared:
            yield from status_lines(game)
        yield Line("Say what is on the table, then ask:")
        yield from pair_lines(FIRST_LINES)
    yield Line('Tab completes names. "help" lists all that you can type, and "quit" leaves.')


def pair_lines(pairs: Iterable[tuple[str, str]]) -> Iterator[Line]:
    """Lay pairs of texts out in two columns."""
    rows = list(pairs)
    width = max(len(left) for left, _ in rows)
    return (Line(right, f"  {left:<{width}}  ") for left, right in rows)


def prompt_text(game: Game) -> str:
    who = f"{game.state.active}, " if game.is_shared else ""
    season = f" {game.state.season}" if game.state.rules.edition.seasons else ""
    return f"{who}year {game.state.year}{season}> "


def status_lines(game: Game, *, everyone: bool = False) -> Iterator[Line]:
    state = game.state
    yield Line(_heading(game), style="bold")
    yield from position_lines(state, state.active)
    yield from busted_lines(state)
    if gone := _sites_with_chits_gone(state):
        yield Line(f"Chits gone from: {', '.join(gone)}.", "  ")
    if game.defaults:
        yield _defaults_line(game)
    yield from () if everyone else rival_claim_lines(state)
    for player in state.order if everyone else ():
        if player != state.active:
            yield Line(player, style="bold")
            yield from position_lines(state, player)
    yield from _deck_lines(state)
    if objective := state.rules.objective(state):
        yield Line(objective.text, "  ")
    yield from _unfinished_lines(game)


def _sites_with_chits_gone(state: State) -> list[str]:
    """In a game with chits, the sites whose chit someone has taken."""
    return sorted(map(state.place, state.part(ChitRace).taken))


def _deck_lines(state: State) -> Iterator[Line]:
    """The top card of each deck, where it is known (I2f)."""
    tops = {name: deck[0] for name, deck in state.decks.items() if deck and deck[0]}
    if tops and not state.rules.is_over(state):
        yield Line("Top of each deck:", "  ")
        width = max(map(len, tops))
        yield from (
            Line(card.name, f"    {name:<{width}}  ") for name, card in tops.items() if card
        )


def changed_lines(before: Game, game: Game) -> Iterator[Line]:
    """The parts of the status that differ from an earlier one."""
    if _heading(game) != _heading(before):
        yield Line(_heading(game), style="bold")
    yield from change_lines(before.state, game.state)
    earlier = _sites_with_chits_gone(before.state)
    if gone := [site for site in _sites_with_chits_gone(game.state) if site not in earlier]:
        yield Line(f"Chit gone from {listed(gone)}.", "  ")
    if game.defaults != before.defaults:
        yield _defaults_line(game)
    if game.unfinished != before.unfinished:
        yield from _unfinished_lines(game)


def _defaults_line(game: Game) -> Line:
    options = (f"--{key.replace('_', '-')} {value}" for key, value in game.defaults.items())
    return Line(f"Questions take {' '.join(options) or 'the usual defaults'}.", "  ")


def _unfinished_lines(game: Game) -> Iterator[Line]:
    return (Line(str(violation), "To end this turn: ", "yellow") for violation in game.unfinished)


def _heading(game: Game) -> str:
    state = game.state
    if state.rules.is_over(state):
        last = state.year - (state.active == state.first)  # a race can end in mid-year
        return f'The game ended with year {last}. "score" counts the points.'
    heading = year_heading(state.year, edition=state.rules.edition)
    heading += f", {state.active}" if game.is_shared else ""
    heading += ", Anarchy" if state.anarchy else ""
    spent = ["moved"] if find_view(game).has_moved else []
    spent += (f"{verb} was the operation" for verb in state.turn.operations)
    return f"{heading}: {'; '.join(spent)}" if spent else heading


def done_lines(done: Iterable[Done], told: Container[Note] = ()) -> Iterator[Line]:
    """The notes of some actions, without those that the player has been `told` already."""
    played = list(done)
    for note in dict.fromkeys(note for each in played for note in each.notes if note not in told):
        style = "yellow" if note.kind == "warning" else "" if note.kind == "did" else "dim"
        yield Line(note.text, _LEADS.get(note.kind, ""), style)
    for each in (each for each in played if each.odds < 1):
        text = f"The rolls left out succeed, as they do {percent(each.odds)} of the time."
        yield Line(text, _LEADS["assumed"], "dim")


def history_line(word: str, state: State, done: Iterable[Done]) -> Line:
    """Name what has been undone or redone: `Undone: end; move to Ceres.`"""
    words = "; ".join(action_words(state, each.action) for each in done)
    return Line(f"{words or 'set'}.", f"{word}: ")


def refusal_lines(violations: Iterable[Violation]) -> Iterator[Line]:
    yield from (Line(str(violation), "Not legal: ", "red") for violation in violations)
    yield Line('Nothing was changed. If the table says otherwise, use "set".')


def die_question(state: State, wanted: WantedDie) -> Line:
    roll, text = wanted.roll, wanted.name.capitalize()
    text += f" at {locate(state.board, roll.space)}" if roll else ""
    text += f": {_needed(wanted.succeeds_on)}."
    if roll:
        whole = "the stack" if state.rules.edition.hazards_wreck else "half of your chits"
        text += f" At risk: {', '.join(card.name for card, _ in roll.endangers) or whole}."
    price = f" ({roll.finao_price} Aqua)" if roll else ""
    finao = f', "finao"{price}' if wanted.finao else ""
    return Line(f'{text} Give the die{finao}, "?" to skip it, or "cancel".')


def _needed(faces: tuple[int, ...]) -> str:
    """`you need 3 or less`, for the die as it falls, with any modifier allowed for."""
    if len(faces) in (0, 6):
        return "any die will do" if faces else "no die is safe"
    if len(faces) > 1 and faces[-1] == len(faces):
        return f"you need {faces[-1]} or less"
    if len(faces) > 1 and faces[0] == 7 - len(faces):
        return f"you need {faces[0]} or more"
    return f"you need a {listed(map(str, faces), 'or')}"
