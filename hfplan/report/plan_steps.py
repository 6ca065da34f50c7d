"""One step of a plan in words: what to do, and its rule."""

from collections.abc import Iterator
from itertools import pairwise

from hfplan.board.describe import locate
from hfplan.engine.cards import face
from hfplan.engine.core.stacks import title_of
from hfplan.engine.state import Stack, State
from hfplan.files.names import counted, listed
from hfplan.planning.missions.products import products_in
from hfplan.planning.missions.solver.states import boost_price
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.replay import stack_of
from hfplan.planning.plans.step import PlanStep, Refill
from hfplan.report.actions import action_words
from hfplan.report.move_summary import move_summary
from hfplan.report.moves import move_lines
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.ship.card import Card
from hfplan.ship.strip import show_mass

_LEAD = 11
EARNING = ("income", "fundraise")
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
    "glory": ("Glory", "G5"),
    "colonize": ("Settle", "G3"),
    "sell": ("Sell", "I3"),
    "deliver": ("Deliver", "I9"),
    "drain": ("Drain", "G2b"),
    "refuel": ("Refuel", "I5b"),
    "promote": ("Promote", "1A5"),
    "anchor": ("Anchor", "2A5"),
    "elevator": ("Build", "1B9"),
    "swap": ("Swap", "G1e"),
    "income": ("Earn", "I1"),
    "fundraise": ("Earn", "O2b"),
    "future": ("Future", "1A6"),
}


def _line(word: str, text: str, style: str = "") -> Line:
    return Line(text, lead=f"  {word}".ljust(_LEAD), style=style)


def step_lines(plan: Plan, step: PlanStep, goals: bool, verbose: bool) -> Iterator[Line]:
    if step.move and verbose:
        yield from move_lines(plan.trip.board, step.move.flight, step.move.jettison)
    elif step.move:
        earlier = [move.flight for move in plan.moves if move.year < step.year]
        flight, previous = step.move.flight, earlier[-1] if earlier else None
        text = move_summary(plan.trip.board, flight, step.move.jettison, previous)
        several = len({each.craft.name for each in plan.steps if each.move}) > 1
        yield _line("Move", f"{title_of(step.craft)}: {text}" if several else text)
    elif step.refill:
        word = "Refuel" if step.refill.method in _SOURCES else "Load"
        yield _line(word, _refill_words(step, step.refill))
    elif step.verb in _VERBS:
        yield _action_line(step, step.verb)
    elif step.action and not step.chits:  # isofuel is told of with its move
        told = " ".join(note.text for note in step.notes if note.kind == "did")
        words = action_words(step.before, step.action)
        details = words.partition(" ")[2] or words
        yield _line(step.action.verb.capitalize(), told or f"{details}.")
    if step.bought:
        yield _finao_line(step)
    if goals and step.goal is not None:
        goal = plan.goals[step.goal]
        fuelled = any(after is step and before.refill for before, after in pairwise(plan.steps))
        needless = goal.verb == "refuel" and not (fuelled or goal.tanks)
        idle = " (this plan takes no fuel here)" if needless else ""
        yield _line("Goal", f"{step.goal + 1} is met: {goal.text}{idle}", "green")


def _masses(craft: Stack) -> str:
    if craft.is_empty or craft.marks or craft.role not in ("rocket", "bernal"):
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
    word, rule = _VERBS[verb]
    text = _effect_words(step, verb) or _cargo_words(step, verb)
    changed = step.craft.dry != stack_of(step.before, step.craft.name).dry
    masses = _masses(step.craft) if changed or verb in ("unload", "ride", "swap") else ""
    return _line(word, f"{text} ({step.before.rules.edition.cite(rule)}). {masses}".rstrip())


def _effect_words(step: PlanStep, verb: str) -> str | None:
    """What an action does, if that is not told by the cards that come and go."""
    before, after, me = step.before, step.after, step.before.active
    here, site = before.place(step.place), before.place(step.site or step.place)
    if verb == "discover":
        return f"the chit of {here}"
    if verb == "retool":
        ((factory, product),) = _new_products(step).items()
        return f"the factory on {before.place(factory)}, to make {product}"
    if verb == "prospect":
        claims = [at for at in after.owned(me, "claim") if not before.site(at).claim]
        origin = "" if claims == [step.place] else f" from {here}"
        chance = "it cannot fail" if step.odds == 1 else f"{percent(step.odds)} to succeed"
        return f"{listed(map(before.place, claims))}{origin}: {chance}"
    if verb == "ride":
        tanks = step.craft.fuel_tanks
        fuel = f", with the fuel as {counted(tanks, 'tank')}" if tanks else ""
        return f"the elevator to {locate(before.board, step.place)}{fuel}"
    if verb == "glory":
        (zone,) = after.glory.keys() - before.glory.keys()
        return f"take the {zone.title()} zone's chit"
    if verb == "elevator":
        roll = "; roll for the epic hazard" if step.hazards else ""
        return f"the elevator from {site}{roll}"
    if verb in EARNING:
        return f"{after.aqua(me) - before.aqua(me)} {before.rules.edition.terms.money} by {verb}"
    if verb == "future":
        roll = "; roll for it" if step.hazards else ""
        return f"face the epic hazard at {site}{roll}"
    if verb == "drain":
        drained = stack_of(before, step.craft.name).fuel_tanks - step.craft.fuel_tanks
        return f"{counted(drained, 'tank')} of fuel"
    if verb == "refuel":
        made = " ".join(note.text for note in step.notes if note.kind == "did").rstrip(".")
        return f"{made} into the outpost on {site}"
    if verb == "swap":
        freed = vars(step.action)["stack"].name == "rocket"
        old, new = ("rocket", "an outpost") if freed else ("outpost", "the rocket")
        return f"the {old} at {site} becomes {new}"
    return None


def _cargo_words(step: PlanStep, verb: str) -> str:
    """The cards and tanks that an action moves, makes or uses up."""
    before, after = _cards_by_stack(step.before), _cards_by_stack(step.after)
    gone = listed(str(card) for card in before if before[card] != after.get(card))
    new = listed(str(card) for card in after if card not in before)
    site, money = step.before.place(step.site or step.place), step.before.rules.edition.terms.money
    was, now = stack_of(step.before, step.craft.name), step.craft
    if verb == "boost" and step.action:
        return f"{new}, for {boost_price(step.before, step.action)} {money}"
    if verb == "produce":
        target = next(name for card, name in after.items() if card not in before)
        if target != now.name:
            return f"{new} at {site}, into {target}"
        return f"{new} at {site}, as a new {now.role}" if was.is_empty else new
    if verb == "industrialize":
        products = "".join(f", to make {card}" for card in _new_products(step).values())
        return f"a factory on {site}, from {gone}{products}"
    if verb == "sell":
        price = step.after.aqua(now.owner) - step.before.aqua(now.owner)
        sold = (card.name for card in step.before.player.hand if card not in step.after.player.hand)
        return f"{gone or listed(sold) + ' from your hand'}, for {price} {money}"
    if verb == "anchor":
        used_up = listed(str(card) for card in before if card not in after)
        return f"at {site}, giving up {used_up}" if used_up else f"at {site}"
    if verb in ("colonize", "promote", "deliver"):
        return {
            "colonize": f"{site} with {gone}",
            "promote": f"{gone} to {new}, at {site}",
            "deliver": f"{gone} from {site} to LEO",
        }[verb]
    if verb == "transfer" and now.role != "rocket":
        targets = {after[card] for card in before if before[card] != after.get(card, before[card])}
        if targets:
            return f"{gone}, into {stack_of(step.after, min(targets))}"
    goods = [str(c) for c in (*was.cards, *now.cards) if not (was.card(c) and now.card(c))]
    if cargo := abs(was.water - now.water):
        goods.append(f"{cargo} cargo")
    things = listed(goods) or f"{counted(was.fuel_tanks - now.fuel_tanks, 'tank')} of fuel"
    return f"{things} at {site}" if verb == "unload" else things


def _cards_by_stack(state: State) -> dict[Card, str]:
    """Each card of the active player's that is in play, with the name of its stack."""
    return {card: stack.name for stack in state.stacks_of(state.active) for card in stack.cards}


def _new_products(step: PlanStep) -> dict[str, str]:
    """By factory, the black side of each product that the step chooses in the 2010 game."""
    catalogue, old = step.after.rules.catalogue, products_in(step.before)
    chosen = {at: catalogue[c] for at, c in products_in(step.after).items() if c != old.get(at)}
    return {site: str(face(catalogue, card, "black") or card) for site, card in chosen.items()}


def _finao_line(step: PlanStep) -> Line:
    edition = step.before.rules.edition
    rolls = "scooping" if step.refill else "the epic hazard"
    if step.move:
        bought = (roll for roll in step.move.flight.rolls if roll.die == "finao")
        rolls = listed(f"{roll.kind} at {step.before.place(roll.space)}" for roll in bought)
    price = f"{step.aqua} {edition.terms.money}"
    what = "the roll" if step.bought == 1 else "the rolls"
    word = "FINAO" if edition.terms.finao == "FINAO" else "Rolls"
    return _line(word, f"pay {price} to skip {what} for {rolls} ({edition.cite('H7e')}).")
