"""Worked answers about a site: landing, refuelling and prospecting."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from hfplan.board.approaches import approaches
from hfplan.board.model import Space
from hfplan.engine import isru
from hfplan.engine.movement.sites import thrust_to_land
from hfplan.files.names import counted, listed
from hfplan.planning.explain.question import Question
from hfplan.planning.explain.ships import odds
from hfplan.rulebook.lookup.record import LIVING

if TYPE_CHECKING:
    from hfplan.ship.card import Card, Platform

_MOST_HYDRATION = 4
_LARGEST_ASSISTED = 5  # larger sites lie behind lander burns (H6c)


def facts(question: Question) -> list[str]:
    def about(site: Space) -> Iterator[str]:
        yield f"{site.name} is size {site.size}, type {site.spectral}, hydration {site.hydration}."

    return _for_each(question.sites, about)


def landing(question: Question) -> list[str]:
    if question.mentions("freighter|mobile"):  # they land by other rules
        return []
    size = question.figure("size")
    sites = question.sites or ([_unnamed(size=size)] if size and size > 0 else [])
    return _for_each(sites, partial(_landing, question))


def refuel(question: Question) -> list[str]:
    if question.mentions("factory|dirt|isotope"):
        return []
    water = _hydration(question)
    sites = question.sites or ([] if water is None else [_unnamed(hydration=water)])
    paragraphs = _with_crew(question, _for_each(sites, partial(_refuel, question)))
    return [*paragraphs, " ".join(_refuel_exceptions(question))] if paragraphs else []


def _refuel_exceptions(question: Question) -> Iterator[str]:
    from hfplan.ship.descriptions import describe

    if (card := question.card) and card.isru is None:
        yield from (f"Not counted, {card.name}: {describe(each)}" for each in card.abilities)
    yield f"A factory makes {isru.FACTORY_YIELD} whatever the hydration (I5b)."
    miners = ", miners" if question.in_play("2") else ""
    yield f"Dharma Refuel{miners} and a few cards give more."


def prospecting(question: Question) -> list[str]:
    size, water = max(question.figure("size") or 0, 0), _hydration(question)
    sites = question.sites or ([_unnamed(size, water or 0)] if size or water is not None else [])
    return _with_crew(question, _for_each(sites, partial(_prospecting, question)))


def _for_each(sites: Sequence[Space], tell: Callable[[Space], Iterator[str]]) -> list[str]:
    """A paragraph for each site, or one for the body if its sites are all alike."""
    as_body = {" ".join(tell(replace(site, name=site.body))) for site in sites}
    if len(sites) > 1 and len(as_body) == 1:
        return list(as_body)
    return [" ".join(tell(site)) for site in sites]


def _landing(question: Question, site: Space) -> Iterator[str]:
    least = thrust_to_land(site)
    subject = f"{site.name} is size {site.size}, so it" if site.name else f"Size {site.size}"
    yield f"{subject} takes net thrust {least} to land or lift off under power."
    thrust = question.figure("thrust")
    if thrust is not None and not question.mentions("base thrust"):
        yield f"Net thrust {thrust} is {'enough' if thrust >= least else 'not enough'}."
    if site.name:
        yield from _ways_down(question, site)
    if thrust is None or thrust < least:
        yield from _with_less_thrust(question, site)


def _ways_down(question: Question, site: Space) -> Iterator[str]:
    ways = approaches(question.board, site)
    powered = [[s.lander for s in way.passed if s.lander] for way in ways if not way.aerobrake]
    if powered:
        burns = min(powered, key=len)
        kinds = {"lander burn": burns.count("full"), "half lander burn": burns.count("half")}
        paid = listed(counted(count, kind) for kind, count in kinds.items() if count)
        yield f"You pay for {paid} (H5e)." if burns else "It has no lander burn to pay for."
    if any(way.aerobrake for way in ways):
        yield "An aerobrake landing there needs no thrust (H6b)."
    if site.season:
        terawatt = ", except to a TW thruster" if question.in_play("1") else ""
        yield f"It is open only in season {site.season}{terawatt} (B7h)."


def _with_less_thrust(question: Question, site: Space) -> Iterator[str]:
    """The exceptions to the test of thrust against size that a factory there would bring."""
    ways = approaches(question.board, site) if site.name else []
    behind_lander = ways and all(any(s.lander for s in way.passed) for way in ways)
    if site.size <= _LARGEST_ASSISTED and not behind_lander:
        yield "With a factory there you may land or leave with less thrust, by its assist (H6c)."
        return
    if "atmospheric" in site.tags or not site.name:
        where = "With a factory there" if site.name else "From an atmospheric site with a factory"
        yield (
            f"{where} you may leave with less thrust by acetylene rocketplane, spending tanks on"
            " the site equal to twice your wet mass (H6c)."
        )
        living = question.book.name == LIVING
        yield (
            "That pays for the first lander burn."
            if living
            else "Each lander burn still takes thrust and fuel."
        )
    elif question.in_play("2"):
        yield "A factory's assist serves here only with the Space Elevator or Lofstrom Lab (2B4)."
    else:
        yield "A factory's assist is no help here, as it cannot cross a lander burn (H6c)."


def _refuel(question: Question, site: Space) -> Iterator[str]:
    water = f"hydration {site.hydration}"
    where = f"{site.name} ({water})" if site.name else water
    rating = _rating(question, site)
    if rating is None:
        ratings = range(site.hydration, -1, -1)
        yields = (f"{isru.isru_yield(each, site.hydration)} with ISRU {each}" for each in ratings)
        yield f"Tanks from each refuel at {where}: {listed(yields)}."
    elif tanks := isru.isru_yield(rating, site.hydration):
        yield f"ISRU {rating} gets {counted(tanks, 'tank')} from each refuel at {where}."
    else:
        yield f"ISRU {rating} gets no water at {where}. {_rating_needed(site)}"


def _prospecting(question: Question, site: Space) -> Iterator[str]:
    pieces = question.game.sites.get(site.id) if question.game else None
    if pieces and (pieces.busted or pieces.claim):
        state = "busted" if pieces.busted else "already claimed"
        yield f"{site.name} is {state} in your game, so it cannot be prospected."
        return
    if question.game and site.id in question.game.rules.free_claims:
        yield f"In your game any operational robonaut claims {site.name}, with no roll (V5c)."
        return
    rating = _rating(question, site)
    hydration_known = bool(site.name) or _hydration(question) is not None
    if hydration_known and rating is not None and not isru.isru_yield(rating, site.hydration):
        yield f"{site.name or 'That site'} is too dry for ISRU {rating} to prospect."
        yield _rating_needed(site)
        return
    if site.size:
        yield from _size_roll(question, site)
    if hydration_known:
        enough = f"ISRU {rating} can prospect hydration {site.hydration}."
        yield _rating_needed(site) if rating is None else enough
    if "atmospheric" in site.tags and question.mentions("ray"):
        yield "It is atmospheric, so a raygun must land there first (I6a)."
    if site.body == "Luna":
        yield "You need the 1st Player's consent, or a felony (I6.1)."


def _size_roll(question: Question, site: Space) -> Iterator[str]:
    card = question.card
    abilities = card.abilities if card else ()
    platform: Platform = "missile"
    if question.mentions("bugg|rover") or (card and card.platforms == {"buggy"}):
        platform = "buggy"
    elif question.mentions("ray") or (card and card.platforms == {"raygun"}):
        platform = "raygun"
    chance = isru.prospect_odds(site, platform, abilities)
    place = f"{site.name} (size {site.size})" if site.name else f"size {site.size}"
    if chance == 1:
        yield f"Prospecting {place} cannot fail."
        return
    highest = isru.highest_roll(site, platform, abilities)
    roll = "1" if highest == 1 else f"{highest} or less"
    second_roll = ", with the buggy's second roll" if platform == "buggy" else ""
    yield f"Prospecting {place} needs a roll of {roll}: {odds(chance)}{second_roll}."
    if platform == "raygun":
        yield "Blink Telescope and a few cards improve that (I6.3)."
    elif platform == "missile":
        yield "A buggy rolls a failure again (I6b), and a few cards improve the roll."


def _hydration(question: Question) -> int | None:
    water = question.figure(r"hydration|(?:water )?drop(?:let)?s?")
    return water if water in range(_MOST_HYDRATION + 1) else None


def _rating(question: Question, site: Space) -> int | None:
    card = question.card
    if card and card.isru is not None:
        return isru.isru_rating(card, site, card.abilities)
    if crew := _crew(question):
        return crew.isru
    rating = question.figure("isru")
    return None if rating is None else max(rating, 0)


def _crew(question: Question) -> "Card | None":
    """The crew of the faction that the question names, unless it gives another ISRU card."""
    other = question.card or question.figure("isru") is not None or question.mentions("robo")
    return None if other else question.crew


def _with_crew(question: Question, paragraphs: list[str]) -> list[str]:
    crew = _crew(question) if paragraphs else None
    return [f"The {crew.name} card has ISRU {crew.isru}.", *paragraphs] if crew else paragraphs


def _rating_needed(site: Space) -> str:
    return f"It takes ISRU {site.hydration}{' or lower' if site.hydration else ''}."


def _unnamed(size: int = 0, hydration: int = 0) -> Space:
    return Space("site", "site", "earth", size=size, hydration=hydration)
