"""What the terminal and the web page both say."""

from collections.abc import Sequence

from crib import Account, Card, DealReview, Decision, Review
from crib._records.record import without_suits
from crib._review.deals import balanced
from crib._review.reasons import GRADES
from crib.cli import ME
from crib.cli.text import spaced

_COSTLIEST = 5

_VERBS = {"discard": "threw", "play": "laid", "claim": "claimed", "muggins": "called"}
_PHASES = {"throws": ("discard",), "pegging": ("play",), "counting": ("claim", "muggins")}
# Luck of less than this is within the oracle's own bias.
_EVEN = 0.05
_DEGREES = ((0.5, "strongly "), (0.2, ""), (0.0, "a little "))
_SHARES = {
    1 / 20: "one game in twenty",
    1 / 10: "one game in ten",
    1 / 7: "one game in seven",
    1 / 5: "one game in five",
    1 / 4: "one game in four",
    1 / 3: "one game in three",
    1 / 2: "half a game",
    3 / 4: "three quarters of a game",
    1: "a whole game",
}


def headline(review: Review, names: Sequence[str]) -> str:
    if review.target not in review.scores:
        return "{}, unfinished at {}-{}".format(" against ".join(names), *review.scores)
    outcome = " beat " if review.account.end else " lost to "
    return "{}, {}-{}".format(outcome.join(names), *review.scores)


def account_rows(review: Review, whose: Sequence[str]) -> list[tuple[str, str]]:
    """Labels and figures that add up as shown. `whose` has a possessive for each seat."""
    account = _as_shown(review.account)
    is_judged = account.their_errors or any(deal.judged for deal in review.deals)
    is_played = account.starters or any(deal.played for deal in review.deals)
    result = "Result: a win" if review.account.end else "Result: a loss"
    return [
        ("Chance at the start", f"{account.start:.1%}"),
        ("Luck of the deals", f"{account.deals:+.1%}"),
        ("Luck of the starters", f"{account.starters:+.1%}" if is_played else "not judged"),
        ("Luck of the hidden cards", f"{account.hidden:+.1%}"),
        (f"{whose[0]} errors", f"{account.my_errors:+.1%}"),
        (f"{whose[1]} errors", f"{account.their_errors:+.1%}" if is_judged else "not judged"),
        (result if review.target in review.scores else "Chance now", f"{account.end:.1%}"),
    ]


def verdict(review: Review, who: str, whose: Sequence[str]) -> str:
    """The account in words, since luck that wins back what errors lost can pass 100%."""
    account = review.account
    # Without the play, the rest of the luck cannot be told from the pegging.
    has_play = any(deal.played for deal in review.deals)
    what, luck = ("luck", account.luck) if has_play else ("the luck of the deals", account.deals)
    side = "about even"
    if abs(luck) >= _EVEN:
        degree = next(words for least, words in _DEGREES if abs(luck) >= least)
        side = f"{degree}{'with' if luck > 0 else 'against'} {who}"
    errors = f"{whose[0]} errors gave away {_share(-account.my_errors)}"
    if all(deal.judged for deal in review.deals):
        errors += f". {whose[1]} errors gave away {_share(account.their_errors)}"
    return f"In all, {what} was {side}. {errors}."


def _share(chance: float) -> str:
    if chance < _EVEN:
        return "next to nothing" if chance < _EVEN / 5 else "very little"
    if chance > 1.15:
        return "more than a whole game"
    return f"about {_SHARES[min(_SHARES, key=lambda share: abs(share - chance))]}"


def tally(review: Review, seat: int) -> str:
    """Such as `2 slips; throws 2 of 9 (cost 1.1%), pegging 0 of 17`, if anything was judged."""
    made = [one for deal in review.deals for one in deal.decisions if one.seat == seat]
    parts = []
    for name, phases in _PHASES.items():
        if decisions := [one for one in made if one.kind in phases]:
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
    slips = [one for one in own if one.kind in _PHASES["counting"]]
    return [one for one in own if one not in slips][:_COSTLIEST], slips


def place(decision: Decision) -> str:
    return "Deal {}, at {}-{}".format(decision.deal, *decision.scores)


def choice(decision: Decision, deal: DealReview) -> str:
    chosen, best = (_move(move, deal) for move in (decision.chosen, decision.best))
    made = f"{_VERBS[decision.kind]} {chosen}"
    if chosen == best:
        return made
    if isinstance(decision.best, int):
        return f"{made}; {best} was right"
    return f"{made}; best was {best}" if decision.mistake else f"{made}, as good as {best}"


def situation(decision: Decision, deal: DealReview) -> str:
    """What lay in front of the player."""
    held, starter = cards(decision.hand, deal), starter_of(deal)
    if decision.kind == "discard":
        return f"Hand {held}, as {'dealer' if deal.dealer == decision.seat else 'pone'}."
    if isinstance(decision.chosen, int):
        return f"Cards {held or 'unknown'}, {starter}."
    before = deal.played[: deal.played.index(decision.chosen[0])]
    play = f"Play {cards(before, deal)}, count {decision.count}" if before else "First lead"
    return f"Hand {held}, {starter}. {play}."


def cards(some: Sequence[Card], deal: DealReview) -> str:
    return without_suits(spaced(some), deal.assumed)


def starter_of(deal: DealReview) -> str:
    return f"starter {cards([deal.starter], deal) if deal.starter else 'unknown'}"


def price(decision: Decision) -> str:
    cost = f"{decision.cost:.1%}" if decision.cost >= 0.001 else "under 0.1%"
    if isinstance(decision.chosen, int) and not decision.points:
        return f"A {decision.grade}: it cost nothing this time."
    if decision.points < 0.05:
        return f"A {decision.grade}: it cost {cost}, but no points."
    return f"A {decision.grade}: it cost {cost} and {decision.points:.1f} points."


def hand(deal: DealReview, seat: int) -> str:
    """With a question mark for each card that is not known."""
    kept, threw = (
        " ".join([*cards(known, deal).split(), *"?" * (size - len(known))])
        for known, size in ((deal.kept[seat], 4), (deal.threw[seat], 2))
    )
    return f"kept {kept}, threw {threw}"


def swing(deal: DealReview) -> str:
    account = _as_shown(deal.account)
    return (
        f"Chance {account.start:.1%} to {account.end:.1%}: deal {account.deals:+.1%}, "
        f"starter {account.starters:+.1%}, hidden cards {account.hidden:+.1%}, "
        f"errors {account.my_errors + account.their_errors:+z.1%}."
    )


def _move(move: tuple[Card, ...] | int, deal: DealReview) -> str:
    return str(move) if isinstance(move, int) else cards(move, deal)


def _as_shown(account: Account) -> Account:
    return balanced(digits=3, **{k: v for k, v in vars(account).items() if k != "hidden"})
