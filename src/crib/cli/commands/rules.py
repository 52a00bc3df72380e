"""Explains the game and its scoring."""

from argparse import ArgumentParser, Namespace

from crib.cli.text import print_wrapped

RULES = """\
THE GAME
Be first to 121 points, or to 61 in a short game. You win the moment you get there. \
An ace counts 1 and is always low; jacks, queens and kings count 10.

THE DEAL
The lower cut deals first, and then you take turns. Each of you gets six cards and throws two \
into the crib, an extra hand that scores for the dealer. Then the starter is turned up. \
If it is a jack, the dealer pegs 2 for his heels.

THE PLAY
The non-dealer, called pone, leads. Lay cards in turn and add them up, never past 31. \
If you cannot lay you say go, and the other player lays on. When neither can, \
the count starts again from 0. Your card scores for:
- making the count 15 or 31: 2
- matching the rank of the card before: 2, then 6 for a third and 12 for a fourth
- ending a run of three or more, laid in any order (4 6 5): 1 a card
- being the last one laid, short of 31: 1

THE SHOW
Pone's hand is counted first, then the dealer's, then the crib. Each uses the starter as a \
fifth card, and a card may serve in many combinations:
- each set of cards that adds up to 15: 2
- each pair: 2, so three of a kind is 6 and four is 12
- each longest run of three or more: 1 a card
- four of a suit in the hand: 4, or 5 if the starter matches; a crib needs all five
- the jack of the starter's suit, his nobs: 1
So 7 8 8 K with a 9 is fifteen two, fifteen four, a pair is six, and two runs are twelve.
No hand makes 19, so players say "nineteen" for a hand that scores nothing.

MUGGINS
With manual counting you claim your own totals, and never peg more than you claim. \
With muggins, your opponent may take what you miss, and you may do the same. \
A call of more than was missed is false, and gives away the points called.
With strict counting, as in tournaments, your opponent pegs whatever you claim too much, \
and a muggins call is false only if nothing was missed.

THE RESULT
Winning by 31 or more is a skunk, and by 61 or more a double skunk. Your game score is your \
points, plus what the computer is short of the target, plus 100 if you won. \
Tournaments count game points: 2 for a win, or 3 with a skunk.
"""


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> int:
    print_wrapped(*RULES.splitlines())
    return 0
