"""The commands that ask the oracle."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial

from crib import Advice, advise_discard, advise_play
from crib._oracle.query import GOAL, MODELS, OPPONENT, SAMPLES
from crib._oracle.reasons import is_last_deal
from crib.cli.advice import EXPLAINED, advice_lines, starter_lines, why_lines
from crib.cli.data_folder import stored_setting
from crib.cli.flags import Parser, is_dealer, whole_number
from crib.cli.text import print_json, shows_symbols, terminal_width


def discard(parser: Parser) -> None:
    """Ranks the 15 ways to throw two of six cards to the crib."""
    parser.add_cards("six cards: 5H 5C 6D 7S JH QD, or 5-5-6-7-J-Q")
    _ask(advise_discard, _with_oracle_flags(parser).read())


def peg(parser: Parser) -> None:
    """Ranks the cards that you can lay now."""
    parser.add_cards("the four you kept, or all six")
    add_cards = partial(parser.add_argument, action="extend", metavar="CARDS")
    add_cards("--threw", nargs="+", help="the two you threw to the crib, if known")
    parser.add_starter()
    add_cards("--played", nargs="*", help="every card laid this deal, by both players, in order")
    arguments = _with_oracle_flags(parser).read()
    threw, played = arguments.threw and " ".join(arguments.threw), " ".join(arguments.played or ())
    _ask(partial(advise_play, threw=threw, starter=arguments.starter, played=played), arguments)


def _with_oracle_flags(parser: Parser) -> Parser:
    parser.add_seat()
    deals = parser.add_mutually_exclusive_group()
    help = f"deals to sample (default {SAMPLES:,} against medium and unknown, or else all)"
    deals.add_argument("--samples", type=whole_number, metavar="N", help=help)
    deals.add_argument("--exact", action="store_true", help="weigh every deal")
    parser.add_number("--seed", "repeat a sampled answer")
    help = f"how the opponent plays (default {OPPONENT}, or the setting)"
    parser.add_argument("--opponent", metavar="|".join(MODELS), help=help)
    parser.add_scores("rank by the chance of winning; a star marks the dealer")
    parser.add_argument(
        "--goal", default=GOAL, metavar="win|game-points|points", help="what to rank by"
    )
    parser.add_effort()
    parser.add_seconds("--seconds", "the most time to search")
    parser.add_switch("--why", "explain the figures")
    parser.add_target()
    parser.add_json()
    return parser


def _ask(oracle: Callable[..., Advice], arguments: Namespace) -> None:
    dealer, opponent = is_dealer(arguments), arguments.opponent
    if opponent is None:
        opponent = stored if (stored := stored_setting("opponent")) in MODELS else OPPONENT
    advice = oracle(
        " ".join(arguments.cards),
        dealer=dealer,
        samples=arguments.samples,
        exact=arguments.exact,
        seed=arguments.seed,
        opponent=opponent,
        scores=arguments.scores,
        target=arguments.to,
        goal=arguments.goal,
        explain=arguments.why,
        effort=arguments.effort,
        seconds=arguments.seconds,
    )
    if arguments.json:
        print_json(advice.as_dict())
        return
    width, is_throw = terminal_width(), advice.count is None
    most = EXPLAINED if arguments.why and is_throw else None
    print(*advice_lines(advice, dealer, width, shows_symbols(), most), sep="\n")
    if arguments.why:
        print("", *why_lines(advice, width), sep="\n")
    if arguments.why and is_throw and not is_last_deal(advice.needs):
        print("", *starter_lines(advice, width), sep="\n")
