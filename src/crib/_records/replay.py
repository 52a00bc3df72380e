"""Reads one deal by playing it: every move goes through `Game`, which knows the rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from crib._cards import GO, PACK, Card, Typed, name_of, read_typed, text_of
from crib._cards.parts import read_play
from crib._errors import CribError, shown
from crib._game.game import Game, give_deal, make_move
from crib._game.history import deals_of, events_of
from crib._game.moves import cards_like
from crib._game.said import check_said
from crib._notation.play import Said
from crib._notation.scores import read_scores
from crib._records.hands import Cards, check_cards, match_cards, read_cards
from crib._records.laid import WHOLE_PLAY
from crib._records.lines import (
    RecordError,
    Section,
    check_star,
    fault_at,
    noting,
    read_number,
    read_seat,
)
from crib._records.record import ME, SEATS, THEM, Unseen, without_suits
from crib._scoring import score
from crib.events import Shown


@dataclass
class Replay:
    """How far a deal got. `scores` are those that it ends on, if it has an end that is known."""

    game: Game
    dealer: int
    unseen: Unseen = field(default_factory=Unseen)
    faults: list[RecordError] = field(default_factory=list)
    scores: tuple[int, int] | None = None

    @property
    def is_played_out(self) -> bool:
        return _is_counted(self.game, self.dealer) and not self.unseen.ending


def _is_counted(game: Game, dealer: int) -> bool:
    return game.phase in ("deal", "over") or game.dealer != dealer


def replay_deal(start: Game, deal: Section, *, gaps: bool, knows_scores: bool) -> Replay:
    """`gaps` lets the play be left out. Without `knows_scores`, `start` has made-up ones."""
    replay = Replay(start, start.dealer)
    with noting(replay.faults), deal.reading("dealer", SEATS[start.dealer]) as text:
        if read_seat(text) != start.dealer:
            raise CribError(f"the dealer of deal {deal.number} is `{SEATS[start.dealer]}`")
    with noting(replay.faults):
        _replay(replay, deal, gaps, knows_scores)
    for fault in replay.faults:
        fault.args = (without_suits(str(fault), replay.unseen.suits),)
    if replay.faults:  # the replay stopped at the first line that it could not read
        replay.faults += line_faults(deal)
    return replay


def line_faults(deal: Section) -> list[RecordError]:
    """What is wrong with each line on its own."""
    readers: dict[str, Callable[[str], object]] = {
        "dealer": read_seat,
        "play": read_play,
        "score": read_scores,
    }
    faults: list[RecordError] = []
    for key in deal.fields:
        with noting(faults), deal.reading(key) as text:
            check_cards(key, text)
            if text and key in readers:
                readers[key](text)
            elif key in ("claims", "muggins"):
                _numbers(text)
    return faults


def written_scores(deal: Section, target: int) -> tuple[int, int] | None:
    """A winner's may be written past the target."""
    with deal.reading("score", "") as text:
        if not text:
            return None
        mine, theirs, _ = read_scores(text)
        return min(mine, target), min(theirs, target)


def unfinished(replay: Replay, deal: Section, gaps: bool) -> RecordError:
    """What a deal that stops short is missing."""
    phase, laid = replay.game.phase, len(replay.game.view(ME).played)
    if replay.unseen.ending:
        return _no_crib(deal)
    if phase == "discard":
        return _no_throw(deal, replay.game.turn or ME)
    if phase != "play":
        key = "claims" if phase == "claim" else "muggins"
        return deal.lack(key, f"deal {deal.number} is not finished: `{key}:` lacks a count")
    if laid:
        return deal.lack("play", f"the play stops after {laid} of its {WHOLE_PLAY} cards")
    return _no_play(deal, gaps and replay.game.seed is None)


def _no_play(deal: Section, may_be_left_out: bool = False) -> RecordError:
    other = ", or `score:` for a review of the throw alone" * may_be_left_out
    return deal.lack("play", f"the play of deal {deal.number} is missing: add `play:`{other}")


def _replay(replay: Replay, deal: Section, gaps: bool, knows_scores: bool) -> None:
    start = replay.game
    with deal.reading("play", "") as text:
        play = read_play(text)
    laid = [item for item in play if not isinstance(item, Said) and item is not GO]
    may_lack_play = gaps and not laid and start.phase == "deal"
    if start.phase == "deal":
        if not (gaps or laid or "starter" in deal) and "score" in deal:
            raise _no_play(deal)
        cards = read_cards(deal, start.dealer, laid, needs_starter=not may_lack_play)
    else:
        cards = match_cards(deal, (start.view(ME).hand, start.view(THEM).hand))
    replay.unseen = cards.unseen
    if cards.is_crib_hidden and (total := cards.unseen.crib) is not None:
        with noting(replay.faults), deal.reading("crib"):
            if total not in (cribs := cards.by_crib()):
                raise CribError(_no_such_crib(cards, total))
            cards = cribs[total]
    is_crib_sound = not cards.is_crib_hidden or not any(
        fault.line == deal.line_of("crib") for fault in replay.faults
    )
    replay.game, replay.unseen = _moves(start, deal, cards, play), cards.unseen
    if not is_crib_sound:
        return
    _check_crib(deal, cards, cards.starter or start._state.starter)
    written = written_scores(deal, start.target)
    if written:
        with deal.reading("score") as text:
            check_star(read_scores(text)[2], start.dealer)
    if not knows_scores:
        return
    if cards.unseen.cards and cards.unseen.crib is None and _shows_stand_ins(replay.game, cards):
        if not written and not (gaps and start.counting == "auto"):
            raise _no_crib(deal)
        cards = _fit_crib(start, deal, cards, play, written)
        replay.game = _moves(start, deal, cards, play)
        replay.unseen = replace(cards.unseen, ending=not written and replay.game.winner is None)
    if replay.is_played_out:
        replay.scores = replay.game.scores
    if written in (None, replay.game.scores):
        return
    with deal.reading("score") as text:
        if replay.is_played_out:
            raise CribError(_wrong_score(replay.game.scores, text, cards))
        if not (written and may_lack_play and replay.game.phase == "play"):
            raise unfinished(replay, deal, gaps)
        _check_gain(start, written)
    replay.scores, replay.unseen = written, replace(cards.unseen, scores=written)


def _moves(start: Game, deal: Section, cards: Cards, play: Sequence[Typed | Said]) -> Game:
    game = start.copy()
    if game.phase == "deal":
        give_deal(game, cards.deal())
    _replay_throws(game, deal, cards)
    if play and game.phase == "discard":
        raise _no_throw(deal, game.turn or ME)
    with deal.reading("starter", "") as text:
        turned = text and not cards.starter and game.view(ME).starter
        if turned and not cards_like(read_typed(text, "the starter", 1)[0], [turned]):
            raise CribError(f"the starter of this deal is {turned}")
    with deal.reading("play", ""):
        _replay_play(game, play, cards.unseen)
    if "claims" in deal or "muggins" in deal:
        _replay_counts(game, start.dealer, deal)
    return game


def _no_throw(deal: Section, seat: int) -> RecordError:
    return deal.lack(SEATS[seat], "the throw is missing: add `threw` and two cards")


def _no_crib(deal: Section) -> RecordError:
    return deal.lack("crib", "their throw is unknown, so add `crib:` or `score:`")


def _replay_throws(game: Game, deal: Section, cards: Cards) -> None:
    with deal.reading("first", SEATS[1 - game.dealer]) as text:
        first = read_seat(text, "the first to throw")
    if cards.thrown[1 - first] and not cards.thrown[first]:
        raise _no_throw(deal, first)
    for seat in (first, 1 - first):
        with deal.reading(SEATS[seat], ""):
            if cards.thrown[seat]:
                game.move(cards.thrown[seat], seat=seat)


def _shows_stand_ins(game: Game, cards: Cards) -> bool:
    shows = events_of(Shown, deals_of(game.events)[-1])
    return any(cards.unseen.cards & {*counted.cards} for counted in shows)


def _check_crib(deal: Section, cards: Cards, starter: Card) -> None:
    if (written := cards.unseen.crib) is not None and all(cards.thrown):
        total = score(cards.thrown[ME] + cards.thrown[THEM], starter, crib=True)
        if total != written:
            cause = f"the cards thrown make a crib of {total}, not {written}{_hint(cards)}"
            raise fault_at(deal.line_of("crib"), cause)


def _fit_crib(
    start: Game,
    deal: Section,
    cards: Cards,
    play: Sequence[Typed | Said],
    written: tuple[int, int] | None,
) -> Cards:
    """The cards with the least crib that gives the scores written, if any are."""
    cribs = cards.by_crib()
    if written is None:
        return cribs[min(cribs)]
    reached, dealer = {}, start.dealer
    for total, fitted in cribs.items():
        with noting([]):  # a larger crib may end the game before the last muggins call
            reached[total] = _moves(start, deal, fitted, play).scores
            if reached[total] == written:
                return fitted
    least, scores = next(iter(reached.items()))
    if scores[1 - dealer] != written[1 - dealer]:
        whose = ("my", "their")[1 - dealer]
        cause = f"the cards make {whose} score {scores[1 - dealer]}, not {written[1 - dealer]}"
    elif (left := least + written[dealer] - scores[dealer]) < 0:
        whose = ("my", "their")[dealer]
        cause = f"the cards make {whose} score {scores[dealer] - least} even before the crib"
    else:
        cause = f"this leaves {left} for the crib, but {_no_such_crib(cards, left)}"
    raise fault_at(deal.line_of("score"), cause + _hint(cards))


def _no_such_crib(cards: Cards, total: int) -> str:
    return (
        f"no crib with {text_of(cards.thrown[ME])} and the starter {cards.starter} counts {total}"
    )


def _hint(cards: Cards) -> str:
    return " (a flush or nobs needs its suits written)" if cards.unseen.suits else ""


def _wrong_score(made: tuple[int, int], text: str, cards: Cards) -> str:
    hint = ": write yours first" if read_scores(text)[:2] == made[::-1] else _hint(cards)
    return f"the cards make the score {made[0]}-{made[1]}, not {shown(text)}{hint}"


def _check_gain(start: Game, after: tuple[int, int]) -> None:
    if min(after) == start.target:
        raise CribError(f"only one side can reach {start.target}: write where the loser stopped")
    if any(now < before for now, before in zip(after, start.scores, strict=True)):
        raise CribError(
            "the score cannot fall from {}-{}: write the totals after the deal, yours first".format(
                *start.scores
            )
        )


def _replay_play(game: Game, play: Sequence[Typed | Said], unseen: Unseen) -> None:
    has_calls = Said in map(type, play)  # only then are the events worth building
    lay, latest = game.play if has_calls else game.move, None
    for item in play:
        if isinstance(item, Said):
            check_said(item, latest or ())
        elif item is GO:
            view = game.view(game.turn or 0)
            if game.phase == "play" and view.pile and view.pile[-1] not in view.kept:
                raise CribError(f"nobody says go after {view.pile[-1]}: there is a card to lay")
        else:
            latest = lay(_card_meant(game, item, unseen))


def _card_meant(game: Game, card: Typed, unseen: Unseen) -> Card:
    if game.phase != "play" or game.turn is None:
        ended = (
            "game is over at {}-{}".format(*game.scores)
            if game.phase == "over"
            else "play has ended"
        )
        raise CribError(f"{name_of(card)} cannot be laid: the {ended}")
    hand, (rank, suit) = game.view(game.turn).hand, card
    named = None if suit is None else PACK[4 * rank + suit]
    if named and named in hand and named not in unseen.cards and named not in unseen.suits:
        return named
    hand = tuple(held for held in hand if held not in unseen.cards)
    # A card whose suit was written is kept for a lay that names it.
    assumed = [held for held in hand if held in unseen.suits and held.rank == rank]
    for held in assumed + cards_like(card, hand):
        return held
    whose = ("my", "their")[game.turn]
    among = text_of(hand) or "the cards left on the `them:` line"
    raise CribError(f"it is {whose} turn, and {name_of(card)} is not among {among}")


def _replay_counts(game: Game, dealer: int, deal: Section) -> None:
    """Claims and muggins calls alternate in the game, but each kind has a line of its own."""
    keys, waiting = {"claim": "claims", "muggins": "muggins"}, {}
    for key in keys.values():
        with deal.reading(key, "") as text:
            waiting[key] = _numbers(text)
    while game.phase in keys and waiting[key := keys[game.phase]]:
        with deal.reading(key):
            make_move(game, waiting[key].pop(0))
    for key, left in waiting.items():
        with deal.reading(key, ""):
            if left and not _is_counted(game, dealer) and game.counting != "auto":
                raise unfinished(Replay(game, dealer), deal, gaps=False)
            if left:
                raise CribError(f"there is no turn for the {left[0]} with `count: {game.counting}`")


def _numbers(text: str) -> list[int]:
    return [read_number(word) for word in re.findall(r"[^-‐‑–—−,;/ ]+", text)]
