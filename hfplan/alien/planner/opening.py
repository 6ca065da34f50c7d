"""The opening of a turn: dice cards and colonies, and the saving up for them."""

from collections.abc import Iterator, Sequence

from hfplan.alien.pieces import FIRST_SHIPS, LAST_CIRCLE, Card, Cost, Territory
from hfplan.alien.planner import moves
from hfplan.alien.planner.loot import Loot
from hfplan.alien.planner.moves import Moves, Source
from hfplan.alien.planner.search import EVERY_PURSE, NO_SHIPS, Hand, Move, affording, lacking
from hfplan.alien.planner.siting import Planet, Sited
from hfplan.alien.planner.situation import Colony, Saving, Situation
from hfplan.alien.planner.steps import PAID, Postponed, Site

_CARD_BONUSES = (Territory.POHL, Territory.LEM)  # cheaper cards, and more fuel for them


class Opening:
    def __init__(self, planet: Planet, loot: Loot) -> None:
        self._planet, self._loot = planet, loot

    def moves(self, s: Situation, purses: int) -> Moves:
        if s.saving:
            yield from self._saving(s, s.saving, purses)
            return
        for source, land in _builds(s):
            for settled, sites in self._knowing(s, land):
                for move in source(settled):
                    lands = source is not moves.shipyard
                    yield from self._building(_after(sites, move), lands, purses)
        if s.cards_open:
            yield from self._using_cards(s)
            yield from self._loot.claims(s)
            yield from self._loot.card_raids(s)
        elif s.ready:
            yield from self._reopening(s)

    def _building(self, move: Move[Situation], lands: bool, purses: int) -> Moves:
        """Pay at once, or else set the ships aside and save up."""
        if purses & affording(move.cost):
            yield move._replace(to=self._built(move.to, lands))
        if short := purses & lacking(move.cost):
            to = move.to.but(saving=Saving(move.cost, lands=lands))
            yield Move(to, move.pick, lambda x: [Postponed(move.steps(x))], only=short)

    def _built(self, s: Situation, lands: bool) -> Situation:
        if not lands:
            return s.but(saving=None)
        unsited = (*s.unsited, Colony(self._planet.open))
        return s.but(saving=None, unsited=unsited, cards_open=False, ready=self._worth_keeping(s))

    def _worth_keeping(self, s: Situation) -> frozenset[Card]:
        """The cards that might be better used after the colony that is landing than before it."""
        hoped_for = [land for land in _CARD_BONUSES if self._planet.winnable(s, land)]
        if not s.cards_open and not s.sited and all(map(self._planet.won_by_one, hoped_for)):
            return frozenset()  # the earlier colonies have been of no help, so could come later
        costly = any(moves.card_fuel(s, card) for card in s.ready)
        return s.ready if hoped_for and costly else frozenset()

    def _using_cards(self, s: Situation) -> Moves:
        for settled, sites in self._knowing(s, Territory.POHL) if s.ready else ():
            uses = [moves.use(settled, card) for card in sorted(s.ready)]
            yield from (_after(sites, use) for use in uses)
            for cost in sorted({use.cost for use in uses if use.cost.fuel}):
                saving = settled.but(saving=Saving(cost, card=True))
                yield _after(sites, Move(saving, only=lacking(cost)))

    def _reopening(self, s: Situation) -> Moves:
        """A card is worth keeping until after a colony only if that helps to pay for it."""
        dearest = Cost(fuel=max(moves.card_fuel(s, card) for card in s.ready))
        for land, only in zip(_CARD_BONUSES, (EVERY_PURSE, lacking(dearest)), strict=True):
            if self._planet.in_doubt(s, land):
                for settled, sites in self._planet.settle(s, (land,)):
                    if land in settled.bonuses:
                        yield _after(sites, Move(settled.but(cards_open=True), only=only))

    def _knowing(self, s: Situation, land: Territory | None) -> Sited:
        if land and self._planet.in_doubt(s, land):
            return self._planet.settle(s, (land,))
        return [(s, ())]

    def trades(self, s: Situation, saving: Saving) -> Moves:
        """Buying more of the ore that is being saved for, at a price that is known."""
        if s.pair and not self._first_trade(s, saving):
            yield from self._income(s, moves.trade, None, lacking(Cost(ore=saving.cost.ore)))

    def _first_trade(self, s: Situation, saving: Saving) -> bool:
        """Whether the next trade changes the situation, and so is no mere repeat."""
        return saving.must_trade or self._planet.in_doubt(s, Territory.HEINLEIN)

    def _saving(self, s: Situation, saving: Saving, purses: int) -> Moves:
        if purses & affording(saving.cost) and not saving.must_trade:
            yield from self._paying(s, saving)
        fuel, ore = saving.cost
        lacks_fuel, lacks_ore = purses & lacking(Cost(fuel)), purses & lacking(Cost(0, ore))
        for trade in moves.trade(s):
            lacks_fuel |= lacks_ore & lacking(Cost(fuel=fuel + trade.cost.fuel))
            if self._first_trade(s, saving):
                traded = s.but(saving=saving._replace(must_trade=False))
                yield from self._income(traded, moves.trade, Territory.HEINLEIN, lacks_ore)
        if not s.left:
            return
        yield from self._income(s, moves.solar, Territory.LEM, lacks_fuel)
        if s.left >= 3:
            yield from self._income(s, self._loot.plunder, None, lacks_fuel | lacks_ore)
        if lacks_ore and not saving.must_trade:
            blocked = Territory.VAN_VOGT if s.highest > 1 and not s.mined else None
            yield from self._income(s, moves.mine, blocked, lacks_ore)
            trading = s.but(saving=saving._replace(must_trade=True))
            pairs = self._income(trading, moves.market, None, lacks_ore)
            yield from (move for move in pairs if move.to.pair != s.pair)

    def _paying(self, s: Situation, saving: Saving) -> Moves:
        if saving.card:
            saved = s.but(saving=None)
            uses = (moves.use(saved, card) for card in sorted(s.ready))
            yield from (use for use in uses if use.cost == saving.cost)
        else:
            yield Move(self._built(s, saving.lands), NO_SHIPS, lambda _: [PAID], saving.cost)

    def _income(self, s: Situation, source: Source, land: Territory | None, only: int) -> Moves:
        for settled, sites in self._knowing(s, land) if only else ():
            for to, pick, steps, cost, gain, _ in source(settled):
                yield _after(sites, Move(to, pick, steps, cost, gain, only))


def _builds(s: Situation) -> Iterator[tuple[Source, Territory | None]]:
    """What may be built in the opening, and the territory whose bonus bears on it."""
    if s.supply > 1:
        yield moves.constructor, Territory.BRADBURY
        yield moves.terraform, None
        yield moves.launch, Territory.ASIMOV if 0 < s.circle < LAST_CIRCLE else None
    if s.ships == FIRST_SHIPS and s.terraform:
        yield moves.shipyard, Territory.HERBERT


def _after(sites: Sequence[Site], move: Move[Situation]) -> Move[Situation]:
    def steps(ships: Hand) -> list[object]:
        return [*sites, *move.steps(ships)]

    return move._replace(steps=steps) if sites else move
