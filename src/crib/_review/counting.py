"""Judges claims and muggins calls."""

from statistics import fmean

from crib._game.game import Game, make_move, muggins_gain, right_count
from crib._game.history import events_of
from crib._records.record import ME, THEM
from crib._review.commands import score_command
from crib._review.played import PlayedDeal, chance_at
from crib._review.reasons import grade_of
from crib._review.results import Decision
from crib.events import Shown


def judge_count(deal: PlayedDeal, place: int, game: Game, said: int) -> Decision | None:
    """Judges the move at that place in the deal, which `game` awaits, if there is one to judge."""
    seat, right = game.turn or 0, right_count(game)
    if game.phase == "muggins" and said == right == 0:
        return None
    lost = _points_lost(game, said, right)
    cost = _cost(deal, place, said, right) if lost else 0.0
    shown = events_of(Shown, game.events)[-1]
    is_known, is_mistake = deal.unseen.cards.isdisjoint(shown.cards), said != right
    return Decision(
        deal=deal.number,
        seat=seat,
        kind=game.phase,
        scores=game.view(seat).scores,
        chosen=said,
        best=right,
        mistake=is_mistake,
        cost=cost,
        points=float(lost),
        reason=_reason(game, shown, said, right) if is_mistake else None,
        command=score_command(shown) if is_known else None,
        grade=grade_of(cost) if is_mistake else None,
        hand=shown.cards if is_known else (),
    )


def _points_lost(game: Game, said: int, right: int) -> int:
    """Counting those that the other side is then entitled to."""
    if game.phase == "muggins":
        return right - muggins_gain(said, right, game.strict)
    if said > right:
        return said - right if game.strict else 0
    return (right - said) * (2 if game.counting == "muggins" else 1)


def _cost(deal: PlayedDeal, place: int, said: int, right: int) -> float:
    is_crib_known = deal.unseen.crib is not None or not deal.unseen.cards & {*deal.threw[THEM]}
    games = [one.game(place) for one in ([deal] if is_crib_known else deal.determinisations())]
    lost = fmean(_chance_after(game, right) - _chance_after(game, said) for game in games)
    return round(max(0.0, lost if games[0].turn == ME else -lost), 6)


def _chance_after(game: Game, points: int) -> float:
    """With the rest of the show counted rightly."""
    game = game.copy()
    make_move(game, points)
    while game.turn is not None:
        make_move(game, right_count(game))
    return chance_at(game.scores, game.dealer, game.target)


def _reason(game: Game, shown: Shown, said: int, right: int) -> str:
    counted = "crib" if shown.crib else "hand"
    if game.phase == "claim" and said > right:
        pegs = "which the other side pegs" if game.strict else f"so only {right} was pegged"
        return f"{said - right} too many claimed for the {counted}, {pegs}."
    if game.phase == "claim":
        taken = ", and open to muggins" * (game.counting == "muggins")
        return f"{right - said} missed in counting the {counted}{taken}."
    if said > right > 0 and game.strict:
        return f"{said - right} too many called for the {counted}, so only {right} was taken."
    if said > right:
        return f"A false call gives {said} away: {right or 'nothing'} was missed in the {counted}."
    return f"{right - said} that the other side missed in the {counted} went uncalled."
