"""The figures of the charts: what each throw puts in a crib, and par."""

from crib import _core
from crib._cards import PACK, mask_of
from crib._hard_model import hard_model
from crib._strategies import strategy_of


def mean_crib(low: int, high: int, dealer: bool) -> float:
    """For a throw of those ranks in two suits, with the opponent throwing as hard does.

    The oracle's crib is exact for six given cards. The rest of the pack is dealt out in fours to
    be kept, so that the cards which each hand takes from the crib even out.
    """
    thrown = PACK[4 * low], PACK[4 * high + 1]
    rest = [card for card in PACK if card not in thrown]
    rest.sort(key=lambda card: _core.random_number(mask_of(thrown), card))
    hard, cribs = strategy_of("hard"), []
    for first in range(0, len(rest), 2):  # each card is in two hands
        hand = mask_of([*thrown, *(rest + rest)[first : first + 4]])
        options = _core.throw_figures(PACK, {}, hand, dealer, hard, 0, 0)
        cribs += [option["crib"] for option in options if option["cards"] == thrown]
    return sum(cribs) / len(cribs)


def par(theirs: int, target: int, dealer: bool = True) -> int | None:
    """The first hole at which that seat is the favourite against their score, if there is one."""
    chances = hard_model().chances
    return next((n for n in range(target) if chances(dealer, n, theirs, target)[0] > 0.5), None)
