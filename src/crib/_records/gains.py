"""Checks the scores of a deal whose play is left out against what its cards could make."""

from crib import _core
from crib._cards import Card, mask_of, text_of
from crib._errors import CribError
from crib._game.deal import DealRecord
from crib._game.game import BEST_HAND, Game
from crib._records.record import ME, THEM


def check_gain(deal: DealRecord, game: Game) -> None:
    """Refuses only what no starter, no cards of the opponent's and no play could bring about."""
    if min(deal.after) == deal.target:
        raise CribError(f"only one side can reach {deal.target}: write where the loser stopped")
    advice = "write the totals after the deal, yours first"
    gains = [after - before for after, before in zip(deal.after, deal.before, strict=True)]
    if min(gains) < 0:
        raise CribError("the score cannot fall from {}-{}: {}".format(*deal.before, advice))
    for seat, gain in enumerate(gains):
        if not _can_gain(deal, game, seat, gain):
            who = f"{('me', 'them')[seat]} {gain} as {'dealer' if seat == deal.dealer else 'pone'}"
            starter = "" if deal.unseen.starter else f" and the starter is {deal.starter}"
            cards = f"I keep {text_of(deal.kept[ME])}{starter}"
            raise CribError(f"no deal gains {who} when {cards}: {advice}")


def _can_gain(deal: DealRecord, game: Game, seat: int, gain: int) -> bool:
    free, starters = deal.cards_unseen(), [deal.starter]
    if deal.unseen.starter or deal.starter in deal.unseen.suits:
        free.append(deal.starter)
        starters = [card for card in free if deal.unseen.starter or card.rank == deal.starter.rank]
    shows = [_show_limits(deal, seat, mask_of(free), starter) for starter in starters]
    least, most = min(least for least, _ in shows), max(most for _, most in shows)
    if game.counting == "muggins" or game.strict:
        most += 3 * BEST_HAND  # from the other side's slips
    if game.counting != "auto":
        least = 0
    # The end of the game may cut the play short.
    most_pegged = deal.target if deal.target in deal.after else gain - least
    hands = mask_of(deal.kept[ME]), mask_of(_known(deal, deal.kept[THEM]))
    return _core.can_peg(*hands, mask_of(free), deal.dealer, seat, gain - most, most_pegged)


def _show_limits(deal: DealRecord, seat: int, free: int, starter: Card) -> tuple[int, int]:
    """The least and the most that the seat scores outside the play."""
    least = most = _core.heels(starter) if seat == deal.dealer else 0
    shows = [(deal.kept[seat], False), (deal.threw[ME] + deal.threw[THEM], True)]
    for cards, is_crib in shows[: 1 + (seat == deal.dealer)]:
        known, low, high = _known(deal, cards), 0, BEST_HAND
        if known:
            low, high = _core.show_limits(mask_of(known), free, starter, is_crib)
        # Suits that were left out may add a flush and nobs.
        nobs, flush = bool(deal.unseen.suits), 5 * deal.unseen.may_flush(known)
        least, most = least + low, most + high + nobs + flush
    return least, most


def _known(deal: DealRecord, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card not in deal.unseen.cards)
