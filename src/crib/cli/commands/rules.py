"""What a newcomer reads: the rules, and some tips."""

from crib.cli.flags import Parser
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


def rules(parser: Parser) -> None:
    """Explains the game and its scoring."""
    parser.read()
    print_wrapped(*RULES.splitlines())


def tips(parser: Parser) -> None:
    """Suggests sound habits for the throw, the play and the board."""
    parser.read()
    print_wrapped(*TIPS.splitlines())
