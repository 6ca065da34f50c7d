"""Why a card is not operational (J3), in a player's words."""

from collections.abc import Iterator, Sequence

from hfplan.files.names import counted, listed
from hfplan.rulebook.editions import HF4, Edition
from hfplan.ship.abilities import Effect
from hfplan.ship.card import GENERATORS, REACTORS, SUBTYPES, Card, Support
from hfplan.ship.supports import chains, is_operational


def why_not_operational(
    card: Card, stack: Sequence[Card], dark: bool = False, edition: Edition = HF4
) -> str | None:
    """What to say after the card's name, such as `needs an electric generator`, or None.

    A thruster that only an afterburn can cool is not operational. Where abilities may give the
    crew a reactor, pass the cards that `active_abilities` returns.
    """
    if is_operational(card, stack, dark=dark):
        return None
    if next(chains(card, stack, dark=dark, spare_therms=None), None):
        return _why_uncooled(card, stack, dark, edition)
    return _why_unsupported(card, stack, dark, edition, (card,))


def support_name(subtypes: frozenset[Support], conjunction: str = "or") -> str:
    """Name a support: `an electric generator`, `a stationary or burst reactor`, `any reactor`."""
    names = []
    for kind, family in (("generator", GENERATORS), ("reactor", REACTORS)):
        words = [subtype for subtype in SUBTYPES if subtype in subtypes & family]
        if family <= subtypes:
            names.append(f"any {kind}")
        elif words:
            names.append(f"{'an' if words[0][0] == 'e' else 'a'} {listed(words, 'or')} {kind}")
    return listed(names, conjunction)


def _why_unsupported(
    card: Card, stack: Sequence[Card], dark: bool, edition: Edition, dependants: tuple[Card, ...]
) -> str:
    if dark and card.solar:
        unless = "" if edition.beams_rockets else " without a push"
        return f"has no sunlight in the Neptune zone{unless} ({edition.cite('J3a')})"
    return "; it also ".join(_unmet_needs(card, stack, dark, edition, dependants))


def _unmet_needs(
    card: Card, stack: Sequence[Card], dark: bool, edition: Edition, dependants: tuple[Card, ...]
) -> Iterator[str]:
    root = dependants[0]
    barred = [c for c in stack if root.deck == "bernal" and c.has(Effect.LIGHT_DUTY)]
    usable = [other for other in stack if other not in barred]
    for need in dict.fromkeys(card.needs):
        wanted = card.needs.count(need)  # 1C3a
        fitting = [other for other in stack if other != card and other.supplies & need]
        working = [c for c in fitting if c in usable and _has_supports(c, usable, dark)]
        if len(working) >= wanted:
            continue
        text = f"needs {support_name(need)}"
        if wanted > 1:
            text += f" {wanted} times over, on separate cards, and has {len(working) or 'none'}"
        failing = next((c for c in fitting if c not in working and c not in dependants), None)
        if failing in barred:
            text += f", but {failing} cannot support a Bernal"
        elif failing and (
            why := _why_unsupported(failing, stack, dark, edition, (*dependants, failing))
        ):
            text += f", but {failing} {why}"
        yield text


def _has_supports(card: Card, stack: Sequence[Card], dark: bool) -> bool:
    return next(chains(card, stack, dark=dark, spare_therms=None), None) is not None


def _why_uncooled(card: Card, stack: Sequence[Card], dark: bool, edition: Edition) -> str:
    bound = sum(other.therms_needed for other in (card, *stack)) + 1
    chain = min(
        chains(card, stack, dark=dark, spare_therms=bound),
        key=lambda chain: (chain.therms_short, len(chain.cards)),
    )
    hot = listed(f"{each.name} {each.therms_needed}" for each in chain.cards if each.therms_needed)
    needed, short = chain.therms_needed, chain.therms_short
    detail = "" if needed == card.therms_needed else f" ({hot})"
    text = f"is {counted(short, 'therm')} short: it needs {needed}{detail}"
    text += f" and has {needed - short or 'none'}"
    for radiator in stack:
        idle = radiator.therms and radiator != card and not _has_supports(radiator, stack, dark)
        if idle:
            why = _why_unsupported(radiator, stack, dark, edition, (radiator,))
            text += f", as {radiator.name} {why}"
    if short == 1 and card.triangle and card.triangle.afterburn is not None:
        text += f"; an afterburn cools it for that move ({edition.cite('J4d')})"
    return text
