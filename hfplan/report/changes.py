"""What an action has changed in the position."""

from collections.abc import Iterator

from hfplan.engine.state import LEO, Stack, State
from hfplan.files.names import counted
from hfplan.report.check import stack_contents
from hfplan.report.prose import Line
from hfplan.ship.strip import show_mass

_PIECES = ("colony", "factory", "claim")  # each stands on the next


def change_lines(before: State, after: State) -> Iterator[Line]:
    """A line for each player's purse, each stack and the sites, where they differ."""
    for player in after.order:
        lead = "  " if player == after.active else f"  {player}: "
        changes = [" ".join(_purse(before, after, player)), *_stacks(before, after, player)]
        yield from (Line(text, lead) for text in changes if text)
    if sites := " ".join(_sites(before, after)):
        yield Line(sites, "  ")


def _purse(before: State, after: State, player: str) -> Iterator[str]:
    seated = player in before.players
    if not seated:
        yield "Joins the game."
    gain = after.aqua(player) - (before.aqua(player) if seated else 0)
    if gain and (money := after.rules.edition.terms.money):
        yield f"{after.aqua(player)} {money} ({gain:+})."
    hand = after.players[player].hand
    if hand != (before.players[player].hand if seated else ()):
        yield f"Hand: {', '.join(card.name for card in hand) or 'empty'}."
    for zone, chit in after.glory.items():
        if chit.owner == player and chit != before.glory.get(zone):
            yield f"Glory: {zone.title()}{', aboard' if chit.carrier else ''}."
    if seated:
        held = list(before.rules.holdings(before, player))
        yield from (each for each in after.rules.holdings(after, player) if each not in held)


def _stacks(before: State, after: State, player: str) -> Iterator[str]:
    for stack in sorted(after.stacks_of(player), key=lambda stack: stack.name):
        old = before.stacks.get((player, stack.name))
        contents, fuel = stack_contents(after, stack), _fuel(after, stack)
        changed = contents != (stack_contents(before, old) if old else "")
        name = "LEO stack" if stack.name == LEO else stack.name.capitalize()
        if stack.name != LEO and (old is None or old.at != stack.at):
            name += f" at {after.place(stack.at)}"
        elif not changed and (old is None or fuel == _fuel(before, old)):
            continue
        parts = [*([contents or "empty"] if changed else []), *filter(None, [fuel])]
        yield f"{name}: {'; '.join(parts)}." if parts else f"{name}."
    for stack in before.stacks_of(player):
        if (player, stack.name) not in after.stacks:
            yield f"{stack.name.capitalize()}: gone."


def _fuel(state: State, stack: Stack) -> str:
    if state.rules.role_table[stack.role].craft != "rocket" or not state.rules.shows_fuel(stack):
        return ""
    fuel = f"{counted(stack.fuel_steps, 'step')} of {stack.grade}" if stack.wet else "no fuel"
    return f"dry {stack.dry}, wet {show_mass(stack.wet_mass)}, {fuel}"


def _sites(before: State, after: State) -> Iterator[str]:
    for site in dict.fromkeys((*before.sites, *after.sites)):
        if (now := _on(after, site, after.active)) != _on(before, site, after.active):
            yield f"{after.place(site)}: {now}."


def _on(state: State, site: str, viewer: str) -> str:
    held = state.site(site)
    for piece in _PIECES:
        if owner := getattr(held, piece):
            return f"your {piece}" if owner == viewer else f"{owner}'s {piece}"
    return "busted" if held.busted else "unclaimed"
