"""The luck of a deal and of its starter: what the cards were worth, beside the average."""

from dataclasses import replace
from statistics import fmean

from crib import _core
from crib._cards import PACK, Card, mask_of
from crib._hard_model import hard_model
from crib._records.record import ME, THEM
from crib._review.played import PlayedDeal, chance_at, shuffled

# Random hands that stand for an opponent's six cards that are not all known.
_HANDS = 64


def deal_luck(deal: PlayedDeal, start: float) -> float:
    """What seat 0's six cards add to its chance, less what the opponent's add to theirs.

    Whatever the evaluator adds to every hand cancels between the seats, so unknown cards count as
    average ones and not as nothing.
    """
    theirs = [deal.hands[THEM]]
    if deal.unseen.cards:
        free, key = [card for card in PACK if card not in deal.hands[ME]], mask_of(deal.hands[ME])
        theirs = [tuple(shuffled(free, key + number)[:6]) for number in range(_HANDS)]
    their_chance = fmean(_chance_with_hand(deal, THEM, hand) for hand in theirs)
    return _chance_with_hand(deal, ME, deal.hands[ME]) - start - (their_chance - (1 - start))


def _chance_with_hand(deal: PlayedDeal, seat: int, hand: tuple[Card, ...]) -> float:
    """By the learnt value, which like the chance before the deal assumes strong play."""
    standing = deal.scores[seat], deal.scores[1 - seat], deal.target
    asked = "hard", "quick", mask_of(hand), deal.dealer == seat, standing, None
    return max(value[0] for value in _core.throw_values(hard_model(), *asked))


def starter_luck(deal: PlayedDeal) -> float:
    """Seat 0's chance at the end of the deal, less the mean of that over every starter."""
    return fmean(map(_starter_luck, deal.determinisations()))


def _starter_luck(deal: PlayedDeal) -> float:
    lays, dealt = _whole_play(deal), {*deal.hands[ME], *deal.hands[THEM]}
    chances = {card: _chance_with(deal, card, lays) for card in PACK if card not in dealt}
    return chances[deal.starter] - fmean(chances.values())


def _whole_play(deal: PlayedDeal) -> list[Card]:
    """The cards in the order laid, and on to the last even if the game ended first."""
    game, order = replace(deal, scores=(0, 0)).game(2), [*deal.laid, *PACK]
    lays = []
    while game.phase == "play":
        lays.append(min(game.view(game.turn or 0).legal, key=order.index))
        game.move(lays[-1])
    return lays


def _chance_with(deal: PlayedDeal, starter: Card, lays: list[Card]) -> float:
    # The core's state, because making a `Game` for each of 40 starters takes too long.
    state = _core.State(PACK, deal.target, *deal.scores, deal.dealer)
    state.deal(mask_of(deal.hands[ME]), mask_of(deal.hands[THEM]), starter)
    for seat in (ME, THEM):
        state = state.after_throw(seat, deal.threw[seat]) or state
    for card in lays:
        state = state.after_lay(card) or state  # none is laid once the game is won
    if state.winner is None:
        state = state.after_show()
    return chance_at(state.scores, state.dealer, deal.target)
