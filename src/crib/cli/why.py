"""Explained advice as lines of plain text."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from crib import Advice, Card, Option
from crib._cards import RANKS, text_of
from crib._oracle.reasons import comparison, helpful, percent
from crib._oracle.results import Reply
from crib.cli.alike import alike_options, kept_with
from crib.cli.text import columns, glued, wrap

_KEEPS_COMPARED = 3
_HOLDINGS_NAMED = 6


def why_lines(
    advice: Advice,
    *,
    dealer: bool,
    width: int,
    needs: int | None = None,
    chosen: Sequence[Card] = (),
    dress: Callable[[str], str] = str,
) -> list[str]:
    """Sets the best option beside the cards `chosen`, or else beside the next best.

    The advice must be explained. `needs` is how far the seat is from the end of the game, and
    `dress` restyles the cards in a piece of text.
    """
    groups = alike_options(advice)
    best, *others = (
        next((one for one in group if {*one.cards} == {*chosen}), group[0]) for group in groups
    )
    others.sort(key=lambda option: {*option.cards} != {*chosen})
    if best.hand is None:
        table, notes = _lays([best, *others], width, dress), _holdings(advice)
    else:
        table, notes = (
            _keeps(advice, [best, *others], needs, width, dress),
            ["+ marks a starter that helps the hand."],
        )
    said = [best.reason or ""]
    if others:
        said.append(f"{others[0].reason} {_verdict(others[0], best, dealer)}")
    paragraphs = [*notes, "", *said]
    return [*table, *(line for text in paragraphs for line in wrap(dress(text), width))]


def _verdict(other: Option, best: Option, dealer: bool) -> str:
    verdict = comparison(other, best, dealer)
    if other.tied:
        return f"{verdict} The two are tied."
    if other.win is None or best.win is None:
        return verdict
    if best.win - other.win < 0.001:
        return f"{verdict} It earns fewer game points."
    return f"{verdict} It wins {other.win:.1%} of games, against {best.win:.1%}."


def _keeps(
    advice: Advice,
    options: list[Option],
    needs: int | None,
    width: int,
    dress: Callable[[str], str],
) -> list[str]:
    """As many keeps side by side as fit, with a row for each starter."""
    options = options[:_KEEPS_COMPARED]
    starters = [one for one in options[0].starters or () if one.chance]
    table = [["Keep", "Starter", *(f"{RANKS[s.rank]} {s.chance:5.1%}" for s in starters), "Mean"]]
    for option in options:
        helps = helpful(option.starters or ())
        cells = [
            f"{one.hand:.1f}{'+' if one in helps else ' '} {one.crib:5.1f}"
            for one in option.starters or ()
            if one.chance
        ]
        heading = dress(text_of(kept_with(advice, option)))
        table.append([heading, "Hand   Crib", *cells, f"{option.hand:.1f}  {option.crib:5.1f}"])
    chances = [dict(enumerate(one.at_least or ())).get(needs or -1, 0) for one in options]
    if any(chances):
        cells = [f"Has {needs}", *(f"{chance:.0%}{'':7}" for chance in chances)]
        table = [[*column, cell] for column, cell in zip(table, cells, strict=True)]
    while True:
        lines = columns(list(zip(*table, strict=True)), "<" + ">" * (len(table) - 1), gap=4)
        if len(table) == 2 or len(lines[0]) <= width:
            return lines
        table.pop()


def _lays(options: list[Option], width: int, dress: Callable[[str], str]) -> list[str]:
    rows = [["Lay", "For", "Against", "Net", "Likeliest reply", "Costliest reply"]]
    for one in options:
        replies = one.replies or ()
        costliest = sorted(replies, key=lambda reply: -reply.points)[:1]
        figures = f"{one.mine:.2f}", f"{one.theirs:.2f}", f"{one.mean:+z.2f}"
        named = _reply(replies[:1]), _reply([reply for reply in costliest if reply.points])
        rows.append([dress(text_of(one.cards)), *figures, *named])
    if not options[0].replies:
        return columns([row[:4] for row in rows], "<>>>")
    lines = columns(rows, "<>>><<")
    if max(map(len, lines)) <= width:
        return lines
    lines = columns([row[:4] for row in rows], "<>>>")
    for column in (4, 5):
        lines += ["", *columns([[row[0], row[column]] for row in rows], "<<")]
    return lines


def _reply(replies: Sequence[Reply]) -> str:
    for reply in replies:
        name = "go" if reply.rank is None else RANKS[reply.rank]
        return f"{name}{f' for {reply.points}' * bool(reply.points)} ({percent(reply.chance)})"
    return "none"


def _holdings(advice: Advice) -> list[str]:
    chances = dict(zip(RANKS, advice.holdings or (), strict=True))
    likeliest = sorted(filter(chances.get, chances), key=lambda rank: -chances[rank])
    if not likeliest:
        return ["They have no cards left."]
    named = [glued(f"{rank} ({percent(chances[rank])})") for rank in likeliest[:_HOLDINGS_NAMED]]
    said = f"They most likely hold: {', '.join(named)}."
    if ruled_out := [rank for rank in RANKS if not chances[rank]]:
        said += f" Ruled out: {' '.join(ruled_out)}."
    return [said]
