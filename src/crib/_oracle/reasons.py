"""Reasons. Each sets one choice beside another, and names the largest thing that parts them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from crib import _core
from crib._cards import PACK, RANKS, Card, ranks_of, text_of
from crib._game.view import View
from crib._oracle.chances import par
from crib._oracle.results import Option, Reply

Calls = Sequence[tuple[str, int, int]]

# A seat that needs no more than this often goes out before the crib is counted.
ENDGAME_POINTS = 15
# One card in reply to the lead, and the dealer's sure point for a go, give about this much.
_USUAL_PEGGING = 4
# Smaller gaps, in points and in chances, are not worth saying.
_NOTICEABLE, _NOTICEABLE_CHANCE, _NOTICEABLE_SKUNK = 0.05, 0.005, 0.002
_OFFENCE, _DEFENCE = "scoring", "holding them back"
_RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
_TEN_CARDS = frozenset(range(9, 13))
_OF_A_KIND = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}


class Idea(NamedTuple):
    """One thing about a choice, whose `worth` to its maker is in points or is a chance."""

    worth: float
    words: str  # with a place for the figure
    figure: str
    detail: str = ""
    aim: str = "the board"  # what matters, if this is worth giving up net points for


def reasons_for(options: Sequence[Option], view: View, by_chance: bool) -> list[str]:
    """For options that are best first and have their parts.

    The best is set beside the next of other ranks, and each of the others beside the best.
    """
    best = options[0]
    rival = next((one for one in options if ranks_of(one.cards) != ranks_of(best.cards)), None)
    if rival is None:
        calls = calls_after(view, best.cards[0].rank)
        scoring = f" It makes {_made(calls)} for {points_in(calls)}." if calls else ""
        return [f"The {_RANK_NAMES[best.cards[0].rank]} is your only lay.{scoring}"] * len(options)

    def reason(option: Option) -> str:
        if by_chance and _wins_at_once(option, view):
            made = _made(calls_after(view, option.cards[0].rank) or ())
            return f"{_named(option, view).capitalize()} makes {made}, which wins the game."
        if by_chance and _wins_at_once(best, view):
            return f"{reason(best)} {_named(option, view).capitalize()} does not."
        is_best = option is best or (
            bool(view.legal) and option.cards[0].rank == best.cards[0].rank
        )
        board, pairs = _parting(best, rival if is_best else option, view, by_chance)
        # A keep has its suits only where another keep has the same ranks.
        has_suits = sum(ranks_of(one.cards) == ranks_of(option.cards) for one in options) > 1
        name, other = (_named(one, view, has_suits) for one in (option, rival if is_best else best))
        return _worded(name, other, board, pairs if is_best else [(b, a) for a, b in pairs])

    return [*map(reason, options)]


def hint_against(option: Option, best: Option, view: View) -> str:
    """The reason against an option, with nothing in it that tells which is the best."""
    if _wins_at_once(best, view):
        return f"The best card wins the game at once, and {_named(option, view)} does not."
    board, pairs = _parting(best, option, view, by_chance=True)
    hidden = [(own, other._replace(detail="")) for other, own in pairs]
    name = "the best card" if view.legal else "the best keep"
    return _worded(_named(option, view), name, board, hidden)


def is_last_deal(needs: tuple[int, int] | None) -> bool:
    return needs is not None and min(needs) <= ENDGAME_POINTS


def telling_skunk(better: Option, worse: Option) -> float:
    """The least gap in a skunk's chance that parts two choices more than their wins do."""
    wins = (better.win or 0) - (worse.win or 0)
    return max(_NOTICEABLE_SKUNK, _core.GAME_POINTS_PER_WIN * wins)


def points_of(option: Option) -> float:
    return option.mean + (option.pegging or 0)


def calls_after(view: View, *ranks: int) -> Calls | None:
    """What the last of these would peg if they were laid next, or None if one does not fit."""
    return _core.calls_after(bytes([*ranks_of(view.pile), *ranks]))


def best_answer(view: View, card: Card, reply: int | None) -> tuple[int, int]:
    """The most that one of my other cards pegs after that reply, or after a go, and its rank."""
    laid = [card.rank] if reply is None else [card.rank, reply]
    left = [one.rank for one in view.hand if one != card]
    return max(((points_in(calls_after(view, *laid, rank)), rank) for rank in left), default=(0, 0))


def points_in(calls: Calls | None) -> int:
    return sum(points for _, points, _ in calls or ())


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 < chance < 0.999999 else f"{chance:.0%}"


def _wins_at_once(option: Option, view: View) -> bool:
    return bool(view.legal) and points_in(calls_after(view, option.cards[0].rank)) >= view.needs[0]


def _parting(
    better: Option, worse: Option, view: View, by_chance: bool
) -> tuple[str, list[tuple[Idea, Idea]]]:
    """Any sentence on the board, and the one or two ideas that most favour the better choice."""

    def favouring(
        ideas_of: Callable[[Option, View], list[Idea]], least: float = _NOTICEABLE
    ) -> list[tuple[Idea, Idea]]:
        pairs = zip(ideas_of(better, view), ideas_of(worse, view), strict=True)
        gains = {(a, b): a.worth - b.worth for a, b in pairs if a.figure != b.figure}
        least = max(least, max(gains.values(), default=0) / 2)
        largest = sorted(gains, key=gains.__getitem__, reverse=True)
        return [pair for pair in largest[:2] if gains[pair] >= least]

    in_points = favouring(_lay_points if view.legal else _throw_points) or favouring(_all_points, 0)
    if not by_chance:
        return "", in_points
    for_position = favouring(_pegging if view.legal else _throw_points)[:1]
    if skunks := favouring(_skunks, telling_skunk(better, worse)):
        return "", skunks[:1] + for_position
    lead = points_of(better) - points_of(worse)
    if is_last_deal(view.needs):
        ideas = favouring(_lay_endings if view.legal else _throw_endings, _NOTICEABLE_CHANCE)[:1]
        if min(view.needs) > _USUAL_PEGGING and lead >= _NOTICEABLE:  # the hands will be counted
            ideas = ideas or in_points
        is_settled_early = not (ideas or view.legal) and min(view.needs) <= _USUAL_PEGGING
        board = _needs(view) + " The play decides, before the hands count." * is_settled_early
        return board, ideas or favouring(_pegging)[:1] or favouring(_wins, 0)
    if worse.tied or lead > -_NOTICEABLE or not for_position:
        return "", in_points or favouring(_wins, 0)
    return _board(view, for_position[0][0].aim), for_position


def _worded(name: str, other_name: str, board: str, pairs: list[tuple[Idea, Idea]]) -> str:
    """Each idea has the detail of the choice that has more of the thing."""
    said: list[str] = []
    for own, other in pairs:
        is_own = abs(own.worth) >= abs(other.worth)
        detail = (own if is_own else other).detail
        aside = f" ({detail})" if detail else ""
        subject, beside = ("it also", "") if said else (name, f" for {other_name}")
        claim = f"{subject} {own.words.format(own.figure)}{aside * is_own}"
        said.append(f"{claim}, against {other.figure}{beside}{aside * (not is_own)}.")
    said = [board, *said] if said else [f"nothing of note parts {name} from {other_name}."]
    return " ".join(one[0].upper() + one[1:] for one in said if one)


def _named(option: Option, view: View, has_suits: bool = False) -> str:
    if view.legal:
        return f"the {_RANK_NAMES[option.cards[0].rank]}"
    return f"keeping {(text_of if has_suits else _spelt)(_left(option, view))}"


def _needs(view: View) -> str:
    first = "they" if view.dealer else "you"
    return "You need {} and they need {}, and {} count first.".format(*view.needs, first)


def _board(view: View, aim: str) -> str:
    mine, theirs = view.scores
    pars = par(theirs, view.target, view.dealer), par(mine, view.target, not view.dealer)
    if pars[0] is None or pars[1] is None:
        return _needs(view)
    leads = mine - pars[0], theirs - pars[1]
    said = [f"{abs(n)} {'past' if n > 0 else 'short of'} par" if n else "at par" for n in leads]
    return "You are {} and they are {}, so {} matters more than net points.".format(*said, aim)


def _lay_points(option: Option, view: View) -> list[Idea]:
    """The parts of a lay's net pegging."""
    (card,), left, replies = option.cards, _left(option, view), option.replies or ()
    calls = calls_after(view, card.rank) or ()
    stuck = sum(
        reply.chance
        for reply in replies
        if reply.rank is not None
        and view.count + card.value + PACK[4 * reply.rank].value != 31
        and all(calls_after(view, card.rank, reply.rank, one.rank) is None for one in left)
    )
    go = sum(reply.chance for reply in replies if reply.rank is None)
    ideas = [
        Idea(points_in(calls), "scores {} now", str(points_in(calls) or "nothing"), _made(calls)),
        _gift(option, view),
        _answer(option, view),
        Idea(go, "gets a go {} of the time", percent(go)),
        Idea(-stuck, "makes you say go {} of the time", percent(stuck)),
    ]
    later = option.mean - sum(idea.worth for idea in ideas)
    words = f"leaves you {_spelt(left)}, worth {{}} in the later pegging"
    # The rest is many small things, so it counts for half beside one that can be named.
    return [*ideas, Idea(later / 2, words, f"{later:+z.1f}")]


def _gift(option: Option, view: View) -> Idea:
    """What their next card pegs, and the kind of reply that pegs most of that."""
    kinds: dict[str, list[tuple[int, float, int]]] = {}
    for reply in option.replies or ():
        if reply.rank is not None and reply.points:
            made = _made(calls_after(view, option.cards[0].rank, reply.rank) or ())
            kinds.setdefault(made, []).append((reply.rank, reply.chance, reply.points))
    means = {made: sum(chance * points for _, chance, points in kinds[made]) for made in kinds}
    given, detail = sum(means.values()), ""
    if means:
        ranks, chances, _ = zip(*kinds[worst := max(means, key=means.__getitem__)], strict=True)
        detail = f"{_any_of(ranks)} makes {worst}, {percent(sum(chances))} of the time"
    return Idea(-given, "gives away {} points to their next card", f"{given:.1f}", detail)


def _answer(option: Option, view: View) -> Idea:
    """What my next card pegs, and the reply that it answers best."""

    def worth(reply: Reply) -> float:
        return reply.chance * reply.answer

    (card,), replies, detail = option.cards, option.replies or (), ""
    if total := sum(map(worth, replies)):
        reply = max(replies, key=worth)
        points, rank = best_answer(view, card, reply.rank)
        if reply.rank == card.rank == rank:
            detail = f"{'laid' if view.count else 'led'} from a pair: "
            detail += f"if they pair it, you have the third for {points}"
        else:
            detail = (
                "if they say go" if reply.rank is None else f"if they lay {_any_of([reply.rank])}"
            )
            laid = [card.rank, rank] if reply.rank is None else [card.rank, reply.rank, rank]
            detail += f", your {_RANK_NAMES[rank]} makes {_made(calls_after(view, *laid) or ())}"
    return Idea(total, "sets up {} points for your next card", f"{total:.1f}", detail)


def _throw_points(option: Option, view: View) -> list[Idea]:
    hand, crib, thrown = option.hand or 0, option.crib or 0, f"throwing {_spelt(option.cards)}"
    sure = (option.at_least or ()).count(1) - 1
    is_flush = len({card.suit for card in _left(option, view)}) == 1
    detail = "a flush, " * is_flush + f"sure of {sure}" * bool(sure)
    in_hand = Idea(hand, "makes a hand of {} on average", f"{hand:.1f}", detail)
    if view.dealer:
        in_crib = Idea(crib, "leaves your crib {} on average", f"{crib:.1f}", thrown)
        return [in_hand, in_crib, *_pegging(option, view)]
    in_crib = Idea(-crib, "gives their crib {} on average", f"{crib:.1f}", thrown, _DEFENCE)
    return [in_hand._replace(aim=_OFFENCE), in_crib, *_pegging(option, view)]


def _pegging(option: Option, view: View) -> list[Idea]:
    if not view.legal:
        net = option.pegging or 0
        return [Idea(net, "is worth {} in the pegging", f"{net:+z.1f}")]
    mine, theirs = option.mine or 0, option.theirs or 0
    answer, gift = _answer(option, view).detail, _gift(option, view).detail
    return [
        Idea(mine, "pegs you {} in the whole play", f"{mine:.1f}", answer, _OFFENCE),
        Idea(-theirs, "lets them peg {} in the whole play", f"{theirs:.1f}", gift, _DEFENCE),
    ]


def _all_points(option: Option, view: View) -> list[Idea]:
    return [Idea(points_of(option), "comes to {} points in all", f"{points_of(option):z.2f}")]


def _pegs_out(option: Option, mine_how: str = "", theirs_how: str = "") -> list[Idea]:
    mine, theirs = option.pegs_out or (0, 0)
    return [
        Idea(mine, "pegs you out {} of the time", percent(mine), mine_how),
        Idea(-theirs, "lets them peg out {} of the time", percent(theirs), theirs_how),
    ]


def _lay_endings(option: Option, view: View) -> list[Idea]:
    beaten = [one for one in option.against or () if one.win < 0.5]
    often = sum(one.chance for one in beaten)
    cards = f"if it is {_any_of(one.rank for one in beaten)}" if beaten else ""
    return [
        Idea(-often, "is beaten by their last card {} of the time", percent(often), cards),
        *_pegs_out(option, _answer(option, view).detail, _gift(option, view).detail),
    ]


def _throw_endings(option: Option, view: View) -> list[Idea]:
    needs, ideas = view.needs[0], _pegs_out(option)
    if view.dealer and needs <= _USUAL_PEGGING:
        kept = ranks_of(_left(option, view))
        leads = [n for n in range(13) if any(_core.calls_after(bytes([n, own])) for own in kept)]
        unseen = [card.rank in leads for card in PACK if card not in view.hand]
        share = sum(unseen) / len(unseen)
        ideas.append(Idea(share, "can score on {} of leads", percent(share), _any_of(leads)))
    elif not view.dealer or view.needs[1] > _USUAL_PEGGING:  # or pone is out before it counts
        for points, chance in enumerate(option.at_least or ()):
            if needs - _USUAL_PEGGING < points <= needs:
                short = f"all but {needs - points} of " * (points < needs)
                words = f"has {short}the {needs} that you need in the hand {{}} of the time"
                ideas.append(Idea(chance, words, percent(chance)))
    return ideas


def _skunks(option: Option, view: View) -> list[Idea]:
    skunk, skunked = option.skunk or 0, option.skunked or 0
    return [
        Idea(skunk, "gives a skunk {} of the time", f"{skunk:.1%}"),
        Idea(-skunked, "gets you skunked {} of the time", f"{skunked:.1%}"),
    ]


def _wins(option: Option, view: View) -> list[Idea]:
    win = option.win or 0
    return [Idea(win, "wins {} of games", f"{win:.1%}" if 0.005 < win < 0.995 else percent(win))]


def _left(option: Option, view: View) -> list[Card]:
    return [card for card in view.hand if card not in option.cards]


def _spelt(cards: Iterable[Card]) -> str:
    return "-".join(RANKS[card.rank].replace("T", "10") for card in cards)


def _made(calls: Calls) -> str:
    def name(kind: str, points: int) -> str:
        if kind == "run":
            return f"a run of {points}"
        return _OF_A_KIND[points] if kind == "pair" else kind

    return " and ".join(name(kind, points) for kind, points, _ in calls)


def _any_of(ranks: Iterable[int]) -> str:
    """Such as `a 4, a 6 or any ten-card`."""
    given = {*ranks}
    has_tens = given >= _TEN_CARDS
    names = [_RANK_NAMES[rank] for rank in sorted(given - _TEN_CARDS if has_tens else given)]
    *others, last = [
        *(f"{'an' if name in ('ace', '8') else 'a'} {name}" for name in names),
        *["any ten-card"] * has_tens,
    ]
    return f"{', '.join(others)} or {last}" if others else last
