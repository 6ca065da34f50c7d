"""One move in full, with its sums and every space, or as JSON."""

from collections.abc import Iterator
from typing import NamedTuple

from hfplan.board.describe import locate
from hfplan.board.directions import directions
from hfplan.board.landmarks import noun
from hfplan.board.model import Board
from hfplan.engine.move import Flight, Method, Roll, Step
from hfplan.files.names import counted, listed
from hfplan.planning.landing.methods import method_rule, size_limits_unaided
from hfplan.report.move_summary import flown, is_harmless
from hfplan.report.prose import Line
from hfplan.rulebook.editions import HF4, ISOFUEL_BURNS, Edition
from hfplan.rulebook.seasons import season_of
from hfplan.ship.strip import show_mass

_LEAD = 11
_JOINTS = {"Land": " on ", "Lift off": " from "}
_JOINTS |= dict.fromkeys(("Move", "Thrust", "Way", "Fuel", "FINAO", "Rolls"), ": ")


def year_heading(year: int, last: int | None = None, edition: Edition = HF4) -> str:
    """`Year 3 (yellow)`, or `Years 3-6`."""
    if last and last > year:
        return f"Years {year}-{last}"
    return f"Year {year} ({season_of(year)})" if edition.seasons else f"Year {year}"


def move_lines(board: Board, flight: Flight, jettison: int = 0) -> list[Line]:
    """What to do, in order, each under a word that says what kind of thing it is."""
    return [
        Line(text, lead=f"  {word}".ljust(_LEAD))
        for word, text in _instructions(board, flight, jettison)
    ]


def sentence(line: Line) -> str:
    """One of those lines, to be read without its column."""
    lead = line.lead.strip()
    joint = _JOINTS.get(lead, " ")
    return f"{lead}{joint}{line.text}".lstrip()


def _instructions(board: Board, flight: Flight, jettison: int) -> Iterator[tuple[str, str]]:
    if jettison:
        wet, rule = show_mass(flight.before.wet), flight.activation.edition.cite("G1f")
        yield "Jettison", f"{counted(jettison, 'step')} of fuel first, to wet mass {wet} ({rule})."
    if flight.move.switched_off:
        yield "Declare", f"{switched_off(flight)}."
    if flight.emergency_sail:
        yield "Use", "the emergency sail, for one space (iE5)."
    else:
        yield "Use", _activation(flight)
        pushed = flight.before.craft != "rocket" and flight.paid_burns > flight.net_thrust.total
        extra = "; a push factory allows 1 more burn (Z.Push)" if pushed else ""
        yield "Thrust", f"{flight.net_thrust}{extra}"
    if chits := flight.move.isofuel:
        burns = counted(ISOFUEL_BURNS * chits, "bonus burn")
        yield "Discard", f"{counted(chits, 'isofuel chit')}, for {burns} (iE3b)."
    if flight.move.liftoff:
        yield "Lift off", _method(board, flight, flight.move.liftoff, landing=False)
    yield "Way", f"{directions(board, flown(flight))}."
    yield from _spaces(board, flight)
    if flight.move.landing:
        yield "Land", _method(board, flight, flight.move.landing, landing=True)
    if flight.activation.weighed or flight.before.craft != "rocket":  # or else it has no strip
        yield "Fuel", _fuel(flight)


def switched_off(flight: Flight) -> str:
    cards = listed(str(card) for card in flight.before.cards if card.id in flight.move.switched_off)
    return f"{cards} not operational for this turn, so as to aerobrake (J3)"


def _activation(flight: Flight) -> str:
    activation, chain = flight.activation, flight.activation.chain
    words = str(chain.card)
    if chain.card.deck not in ("bare", "freighter"):
        words += f" ({activation.triangle})"
    if supports := chain.cards[1:]:
        words += f" on {listed(map(str, supports))}"
    if activation.afterburn:
        words += f"; afterburn for {counted(activation.afterburn_steps, 'step')}"
    if activation.irradiated:
        words += f"; this destroys {listed(map(str, activation.irradiated))}"
    return f"{words}."


def _method(board: Board, flight: Flight, method: Method, *, landing: bool) -> str:
    site, edition = board[flight.end if landing else flight.move.path[0]], flight.activation.edition
    limited = size_limits_unaided(edition)
    thrust = f"{edition.terms.net_thrust} {flight.net_thrust.total}"
    words = {
        "powered": f"powered, as {thrust} exceeds size {site.size}",
        "aerobrake": "by aerobrake, which needs no thrust",
        "factory-assist": "by factory-assist",
        "acetylene": f"by acetylene rocketplane, for {flight.water_paid} tanks from the site",
        "unaided": f"unaided, at size {site.size}" if limited else "whatever its size",
        "fuelled": f"for {counted(site.size, 'step')} of lander fuel",
    }[method]
    return f"{locate(board, site.id)}, {words} ({method_rule(method, edition, landing=landing)})."


def _spaces(board: Board, flight: Flight) -> Iterator[tuple[str, str]]:
    """A line for each space where something happens. Those between are named in passing."""
    passed: list[str] = []
    steps = flight.steps
    for index, step in enumerate(steps):
        following = steps[index + 1] if index + 1 < len(steps) else None
        events = [*_entering(board, step, flight), *_pivot(following)]
        if following and not events:
            passed.append(step.space)
            continue
        if passed:
            yield "Coast", f"through {listed(locate(board, space) for space in passed)}."
        passed = []
        place = locate(board, step.space)
        detail = f": {'; '.join(events)}" if events else ""
        if following:
            yield _verb(step, following), f"{place}{detail}."
        elif not board[step.space].is_site:
            yield "Stop at", f"{place}{detail}."
        elif events:
            yield "Enter", f"{place}{detail}."


def _verb(step: Step, following: Step) -> str:
    if following.pivot:
        return "Pivot at"
    return "Burn at" if _burns_to_enter(step) else "Enter"


class Burns(NamedTuple):
    paid_to_pivot: int
    paid_to_enter: int
    bonus_to_enter: int


def burns_of(step: Step) -> Burns:
    """A step's burns, shared between its pivot and its space. Bonus burns are spent first."""
    for_pivot = 2 if step.pivot and not step.bonus_pivot else 0
    paid = max(for_pivot - step.bonus_burns, 0)
    return Burns(paid, step.paid_burns - paid, max(step.bonus_burns - for_pivot, 0))


def _burns_to_enter(step: Step) -> bool:
    return any(burns_of(step)[1:])


def _entering(board: Board, step: Step, flight: Flight) -> Iterator[str]:
    edition = flight.activation.edition
    if _burns_to_enter(step):
        burn = "burn" if edition.lander_burns == "plain" else noun(board, step.space)
        yield f"pay 1 {burn}" if burns_of(step).paid_to_enter else "use 1 bonus burn"
    elif board[step.space].kind == "burn":
        yield "no burn to pay"
    yield from (_roll(roll, flight) for roll in step.rolls)
    if step.lost:
        yield f"{listed(map(str, step.lost))} is destroyed ({edition.cite('H6b')})"
    if step.thruster_failed:
        yield f"the thruster fails, so only coast from here ({edition.cite('H2b')})"
    if step.gained:
        yield f"gain {counted(step.gained, 'bonus burn')}"


def _pivot(step: Step | None) -> Iterator[str]:
    if step and step.pivot:
        paid = burns_of(step).paid_to_pivot
        price = ("use 2 bonus burns", "pay 1 burn and use 1 bonus burn", "pay 2 burns")[paid]
        yield "use a bonus pivot" if step.bonus_pivot else price


def _roll(roll: Roll, flight: Flight) -> str:
    if roll.kind == "belt":
        if is_harmless(roll, flight):
            return "the belt is harmless at this thrust"
        return f"belt roll, d6{roll.modifier:+}" if roll.modifier else "belt roll, d6"
    return "glitch roll" if roll.kind == "glitch" else f"hazard roll ({roll.kind})"


def _fuel(flight: Flight) -> str:
    burns = counted(flight.paid_burns or "no", "paid burn")
    if flight.before.craft != "rocket":
        return f"{burns}; a freighter tracks no fuel."
    if flight.paid_burns:
        burns += f" at {flight.activation.chain.consumption}"
    if flight.activation.afterburn:
        burns += " and the afterburn"
    if flight.lander_fuel:
        burns += " and lander fuel"
    after = flight.after
    words = f"{burns}: {counted(flight.fuel_steps, 'step')}."
    if flight.lightened:
        words += f" Turn {listed(card.name for card in flight.lightened)} light."
    if after.dry != flight.before.dry:
        words += f" Dry chit to {after.dry}."
    goes = "stays on" if after.wet == flight.before.wet else "to"
    left = counted(after.fuel_steps, "step")
    return f"{words} Wet chit {goes} {show_mass(after.wet)}, {left} left."


def move_json(flight: Flight, jettison: int = 0) -> dict[str, object]:
    path = flight.move.path
    return {
        "year": flight.year,
        "net_thrust": flight.net_thrust.total,
        "paid_burns": flight.paid_burns,
        "fuel_steps": jettison + flight.fuel_steps,
        "wet_end": show_mass(flight.after.wet),
        "path": list(path),
        "thruster": flight.activation.thruster.id,
        "supports": [card.id for card in flight.activation.chain.cards[1:]],
        "afterburn": flight.activation.afterburn,
        "jettison": jettison,
        **({"isofuel": flight.move.isofuel} if flight.before.isofuel else {}),
        **({"emergency_sail": True} if flight.emergency_sail else {}),
        **({"switched_off": list(off)} if (off := flight.move.switched_off) else {}),
        "pivots": [space for space, step in zip(path, flight.steps, strict=False) if step.pivot],
        "liftoff": flight.move.liftoff,
        "landing": flight.move.landing,
        "lost": [card.id for card in flight.lost],
    }
