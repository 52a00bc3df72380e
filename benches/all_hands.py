"""Times exact advice for every six cards that differ in more than the names of their suits."""

import time
from itertools import chain, combinations, combinations_with_replacement, groupby, product

import numpy as np

import crib


def suit_distinct_hands():
    for lengths in combinations_with_replacement(range(7), 4):
        if sum(lengths) == 6:
            # Suits of one length can swap, so take their holdings as a multiset.
            holdings = [
                combinations_with_replacement(combinations(range(13), length), len(list(alike)))
                for length, alike in groupby(lengths)
            ]
            for parts in product(*holdings):
                yield [
                    4 * rank + suit for suit, ranks in enumerate(chain(*parts)) for rank in ranks
                ]


if __name__ == "__main__":
    hands = np.array(list(suit_distinct_hands()), np.uint8)
    for opponent in ("unknown", "medium"):
        started = time.perf_counter()
        crib.advise_discard_many(hands, dealer=True, opponent=opponent)
        print(f"{len(hands):,} hands against {opponent}: {time.perf_counter() - started:.1f} s")
