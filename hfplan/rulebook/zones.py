"""The heliocentric zones (B7g)."""

from typing import Literal, get_args

Zone = Literal[
    "mercury", "venus", "earth", "mars", "ceres", "jupiter", "saturn", "uranus", "neptune"
]
ZONES: tuple[Zone, ...] = get_args(Zone)

# Added to solar thrust (H3c) and to flares (K2d). In the Neptune zone it serves only pushed craft.
ZONE_MODIFIER: dict[Zone, int] = {zone: 2 - place for place, zone in enumerate(ZONES)}
DARK_ZONE: Zone = "neptune"  # J3a: no solar power without a push


def zones_from_earth(zone: Zone) -> int:
    """Inward or outward (I9)."""
    return abs(ZONES.index(zone) - ZONES.index("earth"))
