"""Measures what advice is worth over a game, in percentage points of winning.

Each deal of hard's games is played again, from the same scores and cards, following the advice.
Both endings are valued by `crib.odds`, and the differences are added up over the game.
"""

from sampling import mean_and_margin, rest_of_deal, row, run_one_of

import crib

DEAL_REACH = 30


class Follower:
    def __init__(self, **asked):
        self.asked = asked

    def discard(self, view):
        return crib.advise(view, **self.asked).options[0].cards

    def play(self, view):
        return self.discard(view)[0] if len(view.legal) > 1 else view.legal[0]


def chance_after_deal(game, players):
    for _ in rest_of_deal(game, players):
        pass
    if game.winner is not None:
        return float(game.winner == 0)
    return crib.odds(game.scores, dealer=game.dealer == 0)


def gains(seed, follower, other):
    """While both need more than a deal can bring, and over the whole game."""
    game, early, whole = crib.Game(seed), 0, 0
    hard, opponent = crib.player("hard", seed=seed), crib.player(other, seed=seed + 1)
    while game.winner is None:
        is_early = game.target - max(game.scores) > DEAL_REACH
        gain = chance_after_deal(game.copy(), (follower, opponent))
        gain -= chance_after_deal(game, (hard, opponent))
        early, whole = early + gain * is_early, whole + gain
    return early, whole


def measure(rng, games, follower, others):
    row("against", "games", f"while both need more than {DEAL_REACH}", "the whole game")
    for other in others or ("oneply", "medium", "hard"):
        found = [gains(rng.getrandbits(52), follower, other) for _ in range(games)]
        row(other, f"{games:,}", *map(mean_and_margin, zip(*found, strict=True)))


def with_scores(rng, games, *others):
    """The default advice, which is expert's play, against the players named or the usual three."""
    measure(rng, games, crib.player("expert"), others)


def without_scores(rng, games, *others):
    """The default advice for someone who gives no scores."""
    measure(rng, games, Follower(scores=None), others)


if __name__ == "__main__":
    run_one_of(__doc__, with_scores, without_scores)
