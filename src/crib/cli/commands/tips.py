"""Suggests sound habits for the throw, the play and the board."""

from argparse import ArgumentParser, Namespace

from crib.cli.text import print_wrapped

TIPS = """\
KEEPING
- Count each likely keep, then ask which starters would improve it. \
Sixteen cards in the pack count 10, so a five is seldom wasted.
- Keep a run together: a starter that pairs any of its cards doubles it.

FEEDING YOUR OWN CRIB
- The crib is yours, so points thrown there are not lost. Fives, pairs, 2-3 and 7-8 grow best.
- Failing those, throw cards that touch, and leave room for a run.

BALKING THEIR CRIB
- Throw cards far apart in rank, such as a king with a 9 or a 10. \
Kings and aces make the fewest runs.
- Hold back fives, pairs, jacks and two cards that make 15, even at the cost of a point in hand.

PEGGING
- Lead a 4 or lower, which no single card can bring to 15. Do not lead a five.
- Avoid leaving the count at 5 or 21, where any ten-card scores.
- Lead from a pair: if they pair it for 2, you have the third for 6.
- Do not lay next to their rank unless you can extend the run that they may make.
- Save a low card for the go or for 31.

THE BOARD
- A deal brings the dealer about 16 points and pone about 10. \
Take risks when you are behind that pace, and give nothing away when you are ahead.
- Pone shows first. Near the end, pone needs just enough in hand, \
and the dealer may have to peg out before the show.
- When you cannot win, get past the skunk line.

In a game, decide first and then type hint to see how close you were. \
Run crib drill to practise, crib drill --kind count to learn to count, \
and crib odds for a map of the board.
"""


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> int:
    print_wrapped(*TIPS.splitlines())
    return 0
