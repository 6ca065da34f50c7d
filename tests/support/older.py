"""What the tests of the 2010 game and Colonization share."""

import re

from hfplan.engine.cards import patent
from hfplan.engine.standings import standings
from hfplan.rulebook.lookup.book import rulebook
from support import random_play
from support.playing import game, outcome
from support.random_play import known_patents, pieces_are_conserved, stacks_add_up

CREWS = [("nasa",), ("esa",), ("prc",), ("un",), ("shimizu",)]
HF4_WORDS = re.compile(
    r"Aqua|Bank|FINAO|Felonious|Powersat|lifting|[Aa]bandon|\([12]?[A-N]\d[a-z]\)"
)

ABOVE_DEIMOS = "mars-b3"
BERNAL, LAB = "GEO Elevator Bernal", "Space Elevator Lab"  # its two sides
WORKS = ["MET Steamer", "CVD Molding", "Dusty Plasma MHD"]


def colonization(**position):
    return game(rules="colonization", **position)


def rival(bob, **position):
    return colonization(**{"wt": 0, **position}, player=[{"name": "bob", **bob}])


def boxed(folder, text, **position):
    (folder / "box.toml").write_text(text)
    return colonization(box=str(folder / "box.toml"), **position)


def points(state, player="you"):
    return next(score.total for score in standings(state) if score.player == player)


def cited(state, *lines):
    """The rules that the last line breaks, each of which is the edition's own, in its words."""
    violations = outcome(state, *lines).violations
    book = rulebook(state.rules.edition.name)
    for violation in violations:
        assert book.record(violation.rule).id == violation.rule
        assert not HF4_WORDS.search(f"{violation.message} {violation.mend}"), violation
    return [violation.rule for violation in violations]


def cards_are_conserved(state):
    placed = known_patents(state)
    assert set(placed.values()) <= {1}, [card for card, count in placed.items() if count > 1]
    for name in state.rules.piles():
        unseen = [c for c in state.rules.catalogue.deck(name) if patent(c) not in placed]
        assert len(unseen) == state.decks[name].count(None), name
    assert not any(card.deck == "crew" for p in state.players.values() for card in p.hand)


def playtest(rules, generators, **more):
    """Random play with the core's generators, but for those given and any glitch die."""
    shared = {
        verb: lambda c, make=make: _without_glitch(make(c))
        for verb, make in random_play.GENERATORS.items()
    }
    shared |= {
        "consent": lambda c: f"consent {c.player()} to {c.pick(['factory', 'cargo', 'push'])}",
        "give": lambda c: f"give {c.pick([c.stack_card(), '2 wt'])} to {c.player()}",
        "colonize": lambda c: [c.go_to("factory"), "colonize"],
    }
    return random_play.Playtest(
        generators=shared | generators,
        invariants=[cards_are_conserved, pieces_are_conserved, stacks_add_up],
        crews=CREWS,
        **more | {"position": {"rules": rules, **more.get("position", {})}},
    )


def _without_glitch(lines):
    return [
        re.sub(r", glitch \d", "", line) for line in ([lines] if isinstance(lines, str) else lines)
    ]
