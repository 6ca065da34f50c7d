"""The verdict on a plan, and the position after each of its turns."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from hfplan.engine.move import Flight
from hfplan.engine.plan.check import PlayedTurn, Verdict
from hfplan.engine.plan.save import position
from hfplan.engine.ruleset import Ruleset
from hfplan.engine.state import Stack, State
from hfplan.files.names import counted, listed
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.rulebook.seasons import season_of
from hfplan.rulebook.violation import Violation
from hfplan.ship.strip import show_mass


def check_lines(verdict: Verdict, *, brief: bool = False) -> Iterator[Line]:
    """Each turn and then the verdict, which a long report so leaves on the screen."""
    for turn in () if brief else verdict.turns:
        yield from _turn_lines(turn)
        yield Line()
    if not verdict.turns and not brief:
        yield from _player_lines(verdict.state)
        yield Line()
    for number, warning in _warnings(verdict):
        yield Line(f"Turn {number}. {warning}", "Warning: ", "yellow")
    yield from footnotes(verdict.notes("assumed"), verdict.notes("unconfirmed"))
    yield from verdict_lines(verdict)


def footnotes(assumed: list[str], unconfirmed: list[str]) -> Iterator[Line]:
    for label, texts in (("Assumed: ", assumed), ("Unconfirmed: ", unconfirmed)):
        yield from (Line(text, label, "dim") for text in texts)


def verdict_lines(verdict: Verdict) -> Iterator[Line]:
    if verdict.legal:
        odds = f" The rolls left out all succeed {percent(verdict.odds)} of the time."
        text = f"Legal: {counted(len(verdict.turns), 'turn')}." + odds * (verdict.odds < 1)
        yield Line(text, style="bold green")
        return
    yield Line(f"Not legal: {counted(len(verdict.violations), 'violation')}.", style="bold red")
    for violation in verdict.violations:
        yield Line(_where(violation), "  ", "bold")
        yield Line(str(violation), "    ")
    if verdict.withheld:
        yield Line(
            f"{verdict.withheld} more may only follow from these. Mend them and check again."
        )


def _where(violation: Violation) -> str:
    if not violation.turn:
        return "The starting position"
    line = f", line {violation.line}" if violation.line else ""
    return f"Turn {violation.turn}{line}" + (f": {violation.action}" if violation.action else "")


def _warnings(verdict: Verdict) -> list[tuple[int, str]]:
    return [
        (turn.number, note.text)
        for turn in verdict.turns
        for action in turn.actions
        for note in action.notes
        if note.kind == "warning"
    ]


def _turn_lines(turn: PlayedTurn) -> Iterator[Line]:
    who = f", {turn.player}" if len(turn.state.players) > 1 else ""
    season = f" ({season_of(turn.year)})" if turn.state.rules.edition.seasons else ""
    yield Line(f"Turn {turn.number}: year {turn.year}{season}{who}", style="bold")
    for played in turn.actions:
        if played.action:
            odds = f" [{percent(played.odds)}]" if played.odds < 1 else ""
            mark, style = ("  > ", "") if played.legal else ("  x ", "red")
            yield Line(played.action + odds, mark, style)
        if told := " ".join(note.text for note in played.notes if note.kind == "did"):
            yield Line(told, "    ", "dim")
    yield from position_lines(turn.state, turn.player)


def state_lines(state: State) -> Iterator[Line]:
    """The year, and what each player has."""
    season = f" ({state.season})" if state.rules.edition.seasons else ""
    yield Line(f"Year {state.year}{season}", style="bold")
    yield from _player_lines(state)


def _player_lines(state: State) -> Iterator[Line]:
    for player in state.players:
        yield Line(player, style="bold")
        yield from position_lines(state, player)
    yield from busted_lines(state)


def position_lines(state: State, player: str) -> Iterator[Line]:
    """What one player has."""
    hand = state.players[player].hand
    held = f" Hand: {', '.join(card.name for card in hand)}." if hand else ""
    money = state.rules.edition.terms.money
    if purse := (f"{state.aqua(player)} {money}." if money else "") + held:
        yield Line(purse.strip(), "  ")
    for stack in sorted(state.stacks_of(player), key=lambda stack: stack.name):
        if contents := stack_contents(state, stack) or ("cargo" if stack.ballast else ""):
            where = (
                "LEO stack"
                if stack.name == "leo"
                else f"{stack.name.capitalize()} at {state.place(stack.at)}"
            )
            yield Line(f"{where}: {contents}.", "  ")
        if state.rules.role_table[stack.role].craft == "rocket" and state.rules.shows_fuel(stack):
            fuel = (
                f"{counted(stack.fuel_steps, 'step')} of {stack.grade}" if stack.wet else "no fuel"
            )
            yield Line(f"Dry {stack.dry}, wet {show_mass(stack.wet_mass)}, {fuel}.", "    ")
    pieces = [
        f"{plural.capitalize()}: {', '.join(map(state.place, sites))}."
        for piece, plural in (("claim", "claims"), ("factory", "factories"), ("colony", "colonies"))
        if (sites := state.owned(player, piece))
    ]
    if zones := [zone.title() for zone, chit in state.glory.items() if chit.owner == player]:
        pieces.append(f"Glory: {listed(zones)}.")
    pieces += state.rules.holdings(state, player)
    if pieces:
        yield Line(" ".join(pieces), "  ")


def busted_lines(state: State) -> Iterator[Line]:
    if busted := [site for site, pieces in state.sites.items() if pieces.busted]:
        yield Line(f"Busted: {', '.join(map(state.place, busted))}.", "  ")


def rival_claim_lines(state: State) -> Iterator[Line]:
    """The sites that the other players hold, with the furthest that each has been built up."""
    for player in state.order:
        sites = [
            state.place(site)
            + (" (colony)" if held.colony else " (factory)" if held.factory else "")
            for site, held in state.sites.items()
            if held.claim == player != state.active
        ]
        if sites:
            yield Line(f"Claimed by {player}: {', '.join(sites)}.", "  ")


def stack_contents(state: State, stack: Stack) -> str:
    water = stack.water if stack != state.bank(stack.owner) else 0
    tanks = [
        counted(n, f"{kind} tank")
        for n, kind in ((water, "water"), (stack.isotope, "isotope"))
        if n
    ]
    parts = [", ".join([*map(str, stack.cards), *tanks]), *sorted(stack.marks)]
    return "; ".join(filter(None, [*parts, "glitched" if stack.glitched else ""]))


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "legal": verdict.legal,
        "violations": [asdict(violation) for violation in verdict.violations],
        "withheld": verdict.withheld,
    }


def check_json(verdict: Verdict, *, brief: bool = False) -> dict[str, Any]:
    """The verdict as JSON. Each position has the keys of a plan file."""
    return verdict_json(verdict) | {
        "odds": float(verdict.odds),
        "warnings": [{"turn": turn, "message": text} for turn, text in _warnings(verdict)],
        "assumed": verdict.notes("assumed"),
        "unconfirmed": verdict.notes("unconfirmed"),
        "turns": [_turn_json(turn) for turn in verdict.turns if not brief],
        "position": position(verdict.state),
    }


def _turn_json(turn: PlayedTurn) -> dict[str, Any]:
    return {
        "turn": turn.number,
        "year": turn.year,
        "player": turn.player,
        "actions": [played.action for played in turn.actions if played.action],
        "moves": [_move_json(flight) for played in turn.actions for flight in played.flights],
        "notes": [n.text for played in turn.actions for n in played.notes if n.kind == "did"],
        "position": position(turn.state),
    }


def _move_json(flight: Flight) -> dict[str, Any]:
    return {
        "from": flight.move.path[0],
        "to": flight.end,
        "path": [flight.move.path[0], *(step.space for step in flight.steps)],
        "net_thrust": flight.net_thrust.total,
        "paid_burns": flight.paid_burns,
        "fuel_steps": flight.fuel_steps,
    }


def action_lines(rules: Ruleset) -> Iterator[Line]:
    """Each action's usage and help."""
    for action in rules.action_table.values():
        yield Line(action.usage().partition(" ")[2], f"{action.verb} ", "bold")
        yield Line(action.summary(), "    ")


def actions_json(rules: Ruleset) -> dict[str, Any]:
    actions = rules.action_table.values()
    return {"actions": [{"verb": a.verb, "usage": a.usage(), "help": a.summary()} for a in actions]}
