"""The oracle's advice as lines of plain text, for the commands and for the game's panel."""

from collections.abc import Callable, Sequence
from itertools import product

from crib import Advice, Card, Option, Reply
from crib._oracle.query import CLASSIC
from crib._oracle.reasons import is_last_deal, percent, points_of, telling_skunk
from crib.cli.text import columns, fine_percent, glued, listed, spaced, wrap

Dress = Callable[[str], str]

_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_SHORTEST_BAR, _LONGEST_BAR = 5, 20
# A bar runs out this far below the best: in points, in the chance of winning, and in game points.
_WHOLE_BAR = {"points": 5, "win": 0.1, "game_points": 0.4}
EXPLAINED = 3  # throws, so that they and their reason fit one screen
_HOLDINGS_NAMED = 6


def advice_lines(
    advice: Advice, dealer: bool, width: int, symbols: bool, most: int | None, dress: Dress = str
) -> list[str]:
    """The table, best first, then what it means. `dress` restyles the cards in a piece of text."""
    notes = [_legend(advice, dealer), *advice.notes]
    return [
        *(line for said in _standing(advice) for line in wrap(said, width)),
        *_table(advice, alike_options(advice)[:most], width, symbols, dress),
        "",
        *(line for note in notes for line in wrap(dress(note), width)),
    ]


def why_lines(
    advice: Advice, width: int, dress: Dress = str, chosen: Sequence[Card] = ()
) -> list[str]:
    """For explained advice: the reason for the best option, or against the cards `chosen`."""
    groups = alike_options(advice)
    options = [next((one for one in g if {*one.cards} == {*chosen}), g[0]) for g in groups]
    best, *others = options
    own = next((one for one in others if {*one.cards} == {*chosen}), None)
    other = own or next((one for one in others if _ranks(one) != _ranks(best)), None)
    said = f"{_verdict(best, other, advice) if other else ''} {(own or best).reason}".lstrip()
    if best.against:
        table = _by_last_card(options, width, dress)
    elif advice.holdings:
        table = [*_lays(options, advice, width, dress), *wrap(_holdings(advice), width)]
    else:
        table = []
    return [*wrap(dress(said), width), *[""] * bool(table), *table]


def alike_options(advice: Advice) -> list[list[Option]]:
    """Those that differ only in suits that cannot matter, in groups, best first."""
    groups: dict[object, list[Option]] = {}
    for option in advice.options:
        groups.setdefault(_what_matters(advice, option), []).append(option)
    return list(groups.values())


def _what_matters(advice: Advice, option: Option) -> object:
    """The ranks, and for a throw the chances of a flush and of nobs, in the hand and the crib."""
    if option.hand is None:
        return _ranks(option)
    kept, (low, high) = _kept(advice, option), option.cards

    def beside(card: Card) -> frozenset[int]:
        return frozenset(one.rank for one in (*kept, low, high) if one.suit == card.suit)

    return (
        _ranks(option),
        len({card.suit for card in kept}) == 1,
        low.suit == high.suit and beside(low),
        tuple(sorted(len(beside(card)) for card in option.cards if _RANKS[card.rank] == "J")),
    )


def _ranks(option: Option) -> tuple[int, ...]:
    return tuple(card.rank for card in option.cards)


def _kept(advice: Advice, throw: Option) -> list[Card]:
    return sorted({card for other in advice.options for card in other.cards} - {*throw.cards})


def _table(
    advice: Advice, groups: list[list[Option]], width: int, symbols: bool, dress: Dress
) -> list[str]:
    rows = [_cells(advice, alike, symbols) for alike in groups]
    headings = list(rows[0])
    # Where the columns assume different opponents, a row above them says which.
    models = {"Win": "person", "Points": advice.opponent}
    above = [{name: f"vs {models[name]}" for name in models}] * _mixes_models(advice)

    def lay_out(gap: int) -> list[str]:
        aligns = "".join("<" if name in ("Throw", "Keep", "Lay") else ">" for name in headings)
        cells = [[dress(row[name]) for name in headings] for row in rows]
        labels = [[row.get(name, "") for name in headings] for row in above]
        return columns([headings, *labels, *cells], aligns, gap)

    # A narrow terminal loses the kept cards, the spacing, the bar, then the parts of the points.
    if "Keep" in headings and len(lay_out(2)[0]) + 2 + _SHORTEST_BAR > width:
        headings.remove("Keep")
    for part in ("Peg", "Crib", "Hand"):
        if part in headings and len(lay_out(1)[0]) > width:
            headings.remove(part)
    if len(lay_out(1)[0]) > width:
        above.clear()
    gap = 2 if len(lay_out(2)[0]) + 2 + _SHORTEST_BAR <= width else 1
    heading, *lines = lay_out(gap)
    top, lines = [*lines[: len(above)], heading], lines[len(above) :]
    room = min(width - len(heading) - gap, _LONGEST_BAR)
    if room < _SHORTEST_BAR:
        return [*top, *lines]
    bars = [("█" if symbols else "#") * _bar_length(advice, alike[0], room) for alike in groups]
    return [
        *top,
        *(line.ljust(len(heading) + gap) + bar for line, bar in zip(lines, bars, strict=True)),
    ]


def _cells(advice: Advice, alike: list[Option], symbols: bool) -> dict[str, str]:
    option = alike[0]
    cells = {"": "*" if option.tied else ""}
    if option.hand is None:
        cells["Lay"] = "/".join(spaced(one.cards) for one in alike)
    else:
        cells["Throw"] = spaced(option.cards) + f" x{len(alike)}" * (len(alike) > 1)
        cells["Keep"] = spaced(_kept(advice, option))
    if option.win is not None:
        cells["Win"] = fine_percent(option.win)
    if skunk := _skunk_column(advice):
        cells[skunk] = f"{getattr(option, skunk.lower()):.1%}"
    if advice.goal == "game_points":
        cells["Game"] = f"{option.game_points:+z.2f}"
    if option.hand is not None and advice.goal == "points":
        cells["Total"] = f"{points_of(option):z.2f}"
    cells["Points"] = f"{option.mean:z.2f}"
    if advice.method == "sampled":
        cells["Points"] += f" {'±' if symbols else '+-'}{option.margin:.2f}"
    for name, figure in (("Hand", option.hand), ("Crib", option.crib)):
        if figure is not None:
            cells[name] = f"{figure:.2f}"
    if option.hand is not None and option.pegging is not None:
        cells["Peg"] = f"{option.pegging:+z.2f}"
    if _is_mixed(advice):
        share = sum(one.share or 0 for one in alike)
        cells["Mix"] = f"{share:.0%}" if share else ""
    return cells


def _skunk_column(advice: Advice) -> str | None:
    """The kind of skunk that parts the best from another choice more than the win does."""
    if advice.needs is None or advice.goal == "points":
        return None
    best, gaps = advice.options[0], []
    for one, heading in product(advice.options, ("Skunk", "Skunked")):
        gap = abs(getattr(one, heading.lower()) - getattr(best, heading.lower()))
        if gap >= telling_skunk(best, one if advice.goal == "win" else best):
            gaps.append((gap, heading))
    return max(gaps)[1] if gaps else None


def _mixes_models(advice: Advice) -> bool:
    return advice.needs is not None and advice.opponent in CLASSIC


def _is_mixed(advice: Advice) -> bool:
    made = {_ranks(one) for one in advice.options if one.share}
    return advice.opponent == "hard" and len(made) > 1


def _bar_length(advice: Advice, option: Option, room: int) -> int:
    """The best has the whole room. The scale is fixed, so that a small gap looks small."""
    goal, best = advice.goal or "points", advice.options[0]
    if goal != "points":
        gap = getattr(best, goal) - getattr(option, goal)
    else:
        gap = points_of(best) - points_of(option) if advice.goal else best.mean - option.mean
    return max(1, round(room * (1 - gap / _WHOLE_BAR[goal])))


def _standing(advice: Advice) -> list[str]:
    """Echoes the question, so that a slip in typing it shows."""
    said = ["You need {}, and they need {}.".format(*advice.needs)] if advice.needs else []
    said += [f"The count is {advice.count}."] * bool(advice.count)
    return [" ".join(said)] if said else []


def _legend(advice: Advice, dealer: bool) -> str:
    """One line, at the usual width. The manual explains the columns."""
    points = "hand + crib" if dealer else "hand - crib"
    basis = [f"Points: {points if advice.count is None else 'net pegging'}"]
    if advice.count is None and advice.goal == "points":
        basis[0] = f"Total: Points + Peg. {basis[0]}"
    if not _mixes_models(advice):
        basis[0] += f", vs {advice.opponent}"
    if advice.method == "sampled":
        deals = "one deal" if advice.samples == 1 else f"{advice.samples:,} deals"
        basis += glued(deals), glued(f"seed {advice.seed}")
    else:
        basis.append("exact")
    if advice.needs and advice.effort != "normal":
        basis.append(f"{advice.effort} effort")
    if advice.exploitability:
        basis.append(f"solved to within {advice.exploitability:.2%}")
    return f"* best. {', '.join(basis)}."


def _verdict(best: Option, other: Option, advice: Advice) -> str:
    doing = "Throwing" if advice.count is None else "Laying"
    one, two = (glued(spaced(option.cards)) for option in (best, other))
    wins, instead = (fine_percent(option.win or 0) for option in (best, other))
    if other.tied:
        return f"{doing} {one} and {two} are tied."
    if advice.goal != "win" or wins == instead:
        return ""
    return f"{doing} {one} wins {wins} of games, and {two} {instead}."


def _by_last_card(options: list[Option], width: int, dress: Dress) -> list[str]:
    """Each lay's chance of winning, with a column for each rank that their last card may be."""
    cards = options[0].against or ()
    rows = [
        ["They hold", *(_RANKS[one.rank] for one in cards)],
        ["Chance", *(f"{one.chance:.0%}" for one in cards)],
    ]
    for option in options:
        wins = (f"{one.win:.0%}" for one in option.against or ())
        rows.append([f"{dress(spaced(option.cards))} wins", *wins])
    return _across(rows, width)


def starter_lines(advice: Advice, width: int) -> list[str]:
    """The hand and the crib of the best keeps, with a column for each starter that can come."""
    options = [group[0] for group in alike_options(advice)[:EXPLAINED]]
    starters = [[one for one in option.starters or () if one.chance] for option in options]
    rows = [["Starter", *(_RANKS[one.rank] for one in starters[0])]]
    for option, own in zip(options, starters, strict=True):
        rows.append([spaced(_kept(advice, option)), *(f"{one.hand:.1f}" for one in own)])
        rows.append(["  and crib", *(f"{one.crib:.1f}" for one in own)])
    lines = _across(rows, width)
    needs = advice.needs[0] if advice.needs else -1
    chances = [dict(enumerate(one.at_least or ())).get(needs, 0) for one in options]
    if any(chances):
        often = listed(map(percent, chances), "and")
        lines += wrap(f"These hands have the {needs} that you need {often} of the time.", width)
    return lines


def _across(rows: list[list[str]], width: int) -> list[str]:
    """Labelled rows of short figures, in as many parts as the width needs."""
    lines, most = [], (width - max(len(row[0]) for row in rows)) // len(" 100%")
    for first in range(1, len(rows[0]), most):
        part = [[row[0], *row[first : first + most]] for row in rows]
        lines += columns(part, "<" + ">" * (len(part[0]) - 1), gap=1)
    return lines


def _lays(options: list[Option], advice: Advice, width: int, dress: Dress) -> list[str]:
    rows = [["Lay", "For", "Against", "Likeliest reply", "Costliest reply", "Your best answer"]]
    for one in options:
        replies = one.replies or ()
        costliest = max(replies, key=lambda reply: reply.points, default=None)
        answered = max(replies, key=lambda reply: reply.answer * reply.chance, default=None)
        named = (
            _reply(replies[0]) if replies else "",
            _reply(costliest) if costliest and costliest.points else "none",
            f"{answered.answer} on their {_move(answered)}"
            if answered and answered.answer
            else "none",
        )
        rows.append([dress(spaced(one.cards)), f"{one.mine:.2f}", f"{one.theirs:.2f}", *named])
    # The game may end before the play does, so the last deal goes without the means.
    picked = (
        [0] + [1, 2] * (not is_last_deal(advice.needs)) + [3, 4, 5] * any(advice.holdings or ())
    )
    while True:
        aligns = "".join(">" if column in (1, 2) else "<" for column in picked)
        lines = columns([[row[column] for column in picked] for row in rows], aligns)
        if max(map(len, lines)) <= width:
            return lines if len(picked) > 1 else []
        picked.pop()


def _reply(reply: Reply) -> str:
    return f"{_move(reply)}{f' for {reply.points}' * bool(reply.points)} ({percent(reply.chance)})"


def _move(reply: Reply) -> str:
    return "go" if reply.rank is None else _RANKS[reply.rank]


def _holdings(advice: Advice) -> str:
    chances = dict(zip(_RANKS, advice.holdings or (), strict=True))
    likeliest = sorted(filter(chances.get, chances), key=lambda rank: -chances[rank])
    if not likeliest:
        return "They have no cards left."
    named = [glued(f"{rank} ({percent(chances[rank])})") for rank in likeliest[:_HOLDINGS_NAMED]]
    said = f"They most likely hold: {', '.join(named)}."
    if ruled_out := [rank for rank in _RANKS if not chances[rank]]:
        said += f" Ruled out: {' '.join(ruled_out)}."
    return said
