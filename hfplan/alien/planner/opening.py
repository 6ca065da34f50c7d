"""The first stage of a turn: using dice cards, landing colonies, and earning their price."""

from collections.abc import Iterator, Sequence

from hfplan.alien.pieces import FIRST_SHIPS, LAST_CIRCLE, Card, Cost, Territory
from hfplan.alien.planner import moves
from hfplan.alien.planner.moves import MoveGenerator, Moves
from hfplan.alien.planner.placement import ColonyPlacer, Placed
from hfplan.alien.planner.raids_and_claims import RaidsAndClaims
from hfplan.alien.planner.search import (
    ANY_RESOURCES,
    NO_SHIPS,
    DiceLeft,
    Move,
    can_afford,
    cannot_afford,
)
from hfplan.alien.planner.state import Colony, PendingCost, TurnState
from hfplan.alien.planner.steps import PAID, Placement, Postponed

_CARD_BONUSES = (Territory.POHL, Territory.LEM)  # cheaper cards, and more fuel for them


class Opening:
    def __init__(self, placer: ColonyPlacer, raids: RaidsAndClaims) -> None:
        self._placer, self._raids = placer, raids

    def moves(self, s: TurnState, amounts: int) -> Moves:
        if s.saving:
            yield from self._saving(s, s.saving, amounts)
            return
        for source, land in _builds(s):
            for decided, placements in self._with_bonus_decided(s, land):
                for move in source(decided):
                    lands = source is not moves.shipyard
                    yield from self._building(_with_placements(placements, move), lands, amounts)
        if s.cards_open:
            yield from self._using_cards(s)
            yield from self._raids.claims(s)
            yield from self._raids.card_raids(s)
        elif s.ready:
            yield from self._delayed_card_uses(s)

    def _building(self, move: Move[TurnState], lands: bool, amounts: int) -> Moves:
        """Pay at once, or else set the ships aside and save up."""
        if amounts & can_afford(move.cost):
            yield move._replace(to=self._built(move.to, lands))
        if short := amounts & cannot_afford(move.cost):
            to = move.to.replace(saving=PendingCost(move.cost, lands=lands))
            yield Move(to, move.selector, lambda x: [Postponed(move.steps(x))], only=short)

    def _built(self, s: TurnState, lands: bool) -> TurnState:
        if not lands:
            return s.replace(saving=None)
        undecided = (*s.undecided, Colony(self._placer.open))
        return s.replace(
            saving=None, undecided=undecided, cards_open=False, ready=self._cards_to_delay(s)
        )

    def _cards_to_delay(self, s: TurnState) -> frozenset[Card]:
        """The cards that might be better used after the colony that is landing than before it."""
        hoped_for = [land for land in _CARD_BONUSES if self._placer.winnable(s, land)]
        if not s.cards_open and not s.placed and all(map(self._placer.won_by_one, hoped_for)):
            return frozenset()  # the earlier colonies have been of no help, so could come later
        costly = any(moves.card_fuel(s, card) for card in s.ready)
        return s.ready if hoped_for and costly else frozenset()

    def _using_cards(self, s: TurnState) -> Moves:
        for decided, placements in self._with_bonus_decided(s, Territory.POHL) if s.ready else ():
            uses = [moves.use(decided, card) for card in sorted(s.ready)]
            yield from (_with_placements(placements, use) for use in uses)
            for cost in sorted({use.cost for use in uses if use.cost.fuel}):
                saving = decided.replace(saving=PendingCost(cost, card=True))
                yield _with_placements(placements, Move(saving, only=cannot_afford(cost)))

    def _delayed_card_uses(self, s: TurnState) -> Moves:
        """Allow dice cards again after a colony whose bonus helps to pay for them."""
        dearest = Cost(fuel=max(moves.card_fuel(s, card) for card in s.ready))
        for land, only in zip(_CARD_BONUSES, (ANY_RESOURCES, cannot_afford(dearest)), strict=True):
            if self._placer.bonus_undecided(s, land):
                for decided, placements in self._placer.decide(s, (land,)):
                    if land in decided.bonuses:
                        yield _with_placements(
                            placements, Move(decided.replace(cards_open=True), only=only)
                        )

    def _with_bonus_decided(self, s: TurnState, land: Territory | None) -> Placed:
        if land and self._placer.bonus_undecided(s, land):
            return self._placer.decide(s, (land,))
        return [(s, ())]

    def trades(self, s: TurnState, saving: PendingCost) -> Moves:
        """The trades that buy more ore towards the pending cost, at a price already known."""
        if s.pair and not self._first_trade(s, saving):
            yield from self._income(s, moves.trade, None, cannot_afford(Cost(ore=saving.cost.ore)))

    def _first_trade(self, s: TurnState, saving: PendingCost) -> bool:
        """Whether the next trade changes the state, and so is no mere repeat."""
        return saving.must_trade or self._placer.bonus_undecided(s, Territory.HEINLEIN)

    def _saving(self, s: TurnState, saving: PendingCost, amounts: int) -> Moves:
        if amounts & can_afford(saving.cost) and not saving.must_trade:
            yield from self._paying(s, saving)
        fuel, ore = saving.cost
        lacks_fuel, lacks_ore = (
            amounts & cannot_afford(Cost(fuel)),
            amounts & cannot_afford(Cost(0, ore)),
        )
        for trade in moves.trade(s):
            lacks_fuel |= lacks_ore & cannot_afford(Cost(fuel=fuel + trade.cost.fuel))
            if self._first_trade(s, saving):
                traded = s.replace(saving=saving._replace(must_trade=False))
                yield from self._income(traded, moves.trade, Territory.HEINLEIN, lacks_ore)
        if not s.left:
            return
        yield from self._income(s, moves.solar, Territory.LEM, lacks_fuel)
        if s.left >= 3:
            yield from self._income(s, self._raids.resource_raids, None, lacks_fuel | lacks_ore)
        if lacks_ore and not saving.must_trade:
            blocked = Territory.VAN_VOGT if s.highest > 1 and not s.mined else None
            yield from self._income(s, moves.mine, blocked, lacks_ore)
            trading = s.replace(saving=saving._replace(must_trade=True))
            pairs = self._income(trading, moves.market, None, lacks_ore)
            yield from (move for move in pairs if move.to.pair != s.pair)

    def _paying(self, s: TurnState, saving: PendingCost) -> Moves:
        if saving.card:
            saved = s.replace(saving=None)
            uses = (moves.use(saved, card) for card in sorted(s.ready))
            yield from (use for use in uses if use.cost == saving.cost)
        else:
            yield Move(self._built(s, saving.lands), NO_SHIPS, lambda _: [PAID], saving.cost)

    def _income(
        self, s: TurnState, source: MoveGenerator, land: Territory | None, only: int
    ) -> Moves:
        for decided, placements in self._with_bonus_decided(s, land) if only else ():
            for to, selector, steps, cost, gain, _ in source(decided):
                yield _with_placements(placements, Move(to, selector, steps, cost, gain, only))


def _builds(s: TurnState) -> Iterator[tuple[MoveGenerator, Territory | None]]:
    """What may be built in the opening, and the territory whose bonus bears on it."""
    if s.supply > 1:
        yield moves.constructor, Territory.BRADBURY
        yield moves.terraform, None
        yield moves.launch, Territory.ASIMOV if 0 < s.circle < LAST_CIRCLE else None
    if s.ships == FIRST_SHIPS and s.terraform:
        yield moves.shipyard, Territory.HERBERT


def _with_placements(placements: Sequence[Placement], move: Move[TurnState]) -> Move[TurnState]:
    def steps(ships: DiceLeft) -> list[object]:
        return [*placements, *move.steps(ships)]

    return move._replace(steps=steps) if placements else move
