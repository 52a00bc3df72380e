"""The luck of a deal and of its starter: what the cards were worth, beside the average."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from crib import _core
from crib._cards import PACK, Card, mask_of
from crib._game.deal import DealRecord
from crib._hard_model import hard_model
from crib._oracle.odds import odds
from crib._records.record import ME, THEM

# Random hands that stand for an opponent's six cards that are not all known.
_HANDS = 64
# Ways to fill in the cards that nobody saw, where a figure has to average over them.
_DETERMINISATIONS = 16


def chance_at(scores: tuple[int, int], dealer: int, target: int) -> float:
    """Seat 0's chance of winning before a deal, or once the game is over."""
    if target in scores:
        return float(scores[ME] == target)
    return odds(scores, dealer=dealer == ME, target=target)


def deal_luck(deal: DealRecord, start: float) -> float:
    """What seat 0's six cards add to its chance, less what the opponent's add to theirs.

    Whatever the evaluator adds to every hand cancels between the seats, so unknown cards count as
    average ones and not as nothing.
    """
    theirs = [deal.hands[THEM]]
    if deal.unseen.cards:
        free, key = [card for card in PACK if card not in deal.hands[ME]], mask_of(deal.hands[ME])
        theirs = [tuple(_shuffled(free, key + number)[:6]) for number in range(_HANDS)]
    their_chance = fmean(_chance_with_hand(deal, THEM, hand) for hand in theirs)
    return _chance_with_hand(deal, ME, deal.hands[ME]) - start - (their_chance - (1 - start))


def _chance_with_hand(deal: DealRecord, seat: int, hand: tuple[Card, ...]) -> float:
    """By the learnt value, which like the chance before the deal assumes strong play."""
    standing = deal.before[seat], deal.before[1 - seat], deal.target
    asked = "hard", "quick", mask_of(hand), deal.dealer == seat, standing, None
    return max(value[0] for value in _core.throw_values(hard_model(), *asked))


def starter_luck(deal: DealRecord) -> float:
    """Seat 0's chance at the end of the deal, less the mean of that over every starter."""
    return fmean(map(_starter_luck, determinisations(deal)))


def _starter_luck(deal: DealRecord) -> float:
    lays, dealt = _whole_play(deal), {*deal.hands[ME], *deal.hands[THEM]}
    chances = {card: _chance_with(deal, card, lays) for card in PACK if card not in dealt}
    return chances[deal.starter] - fmean(chances.values())


def _whole_play(deal: DealRecord) -> list[Card]:
    """The cards in the order laid, and on to the last even if the game ended first."""
    state, order, lays = _at_the_lead(deal, deal.starter, (0, 0)), [*deal.laid, *PACK], []
    while state.layer is not None:
        lays.append(min(state.view(state.layer)["legal"], key=order.index))
        state.lay(lays[-1])
    return lays


def _chance_with(deal: DealRecord, starter: Card, lays: list[Card]) -> float:
    state = _at_the_lead(deal, starter, deal.before)
    for card in lays:
        state = state.after_lay(card) or state  # none is laid once the game is won
    if state.winner is None:
        state = state.after_show()
    return chance_at(state.scores, state.dealer, deal.target)


def _at_the_lead(deal: DealRecord, starter: Card, scores: tuple[int, int]) -> _core.State:
    """The core's state, because making a `Game` for each of 40 starters takes too long."""
    state = _core.State(PACK, deal.target, *scores, deal.dealer)
    state.deal(mask_of(deal.hands[ME]), mask_of(deal.hands[THEM]), starter)
    for seat in (1 - deal.dealer, deal.dealer):
        state.throw(mask_of(deal.threw[seat]))
    return state


def determinisations(deal: DealRecord) -> Iterator[DealRecord]:
    """The deal with its stand-ins drawn afresh, several times. Without any, just itself."""
    for seed in range(_DETERMINISATIONS if deal.unseen.cards else 1):
        pack = iter(_shuffled(deal.cards_unseen(), seed))
        theirs = tuple(next(pack) if c in deal.unseen.cards else c for c in deal.hands[THEM])
        yield replace(deal, kept=(deal.kept[ME], theirs[:4]), threw=(deal.threw[ME], theirs[4:]))


def _shuffled(cards: list[Card], seed: int) -> list[Card]:
    return sorted(cards, key=lambda card: _core.random_number(seed, card))
