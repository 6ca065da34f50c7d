"""The ways on to and off a site (H6, 1B4b, 1B6b)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from hfplan.board.model import Space
from hfplan.engine.move import Method
from hfplan.engine.movement.path import label
from hfplan.files.names import counted
from hfplan.rulebook.citations import LIFTOFF
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Effect, amount
from hfplan.ship.active_abilities import ActiveAbilities
from hfplan.ship.card import Card
from hfplan.ship.situation import Situation
from hfplan.ship.strip import Mass, show_mass

LARGEST_ASSISTED = 5  # H6c


@dataclass(frozen=True, slots=True)
class Approach:
    """A spacecraft on the link between a site and the space beside it, going either way."""

    site: Space
    beside: Space
    thruster: Card
    net_thrust: int
    in_force: ActiveAbilities
    situation: Situation
    working: bool = True  # whether the thruster still is operational
    leaving: bool = False

    @property
    def edition(self) -> Edition:
        return self.situation.edition

    @property
    def is_freighter(self) -> bool:
        return self.thruster.deck == "freighter"


class SiteMethod(NamedTuple):
    """A method of landing or lifting off, and whether it works."""

    method: Method
    refusal: Violation | None = None
    rolls: bool = False  # for the factory's help
    water: int = 0  # tanks to pay from the site
    fuel: int = 0  # steps of lander fuel


def ways_to_land(approach: Approach, *, by_aerobrake_path: bool) -> Iterator[SiteMethod]:
    """Each method of landing that this kind of craft has, the plainest first."""
    site, edition = approach.site, approach.edition
    unhelped = [*_by_itself(approach), _aerobrake(approach, by_aerobrake_path)]
    bound = approach.is_freighter and edition.freighters_need_factories
    if bound and site.id not in approach.situation.factories:
        unhelped = [SiteMethod(way.method, no_factory_to_land_at(site)) for way in unhelped]
    yield from reversed(unhelped) if by_aerobrake_path else unhelped
    if edition.factory_assist:
        yield _factory_assist(approach)


def no_factory_to_land_at(site: Space) -> Violation:
    return Violation(
        "1B4b", f"A freighter lands only at your factories, and {label(site)} has none"
    )


def no_claim_to_land_on(site: Space) -> Violation:
    message = f"A mobile factory lands only on a claim, and {label(site)} has none"
    return Violation("1B6b", message, "Prospect it first, or carry the cube there as cargo.")


def ways_to_lift_off(approach: Approach, wet: Mass) -> Iterator[SiteMethod]:
    """Each method of lifting off. `wet` is the wet mass before any afterburn."""
    yield from _by_itself(approach)
    if approach.edition.factory_assist:
        yield _factory_assist(approach)
    if approach.edition.acetylene:
        yield _acetylene(approach, wet)


def choose(
    ways: Iterable[SiteMethod], asked: Method | None, approach: Approach, *, hazard_ahead: bool
) -> SiteMethod | Violation:
    """The method asked for; or else the legal one with the fewest rolls, then the plainest."""

    def rolls(way: SiteMethod) -> int:
        # A plain assisted liftoff skips the roll of a hazard on the first space (H6c).
        return way.rolls + (hazard_ahead and way.method != "factory-assist")

    tried = []
    for way in ways:
        if asked in (None, way.method):
            if not way.refusal and not rolls(way):
                return way
            tried.append(way)
    if legal := [way for way in tried if not way.refusal]:
        return min(legal, key=rolls)
    if asked and not tried:
        return _no_such_way(asked, approach)
    return _explain([way.refusal for way in tried if way.refusal], approach)


def _explain(refusals: list[Violation], approach: Approach) -> Violation:
    """Why the plainest method fails and, where there is a factory, why that is no help."""
    first, last = refusals[0], refusals[-1]
    if len(refusals) == 1 or not approach.working:
        return first
    assists = [refusal for refusal in refusals if refusal.rule == "H6c"]
    if not assists or approach.site.id not in approach.situation.factories:
        return first
    helpless = last if "atmospheric" in approach.site.tags else assists[0]
    return replace(first, mend=f"{first.mend} {approach.edition.restate(helpless)}")


def _no_such_way(method: Method, approach: Approach) -> Violation:
    """The violation for a method of landing or lifting off that this craft lacks."""
    reasons = {
        "powered": ("1B4b", "A freighter makes no powered landing or liftoff"),
        "unaided": ("1B4b", "Only a freighter lands and lifts off unaided"),
        "aerobrake": ("H6b", "An aerobrake is only for landing"),
        "acetylene": ("H6c", "An acetylene rocketplane is only for lifting off"),
    }
    edition, unknown = approach.edition, ("H6", f'This move has no method "{method}"')
    known = edition.size_test and (edition.acetylene or method != "acetylene")
    rule, message = reasons.get(method, unknown) if known else unknown
    return Violation(rule, message, f"Use another method at {label(approach.site)}.")


def _refused(method: Method, rule: str, message: str, mend: str | None = None) -> SiteMethod:
    return SiteMethod(method, Violation(rule, message, mend))


def _thruster_failed(method: Method, rule: str, approach: Approach) -> SiteMethod:
    message = f"{approach.thruster} is no longer operational, so it cannot land the stack"
    return _refused(method, rule, message, f"End the move before {label(approach.site)}.")


def _by_itself(approach: Approach) -> Iterator[SiteMethod]:
    if approach.is_freighter or not approach.edition.size_test:
        yield _unaided(approach)
        return
    yield _powered(approach)
    if approach.edition.lander_fuel:
        yield _fuelled(approach)


def _size_rule(approach: Approach) -> str:
    return approach.edition.cite(LIFTOFF) if approach.leaving else "H6a"


def thrust_to_land(site: Space) -> int:
    """The least net thrust that lands on a site, or lifts off, under power (H6a)."""
    return site.size + 1


def _fuelled(approach: Approach) -> SiteMethod:
    site, thrust = approach.site, approach.net_thrust
    if not approach.working:
        return _thruster_failed("fuelled", "H6a", approach)
    if thrust >= thrust_to_land(site):
        name = capitalized(approach.edition.terms.net_thrust)
        message = f"{name} {thrust} exceeds size {site.size}, so no lander fuel is paid"
        return _refused("fuelled", _size_rule(approach), message)
    return SiteMethod("fuelled", fuel=site.size)


def _powered(approach: Approach) -> SiteMethod:
    site, thrust = approach.site, approach.net_thrust
    if not approach.working:
        return _thruster_failed("powered", "H6a", approach)
    if thrust < thrust_to_land(site):
        name = approach.edition.terms.net_thrust
        message = f"{capitalized(name)} {thrust} does not exceed size {site.size} of {label(site)}"
        mend = f"Raise {name} to {thrust_to_land(site)}."
        return _refused("powered", _size_rule(approach), message, mend)
    return SiteMethod("powered")


def _unaided(approach: Approach) -> SiteMethod:
    site = approach.site
    largest = max(1, amount(approach.thruster.abilities, Effect.LANDS_UNAIDED))
    if not approach.working:
        return _thruster_failed("unaided", "1B4b", approach)
    edition = approach.edition
    if site.size > largest and edition.size_test and not edition.freighters_need_factories:
        message = (
            f"{approach.thruster} manages sites up to size {largest} unaided,"
            f" and {label(site)} is size {site.size}"
        )
        return _refused("unaided", "1B4b", message, "It needs a factory's help, or a rocket.")
    return SiteMethod("unaided")


def _aerobrake(approach: Approach, by_aerobrake_path: bool) -> SiteMethod:
    if not by_aerobrake_path:
        message = f"The route from {label(approach.beside)} to {label(approach.site)} is solid"
        return _refused("aerobrake", "H6b", f"{message}, not an aerobrake path")
    return SiteMethod("aerobrake")


def _factory_assist(approach: Approach) -> SiteMethod:
    site = approach.site
    method: Method = "factory-assist"
    if not approach.working:
        return _thruster_failed(method, "H6c", approach)
    if not approach.in_force.has(Effect.ASSIST_THROUGH_LANDERS):
        if approach.beside.lander:
            message = f"No factory can assist through the lander burn at {label(site)}"
            return _refused(method, "H6c", message)
        if site.size > LARGEST_ASSISTED:
            message = f"A factory assists only up to size {LARGEST_ASSISTED}, and {label(site)} is"
            return _refused(method, "H6c", f"{message} size {site.size}")
    if site.id not in approach.situation.factories and not _assists_itself(approach):
        return _no_factory(method, site)
    return SiteMethod(method, rolls=_assist_rolls(approach))


def _assists_itself(approach: Approach) -> bool:
    """Whether a promoted freighter is its own factory here, as on any claim (1B6b)."""
    promoted = approach.is_freighter and approach.thruster.side == "purple"
    site = approach.site
    return promoted and site.id in approach.situation.claims and site.size <= LARGEST_ASSISTED


def _acetylene(approach: Approach, wet: Mass) -> SiteMethod:
    site = approach.site
    if "atmospheric" not in site.tags:
        return _refused("acetylene", "H6c", f"{label(site)} is not an atmospheric site")
    if not approach.beside.lander:
        message = f"A rocketplane lifts off into a lander burn, and {label(approach.beside)} is not"
        return _refused("acetylene", "H6c", f"{message} one")
    factory = approach.situation.factories.get(site.id)
    if factory is None:
        return _no_factory("acetylene", site)
    price = ceil(2 * wet)
    if factory.water < price:
        message = (
            f"An acetylene liftoff at wet mass {show_mass(wet)} takes {price} tanks of water,"
            f" and {label(site)} has {factory.water}"
        )
        mend = f"Store {counted(price - factory.water, 'more tank')} there, or fly lighter."
        return _refused("acetylene", "H6c", message, mend)
    return SiteMethod("acetylene", rolls=_assist_rolls(approach), water=price)


def _no_factory(method: Method, site: Space) -> SiteMethod:
    message = f"{label(site)} has no factory that you may use"
    return _refused(method, "H6c", message, "Build one there, or get its owner's consent.")


def _assist_rolls(approach: Approach) -> bool:
    """Whether a factory-assist takes a roll. A colony or Powersat waives it (H6c)."""
    factory = approach.situation.factories.get(approach.site.id)
    waived = factory is not None and (factory.colony or factory.powersat)
    waived = waived or approach.in_force.has(Effect.POWERSAT)
    return not (waived and approach.edition.assist_waivers)
