from crib._players.builtin import Player as Player
