"""A plan of whole turns as a year-by-year sheet with a fuel chart, as JSON, and as files."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from hfplan.board.describe import locate
from hfplan.engine.cards import face
from hfplan.engine.plan.write import plan_text
from hfplan.engine.state import LEO, Stack
from hfplan.files.names import counted, listed
from hfplan.files.text import write_text
from hfplan.planning.missions.deeds import Act, Fill, Ride
from hfplan.planning.missions.itinerary import Entry, Itinerary
from hfplan.planning.missions.mission import FREIGHTER
from hfplan.planning.missions.opening import ME
from hfplan.planning.missions.products import products_in
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.routes.front import warnings
from hfplan.report.moves import move_json, move_lines, sentence, year_heading
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.rulebook.editions import Edition
from hfplan.ship.card import Card
from hfplan.ship.strip import show_mass

_LEAD = 11
_BAR = 40
_SOURCES = {
    "aqua": ("from the Bank", "G1b"),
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
}


def _line(word: str, text: str, style: str = "") -> Line:
    return Line(text, lead=f"  {word}".ljust(_LEAD), style=style)


def reworded(lines: Iterable[Line], edition: Edition) -> list[Line]:
    """The older games have no Aqua, no Bank and no FINAO."""
    if (money := edition.reword("Aqua")) == "Aqua":
        return list(lines)
    texts = {"Aqua": money, "the Bank": "your depot", "for FINAO": "to skip rolls"}
    leads = {"Aqua": f"{money:>4}", "FINAO": "Rolls"}

    def swapped(text: str, words: dict[str, str]) -> str:
        return re.sub(rf"\b({'|'.join(words)})\b", lambda found: words[found[0]], text)

    return [Line(swapped(x.text, texts), swapped(x.lead, leads), x.style) for x in lines]


def new_products(entry: Entry) -> dict[str, Card]:
    """By factory, the 2010 game's products that this chooses, black side up."""
    catalogue, old = entry.after.rules.catalogue, products_in(entry.before)
    chosen = {at: catalogue[c] for at, c in products_in(entry.after).items() if c != old.get(at)}
    return {site: face(catalogue, card, "black") or card for site, card in chosen.items()}


def year_blocks(itinerary: Itinerary) -> Iterator[tuple[int, Line, list[Line]]]:
    """For each turn, or run of turns spent waiting: its first year, a heading and what to do."""
    trip = itinerary.mission.trip
    due, place, edition = trip.year, trip.origin, trip.situation.edition
    for year, entries in itinerary.years.items():
        if year > due:
            wait = f"{year_heading(due, year - 1, edition)}: wait at {locate(trip.board, place)}."
            yield due, Line(wait, style="bold"), []
        lines = [line for entry in entries for line in _entry_lines(itinerary, entry)]
        yield (
            year,
            Line(year_heading(year, edition=edition), style="bold"),
            reworded(lines, edition),
        )
        due, place = year + 1, entries[-1].place


def sheet_lines(itinerary: Itinerary) -> list[Line]:
    blocks = year_blocks(itinerary) if itinerary.turns or itinerary.mission.buys else ()
    return [line for _, heading, lines in blocks for line in (Line(), heading, *lines)]


def _entry_lines(itinerary: Itinerary, entry: Entry) -> Iterator[Line]:
    deed, mission = entry.deed, itinerary.mission
    if isinstance(deed, PlannedMove):
        yield from move_lines(mission.trip.board, deed.flight, deed.jettison)
    elif isinstance(deed, Fill):
        yield _line("Load" if deed.method not in _SOURCES or entry.aqua else "Refuel", _fill(entry))
    elif isinstance(deed, Ride):
        way = f"the elevator to {locate(mission.trip.board, deed.to)} (1B9c)."
        tanks = f" The fuel goes as {counted(deed.tanks, 'tank')}." * bool(deed.tanks)
        yield _line("Ride", f"{way}{tanks} {_chits(entry.craft)}")
    elif deed.lines:
        yield _act(entry, deed.lines[0].split()[0])
    if entry.bought:
        yield _line("FINAO", _finao(entry))
    if isinstance(deed, Act) and deed.goal is not None and mission.buys:
        goal = mission.goals[deed.goal]
        skipped = goal.verb == "refuel" and not _follows_a_fill(itinerary, entry)
        words = f"{deed.goal + 1} is met: {goal.text}" + " (this plan takes no fuel here)" * skipped
        yield _line("Goal", words, "green")


def _follows_a_fill(itinerary: Itinerary, entry: Entry) -> bool:
    return any(b is entry and isinstance(a.deed, Fill) for a, b in pairwise(itinerary.entries))


def _chits(craft: Stack) -> str:
    if craft.is_empty or craft.role != "rocket":
        return ""
    fuel = counted(craft.fuel_steps, "step")
    return f"Dry {craft.dry}, wet {show_mass(craft.wet_mass)}: {fuel}."


def _fill(entry: Entry) -> str:
    fill = entry.deed
    assert isinstance(fill, Fill)
    source, rule = _SOURCES.get(fill.method, (f"from {fill.method}", "G1b"))
    words = f"{counted(fill.tanks, 'tank')} of {fill.grade} {source}"
    if fill.method == "aqua":
        words += f", for {entry.aqua} Aqua"
    if fill.method == "air-eater" and entry.odds < 1:
        words += ", with a hazard roll"
    dump = "Jettison the fuel aboard, then take " * fill.dump
    chits = _chits(entry.craft) if entry.actions else ""
    return f"{dump}{words} ({entry.before.rules.cite(rule)}). {chits}".rstrip()


def _act(entry: Entry, verb: str) -> Line:
    word, rule = _VERBS[verb][0], entry.before.rules.cite(_VERBS[verb][1])
    before, after, place = entry.before, entry.craft, entry.before.place(entry.place)
    was = before.stacks.get((ME, after.name)) or Stack(ME, after.name, LEO)
    if verb == "discover":
        return _line(word, f"the chit of {place} ({rule}).")
    products = new_products(entry)
    if verb == "retool":
        ((site, product),) = products.items()
        return _line(word, f"the factory on {before.place(site)}, to make {product} ({rule}).")
    if verb == "prospect":
        claims = [at for at in entry.after.owned(ME, "claim") if not before.site(at).claim]
        origin = f" from {place}" * (claims != [entry.place])
        chance = "it cannot fail" if entry.odds == 1 else f"{percent(entry.odds)} to succeed"
        return _line(word, f"{listed(map(before.place, claims))}{origin}: {chance} ({rule}).")
    goods = [str(c) for c in (*was.cards, *after.cards) if not (was.card(c) and after.card(c))]
    if cargo := abs(was.water - after.water):
        goods.append(f"{cargo} cargo")
    things = (
        listed(goods) if goods else f"{counted(was.fuel_tanks - after.fuel_tanks, 'tank')} of fuel"
    )
    words = {
        "boost": f"{things}, for {entry.aqua} Aqua",
        "industrialize": f"a factory on {place}, from {things}"
        + "".join(f", to make {product}" for product in products.values()),
        "produce": things + f" at {place}, as a new {after.role}" * was.is_empty,
        "unload": f"{things} at {place}",
    }.get(verb, things)
    return _line(word, f"{words} ({rule}). {_chits(after)}".rstrip())


def _finao(entry: Entry) -> str:
    rolls = "scooping"
    if isinstance(entry.deed, PlannedMove):
        bought = (roll for roll in entry.deed.flight.rolls if roll.die == "finao")
        rolls = listed(f"{roll.kind} at {entry.before.place(roll.space)}" for roll in bought)
    rule, plural = entry.before.rules.cite("H7e"), "s" * (entry.bought > 1)
    return f"pay {entry.aqua} Aqua to skip the roll{plural} for {rolls} ({rule})."


def fuel_chart(itinerary: Itinerary) -> list[Line]:
    """The steps aboard as each turn ends, and at their most during it."""
    if itinerary.mission.trip.ship.craft != "rocket":
        return []
    rows, steps = [], itinerary.mission.trip.ship.fuel_steps
    for year, done in itinerary.years.items():
        if not (entries := [entry for entry in done if entry.craft.role != FREIGHTER]):
            break
        most = max(steps, *(entry.craft.fuel_steps for entry in entries))
        steps = entries[-1].craft.fuel_steps
        rows.append((year, entries[-1].craft.wet_mass, steps, most))
    if not any(most for *_, most in rows):
        return []
    scale = min(_BAR / max(most for *_, most in rows), 1)
    lines = [Line(), Line("Fuel in steps: # left as the year ends, - used in it", style="bold")]
    lines.append(Line(lead="  Year  Wet     Steps"))
    for year, wet, left, most in rows:
        bar = ("#" * round(left * scale)).ljust(round(most * scale), "-")
        lines.append(Line(bar, lead=f"  {year:>4}  {show_mass(wet):<7} {left:>5}  "))
    return lines


def itinerary_warnings(itinerary: Itinerary) -> list[str]:
    """A mission may well end on a site for good, so only a route is warned that it cannot leave."""
    return [
        text
        for text in warnings(itinerary.route)
        if not (itinerary.mission.buys and text.startswith("As it arrives"))
    ]


def warning_lines(itinerary: Itinerary) -> list[Line]:
    return [Line(text, lead="Warning: ", style="yellow") for text in itinerary_warnings(itinerary)]


def typing_lines(itinerary: Itinerary) -> list[Line]:
    """For the `play` prompt, where `next` flies only a plain route."""
    advice = '"next" does not follow this plan. Play its actions, and ask again if things change.'
    return [Line(), Line(advice)] if itinerary.turns else []


def refuels_json(itinerary: Itinerary) -> list[dict[str, object]]:
    return [
        {"year": e.year, "place": e.place, "by": e.deed.method, "tanks": e.deed.tanks}
        | {"wet_end": show_mass(e.craft.wet_mass)}
        for e in itinerary.entries
        if isinstance(e.deed, Fill)
    ]


def moves_json(itinerary: Itinerary) -> list[dict[str, object]]:
    return [move_json(move.flight, move.jettison) for move in itinerary.moves]


def turns_json(itinerary: Itinerary) -> list[dict[str, object]]:
    return [
        {
            "year": year,
            "do": [str(action) for entry in entries for action in entry.actions],
            "place": entries[-1].place,
            "wet_end": show_mass(entries[-1].craft.wet_mass),
            "fuel_steps_left": entries[-1].craft.fuel_steps,
        }
        for year, entries in itinerary.years.items()
    ]


def save_plan(
    path: str, itinerary: Itinerary, heading: str, map_: str | None, card_files: Sequence[str]
) -> None:
    printable = "".join(letter if letter.isprintable() else " " for letter in heading)
    write_text(path, plan_text(itinerary.plan(map_, tuple(card_files)), printable))


def save_picture(path: str, itinerary: Itinerary, heading: str) -> None:
    from hfplan.report.pictures import save_route_picture

    sentences = {
        year: list(map(sentence, lines)) or [title.text]
        for year, title, lines in year_blocks(itinerary)
    }
    flights = [move.flight for move in itinerary.moves]
    save_route_picture(path, itinerary.mission.trip.board, flights, heading, sentences)
