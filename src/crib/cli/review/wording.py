"""What the terminal and the web page both say."""

from collections import Counter
from collections.abc import Callable, Sequence

from crib import Account, Card, DealReview, Decision, Review
from crib._cards import without_suits
from crib._players import LEVELS
from crib._review.choices import GRADES
from crib._review.results import balanced
from crib.cli import ME, THEM
from crib.cli.text import fine_percent, spaced

WHO, WHOSE = ("You", "They"), ("Your", "Their")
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


def headline(review: Review, quoted: Callable[[str], str] = str) -> str:
    name = review.names[THEM]
    outcome = "You beat {}, {}-{}" if review.account.end else "You lost to {}, {}-{}"
    form = outcome if review.target in review.scores else "You against {}, unfinished at {}-{}"
    return form.format(quoted(name.capitalize() if name in LEVELS else name), *review.scores)


def account_rows(review: Review) -> list[tuple[str, str]]:
    """Labels and figures that add up as shown."""
    account = _as_shown(review.account)
    is_judged = account.their_errors or any(deal.judged for deal in review.deals)
    is_played = account.starters or any(deal.played for deal in review.deals)
    result = "Result: a win" if review.account.end else "Result: a loss"
    return [
        ("Chance at the start", f"{account.start:.1%}"),
        ("Luck of the deals", f"{account.deals:+.1%}"),
        ("Luck of the starters", f"{account.starters:+.1%}" if is_played else "not judged"),
        ("Luck of the hidden cards", f"{account.hidden:+.1%}"),
        ("Your errors", f"{account.my_errors:+.1%}"),
        ("Their errors", f"{account.their_errors:+.1%}" if is_judged else "not judged"),
        (result if review.target in review.scores else "Chance now", f"{account.end:.1%}"),
    ]


def verdict(review: Review) -> str:
    """The account in words, since luck that wins back what errors lost can pass 100%."""
    account = review.account
    # Without the play, the rest of the luck cannot be told from the pegging.
    has_play = any(deal.played for deal in review.deals)
    what, luck = ("luck", account.luck) if has_play else ("the luck of the deals", account.deals)
    side = "about even"
    if (size := round(abs(luck), 3)) >= _EVEN:
        degree = next(words for least, words in _DEGREES if size >= least)
        side = f"{degree}{'with' if luck > 0 else 'against'} you"
    errors = f"Your errors gave away {_share(-account.my_errors)}"
    if all(deal.judged for deal in review.deals):
        errors += f". Their errors gave away {_share(account.their_errors)}"
    return f"In all, {what} was {side}. {errors}."


def _share(chance: float) -> str:
    if chance < _EVEN:
        return "next to nothing" if chance < _EVEN / 5 else "less than one game in twenty"
    if chance > 1.15:
        return "more than a whole game"
    return f"about {_SHARES[min(_SHARES, key=lambda share: abs(share - chance))]}"


def tally(review: Review, seat: int) -> str:
    """Such as `Your errors: 2 slips; throws 2 of 9 (cost 1.1%).`, if anything was judged."""
    made = [one for deal in review.deals for one in deal.decisions if one.seat == seat]
    grades = Counter(one.grade for one in made)
    counts = [f"{grades[one]} {one}{'s' * (grades[one] > 1)}" for one in GRADES if grades[one]]
    parts = []
    for name, phases in _PHASES.items():
        if decisions := [one for one in made if one.kind in phases]:
            costs = [one.cost for one in decisions if one.mistake]
            cost = f" (cost {sum(costs):.1%})" * bool(costs)
            parts.append(f"{name} {len(costs)} of {len(decisions)}{cost}")
    return f"{WHOSE[seat]} errors: {', '.join(counts) or 'none'}; {', '.join(parts)}." * bool(made)


def chief_errors(review: Review) -> list[Decision]:
    """The player's costliest, and then every other in counting."""
    own = [one for one in review.mistakes if one.seat == ME]
    return own[:_COSTLIEST] + [one for one in own[_COSTLIEST:] if isinstance(one.chosen, int)]


def own_errors(review: Review) -> list[Decision]:
    """In the order of their numbers, which begin at 1."""
    chief = chief_errors(review)
    return chief + [one for one in review.mistakes if one.seat == ME and one not in chief]


def title(review: Review, error: Decision) -> str:
    """Such as `2. Deal 3, at 31-28: a mistake, which cost 1.8% and 2.1 points.`"""
    cost = f"cost {fine_percent(error.cost)}" if error.cost else "cost no chance of winning"
    if error.points >= 0.05:
        cost += f"{' and' if error.cost else ', but'} {round(error.points, 1):g} points"
    what = f"a {error.grade}, which {cost.replace(' 1 points', ' 1 point')}."
    if error.seat != ME:
        return f"Their error: {what}"
    place = "Deal {}, at {}-{}".format(error.deal, *error.scores)
    return f"{own_errors(review).index(error) + 1}. {place}: {what}"


def compared(error: Decision, deal: DealReview) -> list[tuple[str, str, str]]:
    """Two rows to be aligned: the choice made, and the best."""
    made, best = _move(error.chosen, deal), _move(error.best, deal)
    who = f"{WHO[error.seat]} {_VERBS[error.kind]}"
    if error.win is None:
        return [(who, made, ""), ("Right", best, "")]
    win, cost = round(error.win, 3), round(error.cost, 3)  # so that they add up as shown
    return [(who, made, f"wins {win - cost:z.1%}"), ("Best", best, f"wins {win:.1%}")]


def sound_choice(decision: Decision, deal: DealReview) -> str:
    chosen, best = _move(decision.chosen, deal), _move(decision.best, deal)
    equal = f", as good as {best}" * (chosen != best)
    return f"{WHO[decision.seat]} {_VERBS[decision.kind]} {chosen}{equal}."


def deal_title(deal: DealReview) -> str:
    return f"Deal {deal.number}: {WHOSE[deal.dealer].lower()} crib, {_starter_of(deal)}"


def situation(decision: Decision, deal: DealReview) -> str:
    """What lay in front of the player."""
    held, starter = cards(decision.hand, deal), _starter_of(deal)
    if decision.kind == "discard":
        return f"Hand {held}, as {'dealer' if deal.dealer == decision.seat else 'pone'}."
    if isinstance(decision.chosen, int):
        return f"Cards {held or 'unknown'}, {starter}."
    before = deal.played[: deal.played.index(decision.chosen[0])]
    play = f"Play {cards(before, deal)}, count {decision.count}" if before else "First lead"
    return f"Hand {held}, {starter}. {play}."


def cards(some: Sequence[Card], deal: DealReview) -> str:
    return without_suits(spaced(some), deal.assumed)


def _starter_of(deal: DealReview) -> str:
    return f"starter {cards([deal.starter], deal) if deal.starter else 'unknown'}"


def hand(deal: DealReview, seat: int) -> str:
    """With a question mark for each card that is not known."""
    kept, threw = (
        " ".join([*cards(known, deal).split(), *"?" * (size - len(known))])
        for known, size in ((deal.kept[seat], 4), (deal.threw[seat], 2))
    )
    return f"{WHO[seat]} kept {kept}, threw {threw}."


def swing(deal: DealReview) -> str:
    account = _as_shown(deal.account)
    return (
        f"Score {deal.scores[0]}-{deal.scores[1]}. "
        f"Chance {account.start:.1%} to {account.end:.1%}: deal {account.deals:+.1%}, "
        f"starter {account.starters:+.1%}, hidden cards {account.hidden:+.1%}, "
        f"errors {account.my_errors + account.their_errors:+z.1%}."
    )


def _move(move: tuple[Card, ...] | int, deal: DealReview) -> str:
    return str(move) if isinstance(move, int) else cards(move, deal)


def _as_shown(account: Account) -> Account:
    return balanced(digits=3, **{k: v for k, v in vars(account).items() if k != "hidden"})
