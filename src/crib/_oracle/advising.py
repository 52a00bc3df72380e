"""The one path to advice: a question is read into a view and a query, and its options ranked."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from operator import itemgetter
from typing import Any

from crib import _core
from crib._cards import PACK, Card, CardLike, CardsLike, mask_of
from crib._checks import EFFORT, check_dealer, check_standing, check_target
from crib._errors import CardError
from crib._game.view import Variants, View, position_of, read_lay, read_throw, view_to_move
from crib._hard_model import hard_model
from crib._oracle.chances import Search, Value, search
from crib._oracle.query import CLASSIC, GOAL, OPPONENT, Query, read_query
from crib._oracle.results import Advice, Option

# An option's fields, while they are being gathered.
Fields = dict[str, Any]

# By phase, chances of winning this close are tied: anywhere, and in an even game near its end.
# docs/accuracy.md sets them beside the errors.
MARGINS, _END_MARGINS = {"discard": 0.003, "play": 0.001}, {"discard": 0.01, "play": 0.005}
_NEAR_THE_END = 21
_ROUNDING = 1e-6
# Against one hidden card, a loss of this much is no error of the learnt values.
_PLAIN_LOSS = 0.05
_CUT_SHORT = "The {} search ran out of time or memory, so this is the {} answer."
_NO_OPTION: Fields = {field.name: None for field in fields(Option)}


def advise(view: View | Mapping[str, Any], **options: Any) -> Advice:
    """Ranks the throws or the legal cards, whichever are due, at the view's scores.

    The view may be its `as_dict()`. The options are those of `advise_discard` and `advise_play`;
    `scores=None` ranks by points.
    """
    seen = view_to_move(view)
    scores, target = options.pop("scores", seen.scores), options.pop("target", seen.target)
    if scores is not seen.scores or target is not seen.target:
        mine, theirs, target = _standing(scores, target)
        seen = replace(seen, scores=(mine, theirs), target=target)
    return consult(seen, read_query(scores is not None, **options))


def advise_discard(
    hand: CardsLike,
    dealer: bool,
    *,
    samples: int | None = None,
    exact: bool = False,
    seed: int | None = None,
    opponent: str = OPPONENT,
    scores: tuple[int, int] | None = None,
    target: int = 121,
    goal: str = GOAL,
    explain: bool = False,
    effort: str = EFFORT,
    seconds: float | None = None,
) -> Advice:
    """Ranks the 15 throws by hand, crib and pegging together.

    With `scores=(mine, theirs)` it ranks them by the chance of winning, or with
    `goal="game_points"` by those. `effort` and `seconds` bound the search for the chances.
    `explain=True` adds the parts of each figure, and a reason. `opponent="medium"` is the classic
    oracle: hand and crib alone, over 50,000 deals.
    """
    view, notes = read_throw(hand, check_dealer(dealer), _standing(scores, target))
    asked = samples, exact, seed, opponent, goal, explain, effort, seconds
    return consult(view, read_query(scores is not None, *asked), notes)


def advise_play(
    hand: CardsLike,
    *,
    threw: CardsLike | None = None,
    starter: CardLike | None = None,
    played: CardsLike = (),
    dealer: bool,
    samples: int | None = None,
    exact: bool = False,
    seed: int | None = None,
    opponent: str = OPPONENT,
    scores: tuple[int, int] | None = None,
    target: int = 121,
    goal: str = GOAL,
    explain: bool = False,
    effort: str = EFFORT,
    seconds: float | None = None,
) -> Advice:
    """Ranks the legal cards by the mean of my pegging minus the opponent's, to the end of the play.

    `hand` is the four kept, laid or not, and `played` every card laid this deal, in order.
    A throw or a starter that is left out counts as unseen. `scores` are those that stand now.
    The options are those of `advise_discard`.
    """
    seat, standing = check_dealer(dealer), _standing(scores, target)
    view, notes, variants = read_lay(hand, threw, starter, played, seat, standing)
    asked = samples, exact, seed, opponent, goal, explain, effort, seconds
    return consult(view, read_query(scores is not None, *asked), notes, variants)


def _standing(scores: object, target: object) -> tuple[int, int, int]:
    return (0, 0, check_target(target)) if scores is None else check_standing(scores, target)


def consult(
    view: View, query: Query, notes: tuple[str, ...] = (), variants: Variants = ()
) -> Advice:
    """For a seat that is to move. `notes` and `variants` say what reading its cards assumed."""
    if query.has_scores and view.legal and view.starter is None:
        raise CardError(
            "the chance of winning depends on the starter: give it, or leave out the scores"
        )
    if query.has_scores and query.opponent in CLASSIC and query.goal != "points":
        return _with_classic_points(view, query, notes, variants)
    found, fitted, exploitability = None, None, None
    if query.has_scores:
        found = search(view, query, variants)
        if found.effort != query.effort:
            notes += (_CUT_SHORT.format(query.effort, found.effort),)
        if found.values[0].exploitability >= 0:
            exploitability = round(found.values[0].exploitability, 5)
    if view.legal:
        position = position_of(view)
        if not (view.threw and view.starter):
            lacking = ["the throw"] * (not view.threw) + ["the starter"] * (not view.starter)
            notes += (f"Without {' and '.join(lacking)}, every card not given counts as unseen.",)
        if not (fitted := position.fitted(query.opponent)):
            notes += ("No hand fits medium's play so far, so the opponent is unknown.",)
            query, fitted = query._replace(opponent="unknown"), position.fitted("unknown")
        if query.opponent not in CLASSIC:
            query = query._replace(samples=0)  # the search weighs every deal
        options, ranker = _lays(view, position, query, found)
    else:
        options, ranker = _throws(view, query), found
    answer = {
        "options": _core.instances_of(Option, _ranked(view, query, found, options)),
        "method": "sampled" if query.samples else "exact",
        "samples": query.samples or None,
        "seed": query.seed if query.samples else None,
        "opponent": query.opponent,
        "fitted": fitted,
        "notes": notes,
        "goal": query.goal if found or query.goal == "points" else None,
        "holdings": None,
        "effort": found.effort if found else None if query.opponent in CLASSIC else query.effort,
        "needs": view.needs if found else None,
        "count": view.count if view.legal else None,
        "exploitability": exploitability,
    }
    advice = _core.instance_of(Advice, answer)
    if not query.explain:
        return advice
    from crib._oracle.explaining import explained  # only now, to keep a first answer quick

    return explained(advice, view, query, ranker)


def option_for(advice: Advice, cards: Iterable[Card]) -> Option:
    wanted = tuple(sorted(cards))
    return next(option for option in advice.options if option.cards == wanted)


def chance_lost(advice: Advice, option: Option) -> float:
    """An option that is tied with the best loses nothing."""
    return 0.0 if option.tied else round((advice.options[0].win or 0) - (option.win or 0), 6)


def margin_at(phase: str, to_go: int, win: float) -> float:
    """With the leader so far from the end, and that chance for the best option."""
    evenness: float = (4 * win * (1 - win)) ** 0.5
    return max(MARGINS[phase], _END_MARGINS[phase] * evenness * (to_go <= _NEAR_THE_END))


def _with_classic_points(
    view: View, query: Query, notes: tuple[str, ...], variants: Variants
) -> Advice:
    """The order, the parts and the reasons are a person's, and only the points that model's."""
    ranked = consult(view, query._replace(opponent=OPPONENT, samples=0), notes, variants)
    classic = consult(view, query._replace(has_scores=False, goal="win", explain=False))
    points = {
        one.cards: {name: getattr(one, name) for name in ("mean", "margin", "hand", "crib")}
        for one in classic.options
    }
    basis = ("method", "samples", "seed", "opponent", "fitted")
    options = tuple(replace(one, **points[one.cards]) for one in ranked.options)
    notes = tuple(dict.fromkeys(ranked.notes + classic.notes))
    return replace(ranked, options=options, notes=notes, **{n: getattr(classic, n) for n in basis})


def _throws(view: View, query: Query) -> list[Fields]:
    hand = mask_of(view.hand)
    asked = hand, view.dealer, query.thrower, query.seed, query.samples
    options = _core.throw_figures(PACK, _NO_OPTION, *asked)
    if query.opponent not in CLASSIC or query.goal == "points":
        known = _core.throw_shares(hard_model(), hand, view.dealer, query.standing(view))
        for option, (share, pegging) in zip(options, known, strict=True):
            option["share"], option["pegging"] = share and round(share, 5), pegging
    return options


def _lays(
    view: View, position: _core.Position, query: Query, found: Search | None
) -> tuple[list[Fields], Search | None]:
    """The options with their points, and the search that gave those, if one did."""
    if query.opponent in CLASSIC:
        options = position.lay_figures(_NO_OPTION, query.opponent, query.seed, query.samples)
        found = None
    else:
        found = _with_pegging(view, query, found)
        options = [
            _NO_OPTION | {"cards": (card,), "mean": _net_pegging(value), "margin": 0.0}
            for card, value in zip(view.legal, found.values, strict=True)
        ]
    if found or query.has_scores:
        ranks = [card >> 2 for card in view.legal]
        shares = _core.lay_shares(hard_model(), position, query.standing(view))
        for option, rank, share in zip(options, ranks, shares, strict=True):
            option["share"] = round(share / ranks.count(rank), 5)
    return options, found


def _with_pegging(view: View, query: Query, found: Search | None) -> Search:
    """The search for chances has the points too, unless they are the goal or it only estimated."""
    if found and query.goal != "points" and found.values[0].mine >= 0:
        return found
    for_points = search(view, query._replace(has_scores=False))
    if not found or query.goal == "points":
        return for_points
    pairs = zip(found.values, for_points.values, strict=True)
    return found._replace(values=[one._replace(mine=p.mine, theirs=p.theirs) for one, p in pairs])


def _net_pegging(value: Value) -> float:
    mine, theirs = value.pegging
    return round(mine - theirs, 5) + 0.0


def _ranked(view: View, query: Query, found: Search | None, options: list[Fields]) -> list[Fields]:
    """Best first, with their chances, and with those that tie with the best marked."""
    if found:
        for option, value in zip(options, found.values, strict=True):
            chances = _core.chances_from(value.win, value.loss, value.skunk, value.skunked)
            option["win"], option["skunk"], option["skunked"], option["game_points"] = chances
    if query.goal == "points" or (view.legal and not found and query.opponent not in CLASSIC):
        return _by_points(options)
    if found:
        return _by_chances(view, query, found, options)
    return sorted(options, key=itemgetter("mean"), reverse=True)  # the kernel marked the ties


def _by_points(options: list[Fields]) -> list[Fields]:
    def points(option: Fields) -> float:
        return float(option["mean"] + (option["pegging"] or 0))

    best, *_ = ranked = sorted(options, key=points, reverse=True)
    least = points(best) - best["margin"] - _ROUNDING
    for option in ranked:
        option["tied"] = points(option) + option["margin"] >= least
    return ranked


def _by_chances(view: View, query: Query, found: Search, options: list[Fields]) -> list[Fields]:
    """The evaluator's order is by the chance of winning, then game points, then points."""
    figure = "win" if query.goal == "win" else "game_points"
    order = sorted(
        range(len(options)), key=lambda move: (-options[move][figure], found.values[move].place)
    )
    best = options[order[0]]
    margin = margin_at("play" if view.legal else "discard", min(view.needs), best["win"])
    least_win = best["win"] - margin if query.goal == "win" else 0
    least = best["game_points"] - _core.GAME_POINTS_PER_WIN * margin
    is_tied = False
    for move in reversed(order):  # whatever ranks above a tied option is tied too
        option = options[move]
        is_tied = is_tied or (option["win"] >= least_win and option["game_points"] >= least)
        option["tied"] = is_tied
    if view.legal and query.goal == "win":
        # The margin allows for estimates. It does not excuse a lay that counting shows to be worse.
        for move, option in enumerate(options):
            if option["tied"] and option["win"] < best["win"]:
                is_beaten = _dominates(found.by_card[order[0]], found.by_card[move])
                option["tied"] = best["win"] < 1 and not is_beaten
    return [options[move] for move in order]


def _dominates(better: list[Value], worse: list[Value]) -> bool:
    """Whether a lay does as well whatever their last card is, and clearly better against some."""
    gains = [one.chance - other.chance for one, other in zip(better, worse, strict=True)]
    return bool(gains) and min(gains) >= -_ROUNDING and max(gains) >= _PLAIN_LOSS
