"""Judges claims and muggins calls."""

from collections.abc import Iterator
from statistics import fmean

from crib._cards import text_of
from crib._game.deal import Claim, Deal, DealRecord
from crib._game.game import Game, make_move, muggins_gain, restarted, right_count
from crib._game.log import Move
from crib._records.record import ME
from crib._review.choices import grade_of
from crib._review.luck import chance_at, determinisations
from crib._review.results import Decision


def judge_claims(deal: DealRecord, game: Game) -> Iterator[Decision]:
    """By that game's rules. A pass where nothing was missed is no decision."""
    for place, claim in enumerate(deal.claims):
        if claim.kind == "muggins" and claim.points == claim.right == 0:
            continue
        shown, lost = claim.shown, _points_lost(claim, game)
        cost = _cost(deal, place, game) if lost else 0.0
        is_known = deal.unseen.cards.isdisjoint(shown.cards)
        is_mistake = claim.points != claim.right
        command = f"crib score {text_of(shown.cards)} --starter {shown.starter}"
        yield Decision(
            deal=deal.number,
            seat=claim.seat,
            kind=claim.kind,
            scores=claim.scores,
            chosen=claim.points,
            best=claim.right,
            mistake=is_mistake,
            cost=cost,
            points=float(lost),
            reason=_reason(claim, game) + _assumption(deal, claim) if is_mistake else None,
            command=command + " --crib" * shown.crib if is_known else None,
            grade=grade_of(cost) if is_mistake else None,
            hand=shown.cards if is_known else (),
        )


def _points_lost(claim: Claim, game: Game) -> int:
    """Counting those that the other side is then entitled to."""
    said, right = claim.points, claim.right
    if claim.kind == "muggins":
        return right - muggins_gain(said, right, game.strict)
    if said > right:
        return said - right if game.strict else 0
    return (right - said) * (2 if game.counting == "muggins" else 1)


def _cost(deal: DealRecord, place: int, game: Game) -> float:
    *earlier, claim = deal.claims[: place + 1]
    is_crib_known = deal.unseen.crib is not None or not deal.is_crib_hidden
    right, made = ([*(one.points for one in earlier), n] for n in (claim.right, claim.points))
    lost = fmean(
        _chance_after(one, game, right) - _chance_after(one, game, made)
        for one in ([deal] if is_crib_known else determinisations(deal))
    )
    return round(max(0.0, lost if claim.seat == ME else -lost), 6)


def _chance_after(deal: DealRecord, rules: Game, said: list[int]) -> float:
    """With those claims and calls, and the rest of the show counted rightly."""
    game = restarted(rules, [Deal(*deal.hands, deal.starter)], deal.dealer, deal.before)
    moves: list[Move] = [*deal.threw, *zip(deal.laid), *said]
    for move in moves:
        if game.turn is not None:  # another crib may end the game sooner
            make_move(game, move)
    while game.turn is not None:
        make_move(game, right_count(game))
    return chance_at(game.scores, game.dealer, game.target)


def _reason(claim: Claim, game: Game) -> str:
    said, right, counted = claim.points, claim.right, "crib" if claim.shown.crib else "hand"
    if claim.kind == "claim" and said > right:
        pegs = "which the other side pegs" if game.strict else f"so only {right} was pegged"
        return f"{said - right} too many claimed for the {counted}, {pegs}."
    if claim.kind == "claim":
        taken = ", and open to muggins" * (game.counting == "muggins")
        return f"{right - said} missed in counting the {counted}{taken}."
    if said > right > 0 and game.strict:
        return f"{said - right} too many called for the {counted}, so only {right} was taken."
    if said > right:
        return f"A false call gives {said} away: {right or 'nothing'} was missed in the {counted}."
    return f"{right - said} that the other side missed in the {counted} went uncalled."


def _assumption(deal: DealRecord, claim: Claim) -> str:
    """Suits that were left out can only have made the count too low."""
    is_assumed = deal.unseen.suits & {*claim.shown.cards, claim.shown.starter}
    is_high = claim.points > claim.right
    return " This assumes no flush and no nobs." if is_assumed and is_high else ""
