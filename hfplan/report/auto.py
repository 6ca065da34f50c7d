"""A turn that was played by the advice, in a line."""

from collections.abc import Iterator

from hfplan.engine.core.events import Event
from hfplan.engine.core.market import Research
from hfplan.engine.state import State
from hfplan.files.names import listed
from hfplan.report.actions import action_words
from hfplan.report.advice import site_label
from hfplan.report.prose import Line
from hfplan.rulebook.terms import capitalized
from hfplan.session.auto import PlayedTurn
from hfplan.session.game import Done

_NO_NEWS = ("Now on top", "Anarchy ends")
_UNSAID = ("end", "transfer", "swap", "disable", "consent")


def turn_line(turn: PlayedTurn) -> Line:
    state = turn.before
    deeds = "; ".join(filter(None, (_deed(state, done) for done in turn.done))) or "wait"
    text = " ".join([f"{capitalized(deeds)}{_why(turn)}.", *_outcomes(turn)])
    return Line(text, lead=f"Year {state.year:>2}: ")


def _deed(state: State, done: Done) -> str:
    action = done.action
    if action.verb in _UNSAID or action.ends_turn:
        return ""
    if isinstance(action, Research) and (top := state.decks.get(str(action.lot), (None,))[0]):
        return f"research {top.name}"
    return action_words(state, action, brief=True)


def _why(turn: PlayedTurn) -> str:
    reasons = [advice.reason for advice in turn.advice if advice.reason and advice.actions]
    if mission := turn.advice[-1].mission or turn.advice[0].mission:
        verb = "saving" if mission.earning else "bound"
        reasons.append(f"{verb} for {site_label(turn.before, mission.site)}")
    return f" ({'; '.join(dict.fromkeys(reasons))})" if reasons else ""


def _outcomes(turn: PlayedTurn) -> Iterator[str]:
    """What the dice did: claims, busts, losses and events that matter."""
    before, after = turn.before, turn.after
    for piece, said in (("claim", "Claimed"), ("busted", "Busted")):
        sites = [at for at, site in after.sites.items() if getattr(site, piece)]
        if new := [after.place(at) for at in sites if not getattr(before.site(at), piece)]:
            yield f"{said}: {listed(new)}."
    for done in turn.done:
        told = [note.text for note in done.notes if note.kind == "did"]
        if done.action.ends_turn:
            told = [text for text in told if not text.startswith(_NO_NEWS)]
            yield from told if len(told) > isinstance(done.action, Event) else ()
        else:
            yield from (text for text in told if text.startswith("Lost"))
