"""What `crib discard` and `crib peg` share: asking the oracle, and printing its answer."""

from argparse import Namespace
from collections.abc import Callable

from crib import Advice, CribError
from crib.cli.advice import advice_lines
from crib.cli.alike import alike_options
from crib.cli.flags import oracle_options
from crib.cli.text import glued, print_json, print_wrapped, shows_symbols, spaced, terminal_width

# Points that the advice may lose against a person before that is worth saying.
_TOLERATED = 0.1


def print_advice(ask: Callable[..., Advice], arguments: Namespace) -> None:
    """`ask` is an oracle that lacks only its options."""
    options = oracle_options(arguments)
    advice, dealer, width = ask(**options), options["dealer"], terminal_width()
    if arguments.json:
        print_json(advice.as_dict())
        return
    # Flushed, so that the table does not wait for hard's tables to load.
    lines = advice_lines(advice, dealer=dealer, width=width, symbols=shows_symbols())
    print(*lines, sep="\n", flush=True)
    if arguments.why:
        from crib.cli.why import why_lines

        print("", *why_lines(advice, dealer=dealer, width=width), sep="\n")
    if _is_in_doubt(advice) and (warning := _second_opinion(ask, advice, dealer)):
        print_wrapped("", warning)


def _is_in_doubt(advice: Advice) -> bool:
    """With scores the ranking is already the evaluator's, and the model hardly moves a throw."""
    is_lay, is_evaluated = advice.options[0].hand is None, advice.effort is not None
    return is_lay and not is_evaluated and len(alike_options(advice)) > 1


def _second_opinion(ask: Callable[..., Advice], advice: Advice, dealer: bool) -> str | None:
    try:
        options = ask(dealer=dealer, opponent="person").options
    except CribError:  # hard's tables are unusable, but the advice asked for stands
        return None
    starred, best = advice.options[0], options[0]
    gain = best.mean - next(one.mean for one in options if one.cards == starred.cards)
    if gain <= _TOLERATED:
        return None
    better, worse = (glued(spaced(one.cards)) for one in (best, starred))
    return (
        f"Against a person, {better} is better than {worse} by {gain:.2f} points. "
        f"For that advice, add {glued('--opponent person')}."
    )
