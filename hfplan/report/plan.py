"""A plan's steps as a year-by-year sheet with a fuel chart, and as JSON."""

from collections.abc import Iterator
from itertools import pairwise

from hfplan.board.describe import locate
from hfplan.engine.cards import face
from hfplan.engine.state import Stack
from hfplan.files.names import counted, listed
from hfplan.planning.missions.products import products_in
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.replay import stack_of
from hfplan.planning.plans.step import PlanStep, Refill
from hfplan.report.move_summary import move_summary
from hfplan.report.moves import move_json, move_lines, year_heading
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.ship.strip import show_mass

_LEAD = 11
_BAR = 40
_SOURCES = {
    "isru": ("by ISRU", "I5a"),
    "factory": ("at the factory", "I5b"),
    "isotope": ("at the factory", "1C1"),
    "dirt": ("from the site", "G1c"),
    "mooncable": ("by Mooncable", "Gl. Mooncable"),
    "air-eater": ("by air-eater", "I5c"),
    "ice": ("from ice that you discard", "iE6f"),
    "melting": ("from ice: discard it in the move, as the fuel runs out", "iE6f"),
}
_VERBS = {
    "boost": ("Boost", "I4"),
    "prospect": ("Prospect", "I6"),
    "industrialize": ("Build", "I7"),
    "retool": ("Retool", "Op.Retool"),
    "produce": ("Produce", "I8"),
    "unload": ("Leave", "G1"),
    "transfer": ("Collect", "G1"),
    "jettison": ("Jettison", "G1g"),
    "discover": ("Discover", "iF1"),
    "ride": ("Ride", "1B9c"),
}


def step_line(word: str, text: str, style: str = "") -> Line:
    return Line(text, lead=f"  {word}".ljust(_LEAD), style=style)


def year_blocks(
    plan: Plan, *, goals: bool = True, verbose: bool = True
) -> Iterator[tuple[int, Line, list[Line]]]:
    """For each turn, or run of turns spent waiting: its first year, a heading and what to do."""
    trip = plan.trip
    due, place, edition = trip.year, trip.origin, trip.situation.edition
    for year, steps in plan.years.items():
        if year > due:
            wait = f"{year_heading(due, year - 1, edition)}: wait at {locate(trip.board, place)}."
            yield due, Line(wait, style="bold"), []
        lines = [line for step in steps for line in _step_lines(plan, step, goals, verbose)]
        yield year, Line(year_heading(year, edition=edition), style="bold"), lines
        due, place = year + 1, steps[-1].place


def sheet_lines(plan: Plan, *, goals: bool = True, verbose: bool = False) -> list[Line]:
    """What to do in each year. `verbose` gives every sum and space, and a chart of the fuel."""
    blocks = list(year_blocks(plan, goals=goals, verbose=verbose)) if plan.turns or goals else []
    if not verbose:
        return [Line(), *(line for _, heading, lines in blocks for line in (heading, *lines))]
    sheet = [line for _, heading, lines in blocks for line in (Line(), heading, *lines)]
    return [*sheet, *fuel_chart(plan), Line()]


def _step_lines(plan: Plan, step: PlanStep, goals: bool, verbose: bool) -> Iterator[Line]:
    if step.move and verbose:
        yield from move_lines(plan.trip.board, step.move.flight, step.move.jettison)
    elif step.move:
        earlier = [move.flight for move in plan.moves if move.year < step.year]
        flight, previous = step.move.flight, earlier[-1] if earlier else None
        yield step_line("Move", move_summary(plan.trip.board, flight, step.move.jettison, previous))
    elif step.refill:
        word = "Refuel" if step.refill.method in _SOURCES else "Load"
        yield step_line(word, _refill_words(step, step.refill))
    elif step.verb in _VERBS:
        yield _action_line(step, step.verb)
    elif step.action and not step.chits:  # isofuel is told of with its move
        told = " ".join(note.text for note in step.notes if note.kind == "did")
        yield step_line(step.action.verb.capitalize(), told or f"{step.action}.")
    if step.bought:
        yield _finao_line(step)
    if goals and step.goal is not None:
        goal = plan.goals[step.goal]
        fuelled = any(after is step and before.refill for before, after in pairwise(plan.steps))
        idle = " (this plan takes no fuel here)" if goal.verb == "refuel" and not fuelled else ""
        yield step_line("Goal", f"{step.goal + 1} is met: {goal.text}{idle}", "green")


def _masses(craft: Stack) -> str:
    if craft.is_empty or craft.role not in ("rocket", "bernal"):
        return ""
    return f"Dry {craft.dry}, wet {show_mass(craft.wet_mass)}: {counted(craft.fuel_steps, 'step')}."


def _refill_words(step: PlanStep, refill: Refill) -> str:
    edition = step.before.rules.edition
    source, rule = _SOURCES.get(refill.method, (f"from {refill.method}", "G1b"))
    if refill.method == "aqua":
        source = f"from {edition.terms.bank}, for {step.aqua} {edition.terms.money}"
    words = f"{counted(refill.tanks, 'tank')} of {refill.grade} {source}"
    if step.hazards:
        words += ", with a hazard roll"
    if refill.dump:
        words = f"Jettison the fuel aboard, then take {words}"
    return f"{words} ({edition.cite(rule)}). {_masses(step.craft) if step.actions else ''}".rstrip()


def _action_line(step: PlanStep, verb: str) -> Line:
    word, rule = _VERBS[verb][0], step.before.rules.edition.cite(_VERBS[verb][1])
    before, place = step.before, step.before.place(step.place)
    if verb == "discover":
        return step_line(word, f"the chit of {place} ({rule}).")
    if verb == "retool":
        ((site, product),) = _new_products(step).items()
        return step_line(word, f"the factory on {before.place(site)}, to make {product} ({rule}).")
    if verb == "prospect":
        owned = step.after.owned(before.active, "claim")
        claims = [at for at in owned if not before.site(at).claim]
        origin = "" if claims == [step.place] else f" from {place}"
        chance = "it cannot fail" if step.odds == 1 else f"{percent(step.odds)} to succeed"
        return step_line(word, f"{listed(map(before.place, claims))}{origin}: {chance} ({rule}).")
    if verb == "ride":
        tanks = step.craft.fuel_tanks
        fuel = f" The fuel goes as {counted(tanks, 'tank')}." if tanks else ""
        way = f"the elevator to {locate(before.board, step.place)} ({rule}).{fuel}"
        return step_line(word, f"{way} {_masses(step.craft)}")
    return step_line(word, f"{_cargo_words(step, verb)} ({rule}). {_masses(step.craft)}".rstrip())


def _cargo_words(step: PlanStep, verb: str) -> str:
    """What has come aboard or left."""
    was, now = stack_of(step.before, step.craft.name), step.craft
    goods = [str(c) for c in (*was.cards, *now.cards) if not (was.card(c) and now.card(c))]
    if cargo := abs(was.water - now.water):
        goods.append(f"{cargo} cargo")
    things = listed(goods) or f"{counted(was.fuel_tanks - now.fuel_tanks, 'tank')} of fuel"
    place = step.before.place(step.place)
    if verb == "boost":
        return f"{things}, for {step.aqua} {step.before.rules.edition.terms.money}"
    if verb == "industrialize":
        products = "".join(f", to make {card}" for card in _new_products(step).values())
        return f"a factory on {place}, from {things}{products}"
    if verb == "produce" and was.is_empty:
        return f"{things} at {place}, as a new {now.role}"
    return f"{things} at {place}" if verb == "unload" else things


def _new_products(step: PlanStep) -> dict[str, str]:
    """By factory, the black side of each product that the step chooses in the 2010 game."""
    catalogue, old = step.after.rules.catalogue, products_in(step.before)
    chosen = {at: catalogue[c] for at, c in products_in(step.after).items() if c != old.get(at)}
    return {site: str(face(catalogue, card, "black") or card) for site, card in chosen.items()}


def _finao_line(step: PlanStep) -> Line:
    edition, rolls = step.before.rules.edition, "scooping"
    if step.move:
        bought = (roll for roll in step.move.flight.rolls if roll.die == "finao")
        rolls = listed(f"{roll.kind} at {step.before.place(roll.space)}" for roll in bought)
    price = f"{step.aqua} {edition.terms.money}"
    what = "the roll" if step.bought == 1 else "the rolls"
    word = "FINAO" if edition.terms.finao == "FINAO" else "Rolls"
    return step_line(word, f"pay {price} to skip {what} for {rolls} ({edition.cite('H7e')}).")


def fuel_chart(plan: Plan) -> list[Line]:
    """The steps aboard as each turn ends, and at their most during it."""
    if plan.trip.ship.craft != "rocket":
        return []
    rows, left = [], plan.trip.ship.fuel_steps
    for year, done in plan.years.items():
        if not (steps := [step for step in done if step.craft.role != "freighter"]):
            break
        most = max(left, *(step.craft.fuel_steps for step in steps))
        left = steps[-1].craft.fuel_steps
        rows.append((year, steps[-1].craft.wet_mass, left, most))
    if not any(most for *_, most in rows):
        return []
    scale = min(_BAR / max(most for *_, most in rows), 1)
    lines = [Line(), Line("Fuel in steps: # left as the year ends, - used in it", style="bold")]
    lines.append(Line(lead="  Year  Wet     Steps"))
    for year, wet, left, most in rows:
        bar = ("#" * round(left * scale)).ljust(round(most * scale), "-")
        lines.append(Line(bar, lead=f"  {year:>4}  {show_mass(wet):<7} {left:>5}  "))
    return lines


def chits_line(plan: Plan) -> list[Line]:
    spent = listed(map(str, plan.chits_spent))
    return [Line(f"{spent}. --keep-chits spends none.", "Spends: ")] if spent else []


def refuels_json(plan: Plan) -> list[dict[str, object]]:
    return [
        {"year": s.year, "place": s.place, "by": s.refill.method, "tanks": s.refill.tanks}
        | {"wet_end": show_mass(s.craft.wet_mass)}
        for s in plan.steps
        if s.refill
    ]


def moves_json(plan: Plan) -> list[dict[str, object]]:
    return [move_json(move.flight, move.jettison) for move in plan.moves]


def turns_json(plan: Plan) -> list[dict[str, object]]:
    return [
        {
            "year": year,
            "do": list(map(str, plan.actions.get(year, ()))),
            "place": steps[-1].place,
            "wet_end": show_mass(steps[-1].craft.wet_mass),
            "fuel_steps_left": steps[-1].craft.fuel_steps,
        }
        for year, steps in plan.years.items()
    ]
