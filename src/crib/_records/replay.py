"""Reads one deal by playing it: every move goes through `Game`, which knows the rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from crib import _core
from crib._cards import GO, PACK, Card, Typed, cards_like, mask_of, name_of, text_of, without_suits
from crib._cards.parts import read_play
from crib._errors import CribError, shown
from crib._game.deal import Deal, DealRecord, Unseen
from crib._game.game import BEST_HAND, Game, deal_records, give_deal, make_move
from crib._game.log import check_said
from crib._notation.play import Said
from crib._notation.scores import read_scores
from crib._records.hands import check_cards, match_cards, possible_cribs, read_cards
from crib._records.lines import (
    RecordError,
    Section,
    check_star,
    fault_at,
    noting,
    read_number,
    read_seat,
)
from crib._records.record import ME, SEATS, THEM
from crib._scoring import score
from crib.events import Shown

_Play = Sequence[Typed | Said]


def replay_deal(
    start: Game, section: Section, *, gaps: bool, knows_scores: bool
) -> tuple[Game, DealRecord, list[RecordError]]:
    """The game and the deal as far as they got, and the faults.

    `gaps` lets the play be left out. Without `knows_scores`, `start` has made-up ones.
    """
    game, deal = start, unread_deal(start, section.number)
    faults: list[RecordError] = []
    with noting(faults), section.reading("dealer", SEATS[start.dealer]) as text:
        if read_seat(text) != start.dealer:
            raise CribError(f"the dealer of deal {section.number} is `{SEATS[start.dealer]}`")
    with noting(faults):
        with section.reading("play", "") as text:
            play = _read_play(text)
        laid = _cards_in(play)
        may_lack_play = gaps and not laid and start.phase == "deal"
        if start.phase != "deal":
            deal = match_cards(section, deal)
        elif gaps or laid or "starter" in section or "score" not in section:
            deal = read_cards(section, deal, laid, needs_starter=not may_lack_play)
        else:
            raise _no_play(section)
        crib_faults: list[RecordError] = []
        with noting(crib_faults), section.reading("crib", ""):
            deal = _with_crib_written(deal)
        faults += crib_faults
        game = _played(start, section, deal, play)
        written = written_scores(section, start.target, start.dealer)
        if knows_scores and not crib_faults:
            if deal.unseen.crib is None and _shows_stand_ins(game, deal):
                if not written and not (gaps and start.counting == "auto"):
                    raise _no_crib(section)
                deal = _with_crib_left_over(start, section, deal, play, written)
                game = _played(start, section, deal, play)
            deal = _ended(deal, game)
            if written and written != game.scores:
                deal = _with_scores_written(game, section, deal, written, may_lack_play)
    for fault in faults:
        fault.args = (without_suits(str(fault), deal.unseen.suits),)
    # The replay stops at the first line that it cannot read.
    return game, deal, faults and faults + line_faults(section)


def unread_deal(start: Game, number: int) -> DealRecord:
    """The deal that the game has dealt, or else one that has no cards yet."""
    if start.phase != "deal":
        return replace(deal_records(start, -1)[0], number=number)
    return DealRecord(
        number=number,
        dealer=start.dealer,
        target=start.target,
        kept=((), ()),
        threw=((), ()),
        starter=PACK[0],
        before=start.scores,
        after=start.scores,
        unseen=Unseen(starter=True),
    )


def line_faults(section: Section) -> list[RecordError]:
    """What is wrong with each line on its own."""
    readers: dict[str, Callable[[str], object]] = {
        "dealer": read_seat,
        "play": _read_play,
        "score": read_scores,
        "claims": _numbers,
        "muggins": _numbers,
    }
    faults: list[RecordError] = []
    for key in section.fields:
        with noting(faults), section.reading(key) as text:
            check_cards(key, text)
            if text and key in readers:
                readers[key](text)
    return faults


def written_scores(section: Section, target: int, dealer: int | None) -> tuple[int, int] | None:
    """A winner's may be written past the target."""
    with section.reading("score", "") as text:
        if not text:
            return None
        mine, theirs, star = read_scores(text)
        check_star(star, dealer)
        return min(mine, target), min(theirs, target)


def unfinished(game: Game, section: Section, deal: DealRecord, gaps: bool) -> RecordError:
    """What a deal that stops short is missing."""
    if deal.unseen.ending:
        return _no_crib(section)
    if game.phase == "discard":
        return _no_throw(section, game.turn or ME)
    if game.phase != "play":
        key = "claims" if game.phase == "claim" else "muggins"
        return section.lack(key, f"deal {deal.number} is not finished: `{key}:` lacks a count")
    if laid := len(game.view(ME).played):
        return section.lack("play", f"the play stops after {laid} of its 8 cards")
    if not gaps or game.seed is not None:
        return _no_play(section)
    if written_scores(section, game.target, deal.dealer):
        cause = "nobody has scored in this deal's play and show: write the totals after them"
        return fault_at(section.line_of("score"), cause)
    return _no_play(section, ", or `score:` for a review of the throw alone")


def _read_play(text: str) -> _Play:
    """A doubtful `a go` has an ace if that makes the eight cards of a whole play."""
    try:
        return read_play(text)
    except CribError:
        if len(_cards_in(play := read_play(text.replace(" a go", " A go")))) != 8:
            raise
        return play


def _cards_in(play: _Play) -> list[Typed]:
    return [item for item in play if not isinstance(item, Said) and item is not GO]


def _no_play(section: Section, other: str = "") -> RecordError:
    return section.lack("play", f"the play of deal {section.number} is missing: add `play:`{other}")


def _no_throw(section: Section, seat: int) -> RecordError:
    return section.lack(SEATS[seat], "the throw is missing: add `threw` and two cards")


def _no_crib(section: Section) -> RecordError:
    return section.lack("crib", "their throw is unknown, so add `crib:` or `score:`")


def _played(start: Game, section: Section, deal: DealRecord, play: _Play) -> Game:
    game = start.copy()
    if game.phase == "deal":
        give_deal(game, Deal(*deal.hands, deal.starter))
    with section.reading("first", SEATS[1 - deal.dealer]) as text:
        first = read_seat(text, "the first to throw")
    for seat in (first, 1 - first):
        if deal.threw[seat]:
            game.move(deal.threw[seat], seat=seat)
        elif play or (seat == first and any(deal.threw)):
            raise _no_throw(section, seat)
    with section.reading("play", ""):
        _replay_play(game, play, deal.unseen)
    if "claims" in section or "muggins" in section:
        _replay_counts(game, section, deal)
    return game


def _is_counted(game: Game, deal: DealRecord) -> bool:
    return game.phase == "over" or game.dealer != deal.dealer


def _shows_stand_ins(game: Game, deal: DealRecord) -> bool:
    events = deal_records(game, -1, tells=True)[0].events if deal.unseen.cards else ()
    return any(isinstance(one, Shown) and deal.unseen.cards & {*one.cards} for one in events)


def _ended(deal: DealRecord, game: Game) -> DealRecord:
    """With the game's scores, less a crib that nothing tells."""
    if not deal.unseen.ending or game.winner is not None:
        unseen = replace(deal.unseen, ending=False)  # even the least crib may end the game
        return replace(deal, after=game.scores, is_over=_is_counted(game, deal), unseen=unseen)
    scores = [*game.scores]
    scores[deal.dealer] -= deal.unseen.crib or 0
    return replace(deal, after=(scores[ME], scores[THEM]))


def _with_crib_written(deal: DealRecord) -> DealRecord:
    """With stand-ins that make the total on the `crib:` line. Known cards must make it."""
    if (written := deal.unseen.crib) is None or not all(deal.threw):
        return deal
    if deal.is_crib_hidden:
        if written not in (cribs := possible_cribs(deal)):
            raise CribError(_no_such_crib(deal, written))
        return cribs[written]
    if (total := score(deal.threw[ME] + deal.threw[THEM], deal.starter, crib=True)) != written:
        raise CribError(f"the cards thrown make a crib of {total}, not {written}{_hint(deal)}")
    return deal


def _with_crib_left_over(
    start: Game, section: Section, deal: DealRecord, play: _Play, written: tuple[int, int] | None
) -> DealRecord:
    """With the least crib that gives the scores written, if any are."""
    cribs = possible_cribs(deal)
    if written is None:
        least = cribs[min(cribs)]
        return replace(least, unseen=replace(least.unseen, ending=True))
    reached, dealer = {}, deal.dealer
    for total, fitted in cribs.items():
        with noting([]):  # a larger crib may end the game before the last muggins call
            reached[total] = _played(start, section, fitted, play).scores
            if reached[total] == written:
                return fitted
    total, scores = next(iter(reached.items()))
    if scores[1 - dealer] != written[1 - dealer]:
        whose = ("my", "their")[1 - dealer]
        cause = f"the cards make {whose} score {scores[1 - dealer]}, not {written[1 - dealer]}"
    elif (left := total + written[dealer] - scores[dealer]) < 0:
        whose = ("my", "their")[dealer]
        cause = f"the cards make {whose} score {scores[dealer] - total} even before the crib"
    else:
        cause = f"this leaves {left} for the crib, but {_no_such_crib(deal, left)}"
    raise fault_at(section.line_of("score"), cause + _hint(deal))


def _with_scores_written(
    game: Game, section: Section, deal: DealRecord, written: tuple[int, int], may_lack_play: bool
) -> DealRecord:
    """They are not the game's, which is right only if the play is left out."""
    with section.reading("score") as text:
        if deal.is_over:
            is_swapped = read_scores(text)[:2] == game.scores[::-1]
            hint = ": write yours first" if is_swapped else _hint(deal)
            made = "{}-{}".format(*game.scores)
            raise CribError(f"the cards make the score {made}, not {shown(text)}{hint}")
        if not may_lack_play or game.phase != "play":
            raise unfinished(game, section, deal, gaps=False)
        deal = replace(deal, after=written, is_over=True, unseen=replace(deal.unseen, play=True))
        _check_gain(deal, game)
        return deal


def _no_such_crib(deal: DealRecord, total: int) -> str:
    return f"no crib with {text_of(deal.threw[ME])} and the starter {deal.starter} counts {total}"


def _hint(deal: DealRecord) -> str:
    return " (a flush or nobs needs its suits written)" if deal.unseen.suits else ""


def _replay_play(game: Game, play: _Play, unseen: Unseen) -> None:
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


def _replay_counts(game: Game, section: Section, deal: DealRecord) -> None:
    """Claims and muggins calls alternate in the game, but each kind has a line of its own."""
    keys, waiting = {"claim": "claims", "muggins": "muggins"}, {}
    for key in keys.values():
        with section.reading(key, "") as text:
            waiting[key] = _numbers(text)
    while game.phase in keys and waiting[key := keys[game.phase]]:
        with section.reading(key):
            make_move(game, waiting[key].pop(0))
    for key, left in waiting.items():
        with section.reading(key, ""):
            if left and not _is_counted(game, deal) and game.counting != "auto":
                raise unfinished(game, section, deal, gaps=False)
            if left:
                raise CribError(f"there is no turn for the {left[0]} with `count: {game.counting}`")


def _numbers(text: str) -> list[int]:
    return [read_number(word) for word in re.findall(r"[^-‐‑–—−,;/ ]+", text)]


def _check_gain(deal: DealRecord, game: Game) -> None:
    """For a deal whose play is left out. It refuses only what no unknown cards or play gain."""
    if min(deal.after) == deal.target:
        raise CribError(f"only one side can reach {deal.target}: write where the loser stopped")
    advice = "write the totals after the deal, yours first"
    gains = [after - before for after, before in zip(deal.after, deal.before, strict=True)]
    if min(gains) < 0:
        raise CribError("the score cannot fall from {}-{}: {}".format(*deal.before, advice))
    for seat, gain in enumerate(gains):
        if not _can_gain(deal, game, seat, gain):
            who = f"{SEATS[seat]} as {'dealer' if seat == deal.dealer else 'pone'}"
            starter = "" if deal.unseen.starter else f" and the starter is {deal.starter}"
            cards = f"I keep {text_of(deal.kept[ME])}{starter}"
            raise CribError(f"no deal scores {gain} for {who} when {cards}: {advice}")


def _can_gain(deal: DealRecord, game: Game, seat: int, gain: int) -> bool:
    free, starters = deal.cards_unseen(), [deal.starter]
    if deal.unseen.starter or deal.starter in deal.unseen.suits:
        free.append(deal.starter)
        starters = [card for card in free if deal.unseen.starter or card.rank == deal.starter.rank]
    shows = [_show_limits(deal, seat, mask_of(free), starter) for starter in starters]
    least, most = min(least for least, _ in shows), max(most for _, most in shows)
    if game.counting == "muggins" or game.strict:
        most += 3 * BEST_HAND  # from the other side's slips
    if game.counting != "auto":
        least = 0
    # The end of the game may cut the play short.
    most_pegged = deal.target if deal.target in deal.after else gain - least
    hands = mask_of(deal.kept[ME]), mask_of(_known(deal, deal.kept[THEM]))
    return _core.can_peg(*hands, mask_of(free), deal.dealer, seat, gain - most, most_pegged)


def _show_limits(deal: DealRecord, seat: int, free: int, starter: Card) -> tuple[int, int]:
    """The least and the most that the seat scores outside the play."""
    least = most = _core.heels(starter) if seat == deal.dealer else 0
    shows = [(deal.kept[seat], False), (deal.threw[ME] + deal.threw[THEM], True)]
    for cards, is_crib in shows[: 1 + (seat == deal.dealer)]:
        known, low, high = _known(deal, cards), 0, BEST_HAND
        if known:
            low, high = _core.show_limits(mask_of(known), free, starter, is_crib)
        # Suits that were left out may add a flush and nobs.
        nobs, flush = bool(deal.unseen.suits), 5 * deal.unseen.may_flush(known)
        least, most = least + low, most + high + nobs + flush
    return least, most


def _known(deal: DealRecord, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card not in deal.unseen.cards)
