from crib._oracle.advising import GAME_POINTS_PER_WIN as GAME_POINTS_PER_WIN
