"""Tells the opponent's cards from the play, for a deal that has no `them:` line."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from crib._cards import Typed, give_suits, name_of
from crib._errors import CribError
from crib._game.said import game_of_stand_ins
from crib._records.record import ME, THEM

HAND, WHOLE_PLAY = 4, 8


def their_lays(laid: Sequence[Typed], kept: Sequence[Typed], dealer: int) -> list[Typed]:
    """Where a rank is in both hands, only the order of turns tells whose each card was."""
    if len(laid) > WHOLE_PLAY:
        raise CribError(f"the play has {len(laid)} cards, and a deal has only {WHOLE_PLAY}")
    for size in range(HAND, -1, -1):
        for places in combinations(range(len(laid)), size):
            if _may_hold(laid, places, kept) and _takes_turns(laid, places, kept, dealer):
                return [laid[place] for place in places]
    # No order is legal. These let the replay say where the play goes wrong.
    theirs, unlaid = list(laid), []
    for card in kept:
        alike = [other for other in theirs if other[0] == card[0]]
        if alike:
            theirs.remove(min(alike, key=lambda other: (other != card, other[1] is not None)))
        else:
            unlaid.append(name_of(card))
    if len(theirs) > HAND:
        raise CribError(
            f"I kept {' '.join(unlaid)}, but the play has {len(theirs)} cards that I did not keep: "
            + " ".join(map(name_of, theirs))
        )
    return theirs


def _may_hold(laid: Sequence[Typed], places: Sequence[int], kept: Sequence[Typed]) -> bool:
    """Whether the cards at those places may be the opponent's, and the rest mine."""
    mine = [card for place, card in enumerate(laid) if place not in places]
    return (
        Counter(rank for rank, _ in mine) <= Counter(rank for rank, _ in kept)
        and all(card[1] is None or card in kept or (card[0], None) in kept for card in mine)
        and not any(laid[place][1] is not None and laid[place] in kept for place in places)
    )


def _takes_turns(
    laid: Sequence[Typed], places: Sequence[int], kept: Sequence[Typed], dealer: int
) -> bool:
    """Whether the play is legal with the opponent's cards at those places."""
    ranks = [rank for rank, _ in (*kept, *(laid[place] for place in places))]
    if max(Counter(ranks).values()) > 4:
        return False
    cards = give_suits([(rank, None) for rank in ranks])
    game = game_of_stand_ins(cards[:HAND], cards[HAND:], dealer)
    for place, (rank, _) in enumerate(laid):
        legal = game.view(THEM if place in places else ME).legal
        if not (fitting := [card for card in legal if card.rank == rank]):
            return False
        game.move(fitting[0])
    return True
