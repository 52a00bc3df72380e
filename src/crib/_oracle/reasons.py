"""Plain sentences, drawn from the oracle's figures alone."""

from collections.abc import Iterable, Mapping, Sequence

from crib._cards import RANKS, Card
from crib._oracle.results import Option, Reply, Starter

Calls = Sequence[tuple[str, int, int]]

# Less than this rounds to no points at all.
NOTICEABLE = 0.05
_RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
_TEN_CARDS = frozenset(range(9, 13))
_OF_A_KIND = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}
# A fifteen or a pair, give or take the chance of nobs or a flush.
_HELP = 1.5
_THREATS_NAMED = 2


def points_of(option: Option) -> float:
    return option.mean + (option.pegging or 0)


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 < chance < 0.999999 else f"{chance:.0%}"


def spelt(cards: Iterable[Card]) -> str:
    return "-".join(RANKS[card.rank] for card in cards)


def helpful(starters: Sequence[Starter]) -> list[Starter]:
    """Those that add a fifteen, a pair or more to what the hand scores with the worst."""
    possible = [one for one in starters if one.chance]
    least = min(one.hand for one in possible)
    return [one for one in possible if one.hand >= least + _HELP]


def throw_reason(
    kept: Sequence[Card],
    sure: int,
    starters: Sequence[Starter],
    at_least: Sequence[float],
    needs: int,
) -> str:
    keeping = f"Keeping {spelt(kept)}"
    said = f"{keeping} is sure of {sure}" if sure else f"{keeping} may score nothing"
    if helps := helpful(starters):
        most = round(max(one.hand for one in helps))
        best = any_of(one.rank for one in helps if round(one.hand) == most)
        share = percent(sum(one.chance for one in helps))
        said += f", and {share} of starters help it, best of all {best} for about {most}"
    if needs < len(at_least) and at_least[needs]:
        said += f". The hand alone has the {needs} needed {percent(at_least[needs])} of the time"
    return f"{said}."


def lay_reason(
    card: Card,
    count: int,
    own: Calls,
    replies: Sequence[Reply],
    calls: Mapping[int, Calls],
    needs: tuple[int, int],
) -> str:
    """`own` are the card's calls, and `calls` those of each rank in reply."""
    laying = f"{'Laying' if count else 'Leading'} the {_RANK_NAMES[card.rank]}"
    pegged = sum(points for _, points, _ in own)
    said = [f"makes {_made(own)} for {pegged}"] if own else []
    if pegged >= needs[0]:
        return f"{laying} {said[0]}, which wins the game."
    if threats := _threats(replies, calls, needs[1]):
        said.append(f"lets {threats}")
    elif go := sum(reply.chance for reply in replies if reply.rank is None):
        said.append(f"gets a go {percent(go)} of the time, with no reply that pegs")
    elif replies:
        said.append("leaves them no reply that pegs")
    joined = (", but " if threats else ", and ").join(said) or "pegs nothing at once"
    return f"{laying} {joined}."


def comparison(other: Option, best: Option, dealer: bool) -> str:
    """A sentence on how `other` falls short of `best`, which it does not name."""
    if other.hand is None:
        own, given = (other.mine or 0) - (best.mine or 0), (other.theirs or 0) - (best.theirs or 0)
        joint = "but" if own * given > 0 and min(abs(own), abs(given)) >= NOTICEABLE else "and"
        return (
            f"On average the {_RANK_NAMES[other.cards[0].rank]} pegs {_more(own)} {joint} "
            f"gives away {_more(given)}."
        )
    hand = (best.hand or 0) - other.hand
    lost = {
        "in the hand": hand,
        "in the crib" if dealer else "in the crib given away": best.mean - other.mean - hand,
        "in pegging": (best.pegging or 0) - (other.pegging or 0),
    }
    parts = {"loses": _parts(lost, 1), "gains": _parts(lost, -1)}
    said = ", and ".join(f"{verb} {part}" for verb, part in parts.items() if part)
    return f"On average, throwing {spelt(other.cards)} {said or 'scores as much'}."


def _more(points: float) -> str:
    if abs(points) < NOTICEABLE:
        return "as much"
    return f"{abs(points):.1f} {'more' if points > 0 else 'less'}"


def _parts(lost: dict[str, float], sign: int) -> str:
    """The losses, or with a sign of -1 the gains, largest first."""
    sized = sorted(((sign * points, place) for place, points in lost.items()), reverse=True)
    return ", ".join(f"{points:.1f} {place}" for points, place in sized if points >= NOTICEABLE)


def _threats(replies: Sequence[Reply], calls: Mapping[int, Calls], they_need: int) -> str:
    """The replies that peg most on average."""
    threats: dict[str, list[tuple[int, float, int]]] = {}
    for one in replies:
        if one.rank is not None and one.points:
            made = _made(calls[one.rank]) + " for the game" * (one.points >= they_need)
            threats.setdefault(made, []).append((one.rank, one.chance, one.points))
    worst = sorted(threats, key=lambda made: -sum(p * points for _, p, points in threats[made]))
    said: list[str] = []
    for made in worst[:_THREATS_NAMED]:
        ranks, chances, _ = zip(*threats[made], strict=True)
        often = percent(sum(chances)) + " of the time" * (not said)
        said.append(f"{any_of(ranks)} make {made} ({often})")
    return ", or ".join(said)


def _made(calls: Calls) -> str:
    def name(kind: str, points: int) -> str:
        if kind == "run":
            return f"a run of {points}"
        return _OF_A_KIND[points] if kind == "pair" else kind

    return " and ".join(name(kind, points) for kind, points, _ in calls)


def any_of(ranks: Iterable[int]) -> str:
    """Such as `a 4, a 6 or any ten-card`."""
    given = {*ranks}
    has_tens = given >= _TEN_CARDS
    names = [_RANK_NAMES[rank] for rank in sorted(given - _TEN_CARDS if has_tens else given)]
    *others, last = [
        *(f"{'an' if name in ('ace', '8') else 'a'} {name}" for name in names),
        *["any ten-card"] * has_tens,
    ]
    return f"{', '.join(others)} or {last}" if others else last
