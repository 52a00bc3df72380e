"""What the terminal and the web page both say."""

from __future__ import annotations

from collections.abc import Sequence

from crib import Card, Review
from crib._cards import text_of
from crib._records.record import ME
from crib._review.deals import balanced
from crib._review.reasons import GRADES
from crib._review.results import Account, DealReview, Decision

_COSTLIEST = 5

_VERBS = {"discard": "threw", "play": "laid", "claim": "claimed", "muggins": "called"}
_KINDS = {"throws": ("discard",), "pegging": ("play",), "counting": ("claim", "muggins")}


def headline(review: Review, names: Sequence[str]) -> str:
    outcome = " beat " if review.account.end else " lost to "
    return "{}, {}-{}".format(outcome.join(names), *review.scores)


def account_rows(review: Review, whose: Sequence[str]) -> list[tuple[str, str]]:
    """Labels and figures that add up as shown. `whose` has a possessive for each seat."""
    account = _as_shown(review.account)
    is_judged = account.their_errors or any(deal.judged for deal in review.deals)
    return [
        ("Chance at the start", f"{account.start:.1%}"),
        ("Luck of the deals", f"{account.deals:+.1%}"),
        ("Luck of the starters", f"{account.starters:+.1%}"),
        ("Luck of the hidden cards", f"{account.hidden:+.1%}"),
        (f"{whose[0]} errors", f"{account.my_errors:+.1%}"),
        (f"{whose[1]} errors", f"{account.their_errors:+.1%}" if is_judged else "not judged"),
        ("Result: a win" if account.end else "Result: a loss", f"{account.end:.1%}"),
    ]


def verdict(review: Review) -> str:
    account = _as_shown(review.account)
    skill = account.my_errors + account.their_errors
    return f"In all, luck was worth {account.luck:+z.1%} and play {skill:+z.1%}."


def tally(review: Review, seat: int) -> str:
    """Such as `2 slips; throws 2 of 9 (cost 1.1%), pegging 0 of 17`, if anything was judged."""
    made = [one for deal in review.deals for one in deal.decisions if one.seat == seat]
    parts = []
    for name, kinds in _KINDS.items():
        if decisions := [one for one in made if one.kind in kinds]:
            costs = [one.cost for one in decisions if one.mistake]
            cost = f" (cost {sum(costs):.1%})" * bool(costs)
            parts.append(f"{name} {len(costs)} of {len(decisions)}{cost}")
    return "; ".join(filter(None, [_grades(review, seat), ", ".join(parts)]))


def _grades(review: Review, seat: int) -> str:
    """Such as `1 blunder, 3 slips`."""
    made = [one.grade for one in review.mistakes if one.seat == seat]
    counts = {grade: made.count(grade) for grade in GRADES if grade in made}
    return ", ".join(f"{n} {grade}{'s' * (n > 1)}" for grade, n in counts.items())


def own_mistakes(review: Review) -> tuple[list[Decision], list[Decision]]:
    """The player's costliest throws and lays, and every error in counting."""
    own = [one for one in review.mistakes if one.seat == ME]
    slips = [one for one in own if one.kind in _KINDS["counting"]]
    return [one for one in own if one not in slips][:_COSTLIEST], slips


def place(decision: Decision) -> str:
    return "Deal {}, at {}-{}".format(decision.deal, *decision.scores)


def choice(decision: Decision) -> str:
    made = f"{_VERBS[decision.kind]} {_move(decision.chosen)}"
    if decision.chosen == decision.best:
        return made
    best = _move(decision.best)
    if isinstance(decision.best, int):
        return f"{made}; {best} was right"
    return f"{made}; best was {best}" if decision.mistake else f"{made}, as good as {best}"


def price(decision: Decision) -> str:
    cost = f"{decision.cost:.1%}" if decision.cost >= 0.001 else "under 0.1%"
    if decision.points < 0.05:
        return f"A {decision.grade}: it cost {cost}, but no points."
    return f"A {decision.grade}: it cost {cost} and {decision.points:.1f} points."


def hand(deal: DealReview, seat: int) -> str:
    """With a question mark for each card that is not known."""
    kept, threw = (
        " ".join([*map(str, cards), *"?" * (size - len(cards))])
        for cards, size in ((deal.kept[seat], 4), (deal.threw[seat], 2))
    )
    return f"kept {kept}, threw {threw}"


def swing(deal: DealReview) -> str:
    account = _as_shown(deal.account)
    return (
        f"Chance {account.start:.1%} to {account.end:.1%}: deal {account.deals:+.1%}, "
        f"starter {account.starters:+.1%}, hidden cards {account.hidden:+.1%}, "
        f"errors {account.my_errors + account.their_errors:+z.1%}."
    )


def _move(move: tuple[Card, ...] | int) -> str:
    return str(move) if isinstance(move, int) else text_of(move)


def _as_shown(account: Account) -> Account:
    return balanced(digits=3, **{k: v for k, v in vars(account).items() if k != "hidden"})
