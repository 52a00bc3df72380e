"""Reviews one deal: its decisions, and its share of the account."""

from crib._cards import Card
from crib._game.game import make_move
from crib._records.record import ME, THEM, without_suits
from crib._review.choices import is_real_choice, judge
from crib._review.counting import judge_count
from crib._review.luck import deal_luck, starter_luck
from crib._review.played import PlayedDeal, chance_at
from crib._review.results import Account, DealReview, Decision


def review_deal(deal: PlayedDeal, comments: tuple[str, ...], effort: str) -> DealReview:
    game, is_judged = deal.game(), not deal.unseen.cards
    chances = [chance_at(deal.scores, deal.dealer, deal.target)]
    decisions: list[Decision] = []
    for place, move in enumerate(deal.moves):
        if isinstance(move, int):
            if decision := judge_count(deal, place, game, move):
                decisions.append(_as_known(deal, decision))
        elif game.turn == ME or (is_judged and is_real_choice(game)):
            choice = judge(game, move, effort)
            if game.turn == ME:
                chances += choice.before, round(choice.before - choice.cost, 6)
            if is_real_choice(game):
                decisions.append(_as_known(deal, choice.decision(deal.number, game.turn or ME)))
        make_move(game, move)
    end = chances[-1]  # where a deal stops short, the last that seat 0 saw
    if deal.played_out or deal.unseen.scores:
        end = chance_at(deal.after, 1 - deal.dealer, deal.target)
    return DealReview(
        number=deal.number,
        dealer=deal.dealer,
        kept=_seen(deal, deal.kept),
        threw=_seen(deal, deal.threw),
        starter=None if deal.unseen.starter else deal.starter,
        played=deal.laid,
        scores=deal.after,
        judged=is_judged,
        decisions=tuple(decisions),
        account=balanced(
            start=chances[0],
            deals=deal_luck(deal, chances[0]),
            starters=starter_luck(deal) if deal.played_out else 0.0,
            my_errors=-sum(one.cost for one in decisions if one.seat == ME),
            their_errors=sum(one.cost for one in decisions if one.seat == THEM),
            end=end,
        ),
        chances=tuple(chances),
        comments=comments,
        assumed=tuple(sorted(deal.unseen.suits)),
    )


def _as_known(deal: PlayedDeal, decision: Decision) -> Decision:
    """With no assumed suit in its words."""
    fields = vars(decision).copy()
    for name in ("reason", "command"):
        fields[name] = fields[name] and without_suits(fields[name], deal.unseen.suits)
    return Decision(**fields)


def balanced(*, end: float, digits: int = 6, **parts: float) -> Account:
    """The account, to that many digits. What no other part explains is the hidden cards' doing."""
    rounded = {name: round(part, digits) for name, part in parts.items()}
    rounded["end"] = round(end, digits)
    rounded["hidden"] = round(2 * rounded["end"] - sum(rounded.values()), digits)
    # Adding 0.0 turns -0.0 into 0.0.
    return Account(**{name: part + 0.0 for name, part in rounded.items()})


def _seen(deal: PlayedDeal, pair: tuple[tuple[Card, ...], ...]) -> tuple[tuple[Card, ...], ...]:
    return tuple(tuple(card for card in cards if card not in deal.unseen.cards) for cards in pair)
