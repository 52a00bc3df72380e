"""Sets `person` beside figures from real games.

They are Aaron Harsh's, from the games at Cribbage Pro (blog.cribbagepro.net, 2012).
"""

from statistics import fmean

from sampling import row, run_one_of, spread, step

import crib

RANKS = "A23456789TJQK"
# The percentage of leads of each rank that had another behind them, when the dealer could pair.
FROM_A_PAIR = (49.9, 37.9, 26.9, 23.3, 45.2, 35.4, 31.9, 28.5, 34.0, 34.6, 35.4, 31.8, 32.1)
DEALER_PAIRS = {"A": 12.8, "4": 19.9}  # that lead, from A-4 and two ten-cards
NET_PEGGING = {"6": -1.69, "7": -1.76, "8": -1.46, "9": -1.75}  # for that lead from 6-7-8-9


def expected_twin(rng, rank):
    """The chance that pone has another, for a dealer who keeps just one card of the rank led."""
    while True:
        game = crib.Game(rng.getrandbits(53), dealer=1)
        for _ in range(2):
            step(game, crib.player("hard"))
        view = game.view(1)
        others = {crib.Card(4 * rank + suit) for suit in range(4)}
        others -= {*view.kept, *view.threw, view.starter}
        if others and [card.rank for card in view.kept].count(rank) == 1:
            known = {"threw": view.threw, "starter": view.starter, "played": [min(others)]}
            return crib.advise_play(view.kept, **known, dealer=True, explain=True).holdings[rank]


def pairs(rng, size):
    """How often a lead is from a pair. The kinds' leads were fitted to this table."""
    found = [fmean(expected_twin(rng, rank) for _ in range(size)) for rank in range(13)]
    row("lead", *RANKS, "root mean square", "worst")
    row("people", *(f"{figure:.0f}" for figure in FROM_A_PAIR))
    errors = [mine - theirs / 100 for mine, theirs in zip(found, FROM_A_PAIR, strict=True)]
    row("person", *(f"{100 * figure:.0f}" for figure in found), spread(errors))


def by_lead(hand):
    options = crib.advise_play(hand, dealer=False, explain=True).options
    return {RANKS[option.cards[0].rank]: option for option in options}


def leads(*_):
    """Figures that nothing was fitted to."""
    row("figure", "people", "person")
    options = by_lead("A-4-T-K")
    for lead, figure in DEALER_PAIRS.items():
        paired = sum(one.chance for one in options[lead].replies if one.rank == RANKS.index(lead))
        row(f"the dealer pairs the {lead} from A-4-10-K", f"{figure}%", f"{paired:.1%}")
    row("the ace beats the 4 by", 0.55, f"{options['A'].mean - options['4'].mean:.2f}")
    options = by_lead("6-7-8-9")
    for lead, figure in NET_PEGGING.items():
        row(f"net pegging for the {lead} from 6-7-8-9", figure, f"{options[lead].mean:.2f}")


if __name__ == "__main__":
    run_one_of(__doc__, pairs, leads)
