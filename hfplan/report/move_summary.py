"""One move in a paragraph: enough to fly it, without the sums."""

from collections import Counter
from collections.abc import Iterator

from hfplan.board.directions import directions
from hfplan.board.model import Board
from hfplan.engine.move import Flight, Method, Roll, RollKind
from hfplan.files.names import counted, listed
from hfplan.rulebook.terms import capitalized
from hfplan.ship.abilities import Effect
from hfplan.ship.strip import show_mass

_SUPPORT_DECKS = ("generator", "reactor", "radiator")
_METHODS: dict[Method, str] = {
    "aerobrake": " by aerobrake",
    "factory-assist": " by factory-assist",
    "acetylene": " by acetylene rocketplane",
    "fuelled": " on lander fuel",
}
_ROLLED_FOR: dict[RollKind, str] = {
    "crash": "skull",
    "aerobrake": "parachute",
    "factory-assist": "factory-assist",
    "belt": "belt",
    "glitch": "glitch trigger",
}


def move_summary(
    board: Board, flight: Flight, jettison: int = 0, previous: Flight | None = None
) -> str:
    """What to declare, the way, the rolls and the fuel. It leaves out what `previous` has said."""
    sentences = [
        *_preparations(flight, jettison),
        _thrust(flight, previous),
        _way(board, flight),
        *_rolls(flight),
        *_losses(flight),
        _cost(flight),
    ]
    return " ".join(f"{each}." for each in sentences)


def flown(flight: Flight) -> tuple[str, ...]:
    """The spaces passed, the start first. A bad roll may have cut the declared path short."""
    return (flight.move.path[0], *(step.space for step in flight.steps))


def is_harmless(roll: Roll, flight: Flight) -> bool:
    """Whether a roll is for a belt at which no face of the die could harm this stack (H10)."""
    cards_are_safe = flight.before.has_real_cards and roll.safe == 1 and not roll.glitches
    return roll.kind == "belt" and (roll.modifier <= -6 or cards_are_safe)


def _preparations(flight: Flight, jettison: int) -> Iterator[str]:
    if jettison:
        yield f"Jettison {counted(jettison, 'step')} first, to {show_mass(flight.before.wet)}"
    if off := flight.move.switched_off:
        yield f"Switch off {listed(str(card) for card in flight.before.cards if card.id in off)}"
    if chits := flight.move.isofuel:
        yield f"Discard {counted(chits, 'isofuel chit')}"


def _thrust(flight: Flight, previous: Flight | None) -> str:
    if flight.emergency_sail:
        return "Use the emergency sail"
    chain = flight.activation.chain
    words = []
    if not previous or previous.emergency_sail or previous.activation.chain.cards != chain.cards:
        spare = [
            c for c in flight.before.cards if c.deck in _SUPPORT_DECKS and c not in chain.cards
        ]
        supports = chain.cards[1:] if spare else ()  # or else there is nothing to choose
        is_bare_sail = chain.card.deck == "bare" and chain.card.has(Effect.SAIL)
        name = "Sail" if is_bare_sail else str(chain.card)
        words.append(f"{name} on {listed(map(str, supports))}" if supports else name)
    if flight.activation.afterburn:
        words.append("afterburn" if words else "Afterburn")
    return ", ".join([*words, f"{'thrust' if words else 'Thrust'} {flight.net_thrust.total}"])


def _way(board: Board, flight: Flight) -> str:
    move, way = flight.move, directions(board, flown(flight))
    if move.liftoff:
        joint = " " if way.startswith("to ") else "; "
        way = f"lift off{_METHODS.get(move.liftoff, '')}{joint}{way}"
    if move.landing and flight.end == move.path[-1]:
        way += f", and land{_METHODS.get(move.landing, '')}"
    return capitalized(way)


def _rolls(flight: Flight) -> Iterator[str]:
    rolls = Counter(
        (roll.kind, roll.modifier)
        for roll in flight.rolls
        if roll.die != "finao" and not is_harmless(roll, flight)
    )
    things = [
        counted(times, _ROLLED_FOR[kind]) + (f" (d6{modifier:+})" if modifier else "")
        for (kind, modifier), times in rolls.items()
    ]
    if things:
        yield f"Roll for {listed(things)}"
    if bought := sum(roll.die == "finao" for roll in flight.rolls):
        money = flight.activation.edition.terms.money
        yield f"Pay {flight.aqua_paid} {money} to buy off {counted(bought, 'roll')}"


def _losses(flight: Flight) -> Iterator[str]:
    if flight.lost:
        yield f"This destroys {listed(map(str, flight.lost))}"
    if flight.lightened:
        yield f"Turn {listed(card.name for card in flight.lightened)} light"
    if flight.water_paid:
        yield f"Spend {counted(flight.water_paid, 'tank')} at the site"


def _cost(flight: Flight) -> str:
    bonus = sum(step.bonus_burns for step in flight.steps)
    pivots = sum(step.bonus_pivot for step in flight.steps)
    spent = {"burn": flight.paid_burns, "bonus burn": bonus, "bonus pivot": pivots}
    words = listed(counted(number, thing) for thing, number in spent.items() if number)
    words, before, after = words or "No burns", flight.before, flight.after
    if before.craft != "rocket" or not flight.activation.weighed:
        return words
    if after.dry != before.dry:
        chits = f"dry chit to {after.dry}, wet chit to {show_mass(after.wet)}"
        return f"{words}: {counted(flight.fuel_steps, 'step')}; {chits}"
    if flight.fuel_steps:
        return f"{words}: {counted(flight.fuel_steps, 'step')}, to wet mass {show_mass(after.wet)}"
    return f"{words}, no fuel" if any(spent.values()) else words
