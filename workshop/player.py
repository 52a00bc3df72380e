"""A deal's average strategy as a player, so that it can be tried in real games."""

from __future__ import annotations

import random

import numpy as np

import crib
from workshop.deal import Deal
from workshop.hands import THROWN


class DealPlayer:
    """It plays only that one deal."""

    def __init__(self, deal: Deal, seed: int) -> None:
        self._deal, self._random = deal, random.Random(seed)

    def discard(self, view: crib.View) -> list[crib.Card]:
        row, cards = self._deal.hands.row_of(np.array(view.hand))
        (places,) = self._random.choices(THROWN, self._deal.throws.sums[int(view.dealer), row])
        return [crib.Card(int(card)) for card in cards[places]]

    def play(self, view: crib.View) -> crib.Card:
        assert view.starter is not None
        if len(view.legal) == 1:
            return view.legal[0]
        lays = [(view.dealer == (card in view.kept), card.rank) for card in view.played]
        held = [card.rank for card in view.hand]
        chances = self._deal.plays[view.starter.rank].policy(view.dealer, held, lays)
        (rank,) = self._random.choices([*chances], [*chances.values()])
        return next(card for card in view.legal if card.rank == rank)


def play_games(
    needs: tuple[int, int], pone: crib.Player, dealer: crib.Player, games: int, seed: int
) -> tuple[float, float]:
    """Pone's chance of winning, and its 95% margin. If the deal ends no game, the odds count."""
    wins, players = [], (pone, dealer)
    for number in range(games):
        game = crib.Game(seed * games + number, dealer=1, scores=(121 - needs[0], 121 - needs[1]))
        while game.turn is not None and game.dealer == 1:
            view, player = game.view(game.turn), players[game.turn]
            game.move(player.discard(view) if game.phase == "discard" else [player.play(view)])
        is_over = game.winner is not None
        wins.append(game.winner == 0 if is_over else crib.odds(game.scores, dealer=True))
    return float(np.mean(wins)), float(1.96 * np.std(wins) / games**0.5)
