"""A review as plain text."""

import os
import shutil
import sys
from collections.abc import Iterator

from crib import DealReview, Decision, Review
from crib.cli import ME, THEM
from crib.cli.review import wording
from crib.cli.review.chart import chart_lines
from crib.cli.text import columns, terminal_width, wrap

_WHO, _WHOSE = ("You", "They"), ("Your", "Their")


def print_review(
    review: Review, *, symbols: bool, every_deal: bool = False, pages: bool = True
) -> None:
    """The chart and the account come first, and fit a screen. What follows may need a pager."""
    lines = _say(f"{wording.headline(review, review.names)}.") + _comments(review.comments)
    lines += ["", "Your chance of winning", *chart_lines(review, terminal_width(), symbols), ""]
    lines += [*columns(wording.account_rows(review, _WHOSE), "<>"), ""]
    for paragraph in (wording.verdict(review, "you", _WHOSE), *review.notes):
        lines += _say(paragraph)
    lines += _mistakes(review)
    for deal in review.deals if every_deal else ():
        lines += ["", *_deal(deal)]
    if pages and _overflows(lines):
        from pydoc import pager

        # Leaves the text on the screen, and says how to go on.
        os.environ.setdefault("LESS", "-FX -PsSpace for more, q to stop")
        pager("\n".join([*lines, ""]))
    else:
        print(*lines, sep="\n")


def _overflows(lines: list[str]) -> bool:
    """Whether a person at a terminal would see the top scroll away."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    width, height = shutil.get_terminal_size()
    return sum(max(1, -(-len(line) // width)) for line in lines) >= height


def _mistakes(review: Review) -> Iterator[str]:
    costliest, miscounts = wording.own_mistakes(review)
    yield ""
    for seat in (ME, THEM):
        if tally := wording.tally(review, seat):
            yield from _say(f"{_WHOSE[seat]} errors: {tally}.", hang=2)
    yield ""
    has_play = any(deal.played for deal in review.deals)
    faultless = f"You made no errors in throws{' or pegging' * has_play}."
    yield from _say("Your costliest errors" if costliest else faultless)
    for mistake in costliest:
        yield from _mistake(mistake, review.deals[mistake.deal - 1])
    yield from ["", "Errors in counting"] if miscounts else ()
    for one in miscounts:
        deal = review.deals[one.deal - 1]
        made = f"you {wording.choice(one, deal)}. {wording.situation(one, deal)}"
        yield from _say(f"  Deal {one.deal}: {made} {one.reason} {wording.price(one)}", hang=2)


def _mistake(mistake: Decision, deal: DealReview) -> Iterator[str]:
    yield ""
    yield from _say(f"{wording.place(mistake)}: you {wording.choice(mistake, deal)}.", hang=2)
    yield from _say(f"  {wording.situation(mistake, deal)}")
    yield from _say(f"  {wording.price(mistake)} {mistake.reason}")
    yield f"  {mistake.command}"  # on one line, to be copied


def _deal(deal: DealReview) -> Iterator[str]:
    yield f"Deal {deal.number}: {_WHOSE[deal.dealer].lower()} crib, {wording.starter_of(deal)}"
    yield from _comments(deal.comments)
    facts = [f"{_WHO[seat]} {wording.hand(deal, seat)}." for seat in (ME, THEM)]
    facts += [f"Play: {wording.cards(deal.played, deal)}."] * bool(deal.played)
    for one in deal.decisions:
        why = (
            f" {wording.situation(one, deal)} {wording.price(one)} {one.reason}"
            if one.mistake
            else ""
        )
        made = f"{_WHO[one.seat]} {wording.choice(one, deal)}"
        facts.append(f"{'!' if one.mistake else '-'} {made}.{why}")
    facts.append("Score {}-{}. ".format(*deal.scores) + wording.swing(deal))
    for fact in facts:
        yield from _say(f"  {fact}", hang=2)


def _comments(comments: tuple[str, ...]) -> list[str]:
    return [line for comment in comments for line in _say(f"  # {comment}", hang=2)]


def _say(paragraph: str, hang: int = 0) -> list[str]:
    return wrap(paragraph, terminal_width(), hang)
