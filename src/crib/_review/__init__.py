"""Game review: what each decision cost, and how much of the result was the cards."""

from dataclasses import replace

from crib._cards import text_of, without_suits
from crib._checks import EFFORT, check_effort, check_integer, check_workers
from crib._errors import CribError, shown
from crib._game.deal import DealRecord, Hands, Turn
from crib._game.game import Game, deal_records
from crib._records.reader import read_deals
from crib._records.record import ME, THEM, Record
from crib._review.choices import Choice, is_real_choice
from crib._review.counting import judge_claims
from crib._review.luck import chance_at, deal_luck, starter_luck
from crib._review.results import DealReview, Decision, Review, balanced
from crib._threads import on_threads
from crib.events import Event, Go, Laid, Scored

_SUMMED = ("deals", "starters", "my_errors", "their_errors")


def review(
    game: Game | str | bytes, *, seat: int = 0, effort: str = EFFORT, workers: int | None = None
) -> Review:
    """Reviews a game as far as it has gone, or the text of its record, from the side of that seat.

    The review itself always calls that side seat 0. Of a deal that is still being played, it shows
    only the cards that the opponent has laid. `effort` is the oracle's, for each decision.
    `workers` is the number of threads, which does not change the answer.
    """
    seat, effort = check_integer("seat", seat, 0, 1), check_effort(effort)
    threads = check_workers(workers, effort)
    if isinstance(game, Game):
        names = ("Opponent", "Player") if seat else ("Player", "Opponent")
        record, played = Record(game, *names), deal_records(game, tells=True)
    elif isinstance(game, str | bytes):
        record, played = read_deals(game)
    else:
        raise CribError(f"a review needs a crib.Game or a record's text, not {shown(game)}")
    if seat and any(deal.unseen.cards for deal in played):
        raise CribError("seat 1 cannot be reviewed: the record does not give all its cards")
    played = [_as_seen(deal, seat, record.game) for deal in played if deal.threw[seat]]
    if not played:
        raise CribError("there is nothing to review yet: the player has not thrown")

    def reviewed(deal: DealRecord) -> DealReview:
        return _review_deal(deal, record.game, record.comments.get(deal.number, ()), effort)

    # The last deals take longest, so they start first.
    deals = tuple(on_threads(reviewed, played[::-1], threads))[::-1]
    mistakes = [decision for deal in deals for decision in deal.decisions if decision.mistake]
    totals = {name: sum(getattr(deal.account, name) for deal in deals) for name in _SUMMED}
    return Review(
        names=(record.opponent, record.player) if seat else (record.player, record.opponent),
        target=record.game.target,
        scores=deals[-1].scores,
        account=balanced(start=deals[0].account.start, end=deals[-1].account.end, **totals),
        mistakes=tuple(sorted(mistakes, key=lambda one: (-one.cost, -one.points))),
        deals=deals,
        comments=record.comments.get(0, ()),
        notes=_notes(played, record.helped and not seat),  # any help was seat 0's
    )


def _as_seen(deal: DealRecord, seat: int, game: Game) -> DealRecord:
    """With that seat as seat 0, and without what it may not yet know."""
    pegging = [event for event in deal.events if isinstance(event, Laid | Go | Scored)]
    events = [_pegging_seen(event, seat) for event in pegging]
    other = 1 - seat
    deal = replace(
        deal,
        dealer=deal.dealer ^ seat,
        kept=(deal.kept[seat], deal.kept[other]),
        threw=(deal.threw[seat], deal.threw[other]),
        before=(deal.before[seat], deal.before[other]),
        after=(deal.after[seat], deal.after[other]),
        turns=tuple(turn._replace(seat=turn.seat ^ seat) for turn in deal.turns),
        claims=tuple(claim._replace(seat=claim.seat ^ seat) for claim in deal.claims),
        events=() if deal.unseen.starter else tuple(events[: -1 if deal.unseen.ending else None]),
    )
    if deal.is_over:
        return deal
    hidden = frozenset(deal.hands[THEM]).difference(deal.laid)
    is_turned = all(deal.threw) and not deal.unseen.starter
    unseen = replace(deal.unseen, cards=hidden, starter=not is_turned)
    # Judging a claim would tell what to call.
    claims = deal.claims[:-1] if game.phase == "muggins" else deal.claims
    return replace(deal, unseen=unseen, claims=claims)


def _pegging_seen(event: Laid | Go | Scored, seat: int) -> Event:
    """The calls of a show are left out, since they may name cards that are not known."""
    if isinstance(event, Scored):
        scores = event.scores[seat], event.scores[1 - seat]
        event = replace(event, scores=scores, calls=event.calls if event.source == "play" else ())
    return replace(event, seat=event.seat ^ seat)


def _notes(deals: list[DealRecord], is_helped: bool) -> tuple[str, ...]:
    notes = []
    if unplayed := [deal for deal in deals if deal.unseen.play]:
        notes.append(
            f"Only the throw is judged in {_named(unplayed)}, where the play is left out. "
            "The starter and the pegging there count under the hidden cards."
        )
    if unjudged := [one for one in deals if one.unseen.cards and (one.laid or one.is_played_out)]:
        notes.append(
            f"The opponent's throws and pegging are not judged in {_named(unjudged)}, where some "
            "of their cards are unknown. Any errors of theirs there count under the hidden cards."
        )
    if suitless := [deal for deal in deals if deal.unseen.suits - deal.unseen.cards]:
        notes.append(f"Suits left out in {_named(suitless)} are assumed to make no flush or nobs.")
    if not deals[-1].is_over:
        notes.append(
            f"Deal {deals[-1].number} is not finished, so the account stops at your last throw or "
            "lay."
        )
    if is_helped:
        notes.append("This game was played with help from the oracle, the tutor or undo.")
    return tuple(notes)


def _named(deals: list[DealRecord]) -> str:
    return f"deal{'s' * (len(deals) > 1)} {', '.join(str(deal.number) for deal in deals)}"


def _review_deal(
    deal: DealRecord, game: Game, comments: tuple[str, ...], effort: str
) -> DealReview:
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


def _seen(deal: DealRecord, pair: Hands) -> Hands:
    return pair[ME], tuple(card for card in pair[THEM] if card not in deal.unseen.cards)
