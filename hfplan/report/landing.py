"""Whether a ship can land and lift off, as text or as JSON."""

from collections.abc import Iterator

from hfplan.board.describe import describe
from hfplan.board.model import Board
from hfplan.engine.move import Flight
from hfplan.files.names import counted, listed
from hfplan.planning.landing.fixes import Fix
from hfplan.planning.landing.methods import Feasibility, Landing, MethodResult, size_limits_unaided
from hfplan.planning.landing.site_moves import Refusal, hazard_rolls
from hfplan.report.moves import switched_off
from hfplan.report.notes import note_lines
from hfplan.report.prose import Line
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.seasons import CYCLE, season_of, years_of
from hfplan.ship.craft import craft_name, is_weightless, tracks_fuel
from hfplan.ship.ship import Ship
from hfplan.ship.strip import Mass, show_mass

_LEAD = len("  Factory-assist  yes  ")


def landing_lines(answer: Landing) -> list[Line]:
    board, notes = answer.board, answer.notes
    site, ship = answer.site, answer.landing.ship
    lines = [
        Line(f"{site.name}, size {site.size}, for {_ship(ship, answer.edition)}.", style="bold")
    ]
    if others := [str(other.name) for other in answer.other_sites]:
        lines.append(Line(f"For this ship it is at least as good as {listed(others)}."))
    lines += _season(answer)
    for title, feasibility in (("Landing", answer.landing), ("Liftoff", answer.liftoff)):
        lines += [Line(), Line(f"{title}: {_answer(feasibility)}", style="bold")]
        lines += _details(feasibility, board)
    if answer.after_landing or notes:
        lines.append(Line())
    lines += [
        Line(_round_trip(flight, feasibility)) for flight, feasibility in answer.after_landing
    ]
    return lines + note_lines(notes)


def _ship(ship: Ship, edition: Edition) -> str:
    if not tracks_fuel(ship, edition):
        mass = f" of mass {ship.dry}" if not is_weightless(ship, edition) else ""
        return f"a {craft_name(ship, edition)}{mass}"
    return f"dry mass {ship.dry} and {_fuel(ship)}"


def _fuel(ship: Ship) -> str:
    return f"wet mass {show_mass(ship.wet)} ({counted(ship.fuel_steps, 'fuel step')})"


def _season(answer: Landing) -> Iterator[Line]:
    if season := answer.site.season:
        years = listed(map(str, _open_years(answer) or ()))
        text = (
            f"It and its {season} spaces are entered and left only in season {season}:"
            f" years {years}, and every {len(CYCLE)} years after ({answer.edition.cite('B7h')})."
        )
        if answer.year is None:
            yield Line(f"{text} The answers below are for those years.")
        else:
            yield Line(f"{text} Year {answer.year} is {season_of(answer.year)}.")


def _open_years(answer: Landing) -> list[int] | None:
    season = answer.site.season
    return years_of(season) if season else None


def _answer(feasibility: Feasibility) -> str:
    if flight := feasibility.flight:
        return "yes, with an afterburn." if flight.move.afterburn else "yes."
    if feasibility.fixes and (fix := feasibility.fixes[0]).kind == "jettison" and not fix.year:
        return f"not as it stands; only after jettisoning {counted(fix.jettison, 'fuel step')}."
    return "no."


def _details(feasibility: Feasibility, board: Board) -> Iterator[Line]:
    previous: list[str] = []
    for option in feasibility.options:
        name = option.method.capitalize()
        if option.flight:
            lead, texts = f"  {name:<16}yes", [_how(option, option.flight, board)]
        else:
            lead, texts = f"  {name:<16}no", [_why(refusal) for refusal in option.refusals]
        for count, text in enumerate(["For the same reason."] if texts == previous else texts):
            yield Line(text, lead=("" if count else lead).ljust(_LEAD))
        previous = texts
    if heaviest := [f"{show_mass(o.heaviest)} {_by(o)}" for o in feasibility.options if o.heaviest]:
        yield Line(f"Heaviest wet mass that works: {', '.join(heaviest)}.", lead="  ")
    for count, fix in enumerate(feasibility.fixes):
        opening = "Or" if count else "Smallest fix:"
        yield Line(f"{opening} {fix}{_then(fix)}.", lead="  ")
    if not feasibility.possible and not feasibility.fixes:
        yield Line("No change of fuel or cargo mends this.", lead="  ")


def _by(option: MethodResult) -> str:
    return (
        option.method
        if option.method in ("powered", "unaided", "fuelled")
        else f"by {option.method}"
    )


def _how(option: MethodResult, flight: Flight, board: Board) -> str:
    move = flight.move
    site = board[flight.end if move.landing else move.path[0]]
    if option.method == "powered":
        name = flight.activation.edition.terms.net_thrust
        text = f"{_thruster(flight)}: {name} {flight.net_thrust}, over size {site.size}"
    elif option.method == "fuelled":
        text = f"{_thruster(flight)}, with {counted(site.size, 'step')} of lander fuel"
    elif option.method == "unaided":
        limited = size_limits_unaided(flight.activation.edition)
        text = f"{_thruster(flight)} needs no help at {'this' if limited else 'any'} size"
    elif flight.activation.is_unpowered:
        text = "No size test, and no thruster is needed"
    else:
        text = f"No size test; activate {_thruster(flight)}"
    text += f" ({option.rule})."
    if not move.landing:
        return f"{text} To {describe(board, flight.end)}: {_costs(flight)}."
    start = board[move.path[0]]
    text += f" From {describe(board, start.id)}: {_costs(flight)}."
    return f"{text} Reaching that space takes a roll of its own." if start.hazard else text


def _thruster(flight: Flight) -> str:
    return f"{flight.activation.thruster}{', afterburning' if flight.move.afterburn else ''}"


def _costs(flight: Flight) -> str:
    hazards = hazard_rolls(flight)
    belts = sum(roll.kind == "belt" for roll in flight.rolls)
    costs = [counted(flight.fuel_steps, "fuel step") if flight.fuel_steps else "no fuel"]
    if flight.water_paid:
        costs.append(f"{flight.water_paid} tanks of the site's water")
    costs.append(counted(hazards, "hazard roll") if hazards else "no hazard roll")
    if belts:
        costs.append(counted(belts, "belt roll"))
    lost = f"; it destroys {listed(map(str, flight.lost))}" if flight.lost else ""
    lost += f"; declare {switched_off(flight)}" if flight.move.switched_off else ""
    return ", ".join(costs) + lost


def _why(refusal: Refusal) -> str:
    reasons = " ".join(f"{each.message} ({each.rule})." for each in refusal.violations)
    name = str(refusal.thruster)
    if refusal.thruster is None or reasons.startswith((name, f"A {name.lower()} ")):
        return reasons
    return f"{refusal.thruster}{', afterburning' if refusal.afterburn else ''}: {reasons}"


def _then(fix: Fix) -> str:
    """What else the player must know to make the fixed move."""
    flight = fix.flight
    method = flight.move.landing or flight.move.liftoff
    if method not in ("powered", "unaided"):
        return f" ({method})"
    if flight.move.afterburn or len(flight.before.thrusters) > 1:
        return f" (then {_thruster(flight)})"
    return ""


def _round_trip(landing: Flight, liftoff: Feasibility) -> str:
    left = liftoff.ship
    fuel = f" leaves {_fuel(left)}, and" if tracks_fuel(left, landing.activation.edition) else ","
    opening = f"Landing first ({landing.move.landing}){fuel} it"
    if flight := liftoff.flight:
        afterburn = ", with an afterburn" if flight.move.afterburn else ""
        return f"{opening} can then lift off{afterburn}."
    if not liftoff.fixes:
        return f"{opening} cannot then lift off."
    fix = liftoff.fixes[0]
    return f"{opening} cannot then lift off unless you {fix}{_then(fix)}."


def landing_json(answer: Landing) -> dict[str, object]:
    """The answer as JSON. Its two booleans allow an afterburn, but no jettison."""
    site = answer.site
    return {
        "can_land": answer.landing.possible,
        "can_lift_off": answer.liftoff.possible,
        "site": {
            "id": site.id,
            "name": site.name,
            "size": site.size,
            "season": site.season,
            "open_years": _open_years(answer),
        },
        "year": answer.year,
        "landing": _verdict_json(answer.landing),
        "liftoff": _verdict_json(answer.liftoff),
        "after_landing": [
            {
                "method": flight.move.landing,
                "wet": show_mass(feasibility.ship.wet),
                "fuel_steps": feasibility.ship.fuel_steps,
                "can_lift_off": feasibility.possible,
                "fixes": [_fix_json(fix) for fix in feasibility.fixes],
            }
            for flight, feasibility in answer.after_landing
        ],
        "notes": list(answer.notes),
    }


def _verdict_json(feasibility: Feasibility) -> dict[str, object]:
    return {
        "methods": [
            {
                "method": option.method,
                "rule": option.rule,
                "works": option.flight is not None,
                "move": _move_json(option.flight) if option.flight else None,
                "reasons": [_why(refusal) for refusal in option.refusals],
                "heaviest_wet": _mass_json(option.heaviest),
            }
            for option in feasibility.options
        ],
        "heaviest_wet": _mass_json(feasibility.heaviest),
        "fixes": [_fix_json(fix) for fix in feasibility.fixes],
    }


def _move_json(flight: Flight) -> dict[str, object]:
    return {
        "thruster": flight.move.thruster,
        "afterburn": flight.move.afterburn,
        "net_thrust": flight.net_thrust.total,
        "fuel_steps": flight.fuel_steps,
        "hazards": hazard_rolls(flight),
        "water_paid": flight.water_paid,
        "lost": [card.id for card in flight.lost],
        "wet_end": show_mass(flight.after.wet),
        "path": list(flight.move.path),
    }


def _fix_json(fix: Fix) -> dict[str, object]:
    return {
        "kind": fix.kind,
        "text": str(fix),
        "amount": fix.amount,
        "cards": [card.id for card in fix.cards],
        "jettison": fix.jettison,
        "year": fix.year,
        "move": _move_json(fix.flight),
    }


def _mass_json(mass: Mass | None) -> str | None:
    return None if mass is None else show_mass(mass)
