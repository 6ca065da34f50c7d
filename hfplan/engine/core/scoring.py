"""Stock prices and victory points (M2)."""

from collections import Counter
from collections.abc import Iterator

from hfplan.engine.ruleset import Points
from hfplan.engine.state import State
from hfplan.files.names import counted
from hfplan.rulebook.editions import ONE_DOME_BONUS
from hfplan.rulebook.zones import ZONES

STOCK_PRICES = (10, 8, 5, 4)  # by the factories of a type on the map
DOME_BONUS = {"astrobiology": 1, "submarine": 2}
HEROISM_POINTS = 2
HIGH_GLORY = dict(zip(ZONES, (3, 2, 2, 2, 2, 3, 4, 5, 6), strict=True))  # unconfirmed
DOMES = 7  # substitutes for more score nothing (B8)


def stock_price(state: State, spectral: str, prices: tuple[int, ...] = STOCK_PRICES) -> int:
    factories = (site for site, pieces in state.sites.items() if pieces.factory)
    built = sum(state.board[site].spectral == spectral for site in factories)
    return prices[min(built, len(prices) - 1)]


def dome_bonuses(state: State, site: str) -> dict[str, int]:
    tags = state.board[site].tags
    earned: dict[str, int] = {tag: points for tag, points in DOME_BONUS.items() if tag in tags}
    if ONE_DOME_BONUS in state.rules.house:
        return {tag: points for tag, points in earned.items() if points == max(earned.values())}
    return earned


def score(state: State, player: str) -> Iterator[Points]:
    board, factories = state.board, state.owned(player, "factory")

    def bonus(site: str) -> int:
        return sum(dome_bonuses(state, site).values())

    domes = sorted(state.owned(player, "colony"), key=bonus, reverse=True)[:DOMES]
    figures = Counter(
        s.role for s in state.stacks_of(player) if state.rules.role_table[s.role].craft
    )
    tokens = {
        "claim disk": len(state.owned(player, "claim")),
        "factory cube": len(factories),
        "colony dome": len(domes),
    }
    for token, number in (*tokens.items(), *figures.items()):
        if number:
            yield Points(token + ("s" if number > 1 else ""), number, "M2a")
    for site in factories:
        spectral = board[site].spectral or ""
        label = f"{spectral} stock of the factory on {state.place(site)}"
        yield Points(label, state.rules.stock_price(state, spectral), "M2b")
    for site in domes:
        for tag, points in dome_bonuses(state, site).items():
            yield Points(f"{tag} colony on {state.place(site)}", points, "M2b")
    for zone, chit in state.glory.items():
        if chit.owner == player and chit.high:
            figure = "The high sides of the glory chits."
            yield Points(f"{zone.title()} glory, high side", HIGH_GLORY[zone], "M2b", figure)
        elif chit.owner == player:
            yield Points(f"{zone.title()} glory, low side", 1, "M2b")
    if chits := state.players[player].heroism:
        yield Points(counted(chits, "heroism chit"), HEROISM_POINTS * chits, "M2b")
