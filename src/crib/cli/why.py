"""Explained advice as lines of plain text."""

from collections.abc import Callable, Sequence

from crib import Advice, Card, Option
from crib._oracle.endgame_reasons import is_last_deal
from crib._oracle.reasons import comparison, helpful, percent
from crib._oracle.results import Against, Reply
from crib.cli.alike import alike_options, kept_with
from crib.cli.text import RANKS, columns, fine_percent, glued, spaced, wrap

_KEEPS_COMPARED = 3
_HOLDINGS_NAMED = 6


def why_lines(
    advice: Advice,
    *,
    dealer: bool,
    width: int,
    chosen: Sequence[Card] = (),
    dress: Callable[[str], str] = str,
) -> list[str]:
    """Sets the best option beside the cards `chosen`, or else beside the next best.

    The advice must be explained. `dress` restyles the cards in a piece of text.
    """
    groups = alike_options(advice)
    best, *others = (
        next((one for one in group if {*one.cards} == {*chosen}), group[0]) for group in groups
    )
    others.sort(key=lambda option: {*option.cards} != {*chosen})
    options = [best, *others]
    if best.against:
        parts = [_by_last_card(options, width, dress)]
    elif best.hand is None:
        parts = [_lays(options, advice, width, dress), wrap(_holdings(advice), width)]
    elif is_last_deal(advice.needs):
        parts = []  # the mean hand and crib may never be counted
    else:
        legend = wrap("+ marks a starter that helps the hand.", width)
        parts = [_keeps(advice, options, width, dress), legend]
    lines = [line for part in parts for line in part]
    said = [f"Best: {best.reason}"]
    if others:
        whose = "Your choice" if {*others[0].cards} == {*chosen} else "Next best"
        verdict = _verdict(others[0], best, advice, dealer)
        said.append(f"{whose}: {others[0].reason} {verdict}".rstrip())
    lines += [""] * bool(lines)
    return [*lines, *(line for one in said for line in wrap(dress(one), width))]


def _verdict(other: Option, best: Option, advice: Advice, dealer: bool) -> str:
    said = [] if is_last_deal(advice.needs) else [comparison(other, best, dealer)]
    if other.tied:
        said.append("The two are tied.")
    elif other.win is not None and best.win is not None and advice.goal != "points":
        worse, better = fine_percent(other.win), fine_percent(best.win)
        doing = f"{'Laying' if other.hand is None else 'Throwing'} {spaced(other.cards)}"
        if other.win < best.win and worse != better:
            said.append(f"{doing} wins {worse} of games, and {spaced(best.cards)} {better}.")
        elif best.win - other.win <= 0 or not best.against:
            said.append(f"{doing} earns fewer game points.")
    return " ".join(said)


def _by_last_card(options: list[Option], width: int, dress: Callable[[str], str]) -> list[str]:
    """A row for the ranks that their last card may be, where each lay fares alike."""
    groups: dict[tuple[str, ...], list[Against]] = {}
    for against in zip(*(option.against or () for option in options), strict=True):
        groups.setdefault(tuple(f"{one.win:.0%}" for one in against), []).append(against[0])
    rows = [["If they hold", "Chance", *(dress(spaced(one.cards)) + " wins" for one in options)]]
    for wins, alike in groups.items():
        ranks = " ".join(RANKS[one.rank] for one in alike)
        rows.append([ranks, percent(sum(one.chance for one in alike)), *wins])
    lines = columns(rows, "<" + ">" * (1 + len(options)))
    return lines if len(lines[0]) <= width else []  # the reasons name the same ranks


def _keeps(
    advice: Advice, options: list[Option], width: int, dress: Callable[[str], str]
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
        heading = dress(spaced(kept_with(advice, option)))
        table.append([heading, "Hand   Crib", *cells, f"{option.hand:.1f}  {option.crib:5.1f}"])
    needs = advice.needs[0] if advice.needs else -1
    chances = [dict(enumerate(one.at_least or ())).get(needs, 0) for one in options]
    if any(chances):
        cells = [f"Has {needs}", *(f"{chance:.0%}{'':7}" for chance in chances)]
        table = [[*column, cell] for column, cell in zip(table, cells, strict=True)]
    while True:
        lines = columns(list(zip(*table, strict=True)), "<" + ">" * (len(table) - 1), gap=4)
        if len(table) == 2 or len(lines[0]) <= width:
            return lines
        table.pop()


def _lays(
    options: list[Option], advice: Advice, width: int, dress: Callable[[str], str]
) -> list[str]:
    rows = [["Lay", "For", "Against", "Net", "Likeliest reply", "Costliest reply"]]
    for one in options:
        likeliest = one.replies or ()
        costliest = sorted(likeliest, key=lambda reply: -reply.points)[:1]
        figures = f"{one.mine:.2f}", f"{one.theirs:.2f}", f"{one.mean:+z.2f}"
        named = _reply(likeliest[:1]), _reply([reply for reply in costliest if reply.points])
        rows.append([dress(spaced(one.cards)), *figures, *named])
    # The means run on past the end of the game, so the last deal goes without them.
    means = [] if is_last_deal(advice.needs) else [1, 2, 3]
    replies = [4, 5] if any(one.replies for one in options) else []

    def table(picked: list[int]) -> list[str]:
        aligns = "<" + "".join("><"[column > 3] for column in picked)
        return columns([[row[column] for column in (0, *picked)] for row in rows], aligns)

    whole = table(means + replies) if means or replies else []
    if all(len(line) <= width for line in whole):
        return whole
    parts = [table(picked) for picked in (means, replies[:1], replies[1:]) if picked]
    return [line for part in parts for line in ("", *part)][1:]


def _reply(replies: Sequence[Reply]) -> str:
    for reply in replies:
        name = "go" if reply.rank is None else RANKS[reply.rank]
        return f"{name}{f' for {reply.points}' * bool(reply.points)} ({percent(reply.chance)})"
    return "none"


def _holdings(advice: Advice) -> str:
    chances = dict(zip(RANKS, advice.holdings or (), strict=True))
    likeliest = sorted(filter(chances.get, chances), key=lambda rank: -chances[rank])
    if not likeliest:
        return "They have no cards left."
    named = [glued(f"{rank} ({percent(chances[rank])})") for rank in likeliest[:_HOLDINGS_NAMED]]
    said = f"They most likely hold: {', '.join(named)}."
    if ruled_out := [rank for rank in RANKS if not chances[rank]]:
        said += f" Ruled out: {' '.join(ruled_out)}."
    return said
