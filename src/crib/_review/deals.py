"""Reviews one deal: its decisions, and its share of the account."""

from dataclasses import replace

from crib._cards import text_of
from crib._game.deal import DealRecord, Hands, Turn
from crib._game.game import Game
from crib._records.record import ME, THEM, without_suits
from crib._review.choices import Choice, is_real_choice
from crib._review.counting import judge_claims
from crib._review.luck import chance_at, deal_luck, starter_luck
from crib._review.results import Account, DealReview, Decision


def review_deal(deal: DealRecord, game: Game, comments: tuple[str, ...], effort: str) -> DealReview:
    """`game` gives only the rules of counting."""
    is_judged = not deal.unseen.cards
    chances = [chance_at(deal.before, deal.dealer, deal.target)]
    decisions: list[Decision] = []
    throws = sorted(deal.turns[:2], key=lambda turn: turn.seat == deal.dealer)
    for turn in (*throws, *deal.turns[2:]):
        if turn.seat == ME or (is_judged and is_real_choice(turn.view)):
            choice = Choice.of(turn.view, turn.cards, effort)
            if turn.seat == ME:
                chances += round(choice.before, 6), round(choice.before - choice.cost, 6)
            if is_real_choice(turn.view):
                decisions.append(_decision(deal, turn, choice))
    decisions += judge_claims(deal, game)
    # Where a deal stops short, the last that seat 0 saw.
    end = chance_at(deal.after, 1 - deal.dealer, deal.target) if deal.is_over else chances[-1]
    return DealReview(
        number=deal.number,
        dealer=deal.dealer,
        kept=_seen(deal, deal.kept),
        threw=_seen(deal, deal.threw),
        starter=None if deal.unseen.starter else deal.starter,
        played=deal.laid,
        scores=deal.after,
        judged=is_judged,
        decisions=tuple(_as_known(deal, decision) for decision in decisions),
        account=balanced(
            start=chances[0],
            deals=deal_luck(deal, chances[0]),
            starters=starter_luck(deal) if deal.is_played_out else 0.0,
            my_errors=-sum(one.cost for one in decisions if one.seat == ME),
            their_errors=sum(one.cost for one in decisions if one.seat == THEM),
            end=end,
        ),
        chances=tuple(chances),
        comments=comments,
        assumed=tuple(sorted(deal.unseen.suits - deal.unseen.cards)),
        events=deal.events,
    )


def _decision(deal: DealRecord, turn: Turn, choice: Choice) -> Decision:
    view, kept = turn.view, deal.kept[turn.seat]
    reason = None if choice.chosen.tied else choice.reason()
    if reason and choice.kind == "discard" and deal.unseen.may_flush(kept):
        reason += f" This assumes that {text_of(kept)} were not of one suit: a flush would add 4."
    return Decision(
        deal=deal.number,
        seat=turn.seat,
        kind=choice.kind,
        scores=view.scores,
        chosen=choice.chosen.cards,
        best=choice.best.cards,
        mistake=not choice.chosen.tied,
        cost=choice.cost,
        points=choice.points,
        reason=reason,
        command=choice.command,
        grade=None if choice.chosen.tied else choice.grade,
        hand=view.hand,
        count=view.count if choice.kind == "play" else None,
        win=round(choice.before, 6),
    )


def _as_known(deal: DealRecord, decision: Decision) -> Decision:
    """With no assumed suit in its words."""
    reason, command = (
        words and without_suits(words, deal.unseen.suits)
        for words in (decision.reason, decision.command)
    )
    return replace(decision, reason=reason, command=command)


def balanced(*, end: float, digits: int = 6, **parts: float) -> Account:
    """The account, to that many digits. What no other part explains is the hidden cards' doing."""
    rounded = {name: round(part, digits) for name, part in parts.items()}
    rounded["end"] = round(end, digits)
    rounded["hidden"] = round(2 * rounded["end"] - sum(rounded.values()), digits)
    # Adding 0.0 turns -0.0 into 0.0.
    return Account(**{name: part + 0.0 for name, part in rounded.items()})


def _seen(deal: DealRecord, pair: Hands) -> Hands:
    return pair[ME], tuple(card for card in pair[THEM] if card not in deal.unseen.cards)
