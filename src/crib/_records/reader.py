"""Reads a record by playing it: every move goes through `Game`, which knows the rules."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from crib._cards import GO, name_of, read_typed, text_of
from crib._cards.parts import read_play
from crib._checks import check_choice, check_scores, check_seed, check_target
from crib._errors import CribError, shown
from crib._game.deal import MOST_DEALS
from crib._game.game import COUNTING, Game
from crib._game.history import events_of
from crib._game.moves import cards_like
from crib._game.said import check_said
from crib._notation.play import Said
from crib._notation.scores import read_scores
from crib._players.computer import LEVELS
from crib._records.daily import daily_seed, read_date
from crib._records.hands import Cards, match_cards, read_cards
from crib._records.lines import Section, at_line, read_sections
from crib._records.record import ME, SEATS, THEM, Record, clean_name
from crib._scoring import score
from crib.events import Event, Shown, Turned

if TYPE_CHECKING:
    from crib._cards import Typed


def read_record(source: str | bytes) -> Record:
    """The game that the text describes. An error gives the line and the cause."""
    version, sections = read_sections(source)
    stray = sections[-1].stray
    try:
        record = _replay(version, sections)
    except CribError as error:
        raise stray or error from None
    if stray and record.game.winner is None:
        raise stray
    return record


def _replay(version: int, sections: list[Section]) -> Record:
    heading, *deals = sections
    record = _read_heading(heading, deals)
    game = record.game
    for number, deal in enumerate(deals, 1):
        if version > 1 and game.seed is None and game.phase not in ("deal", "over"):
            _add_deals_to_come(game, number, deals[number - 1 :])
            break
        cards = _replay_deal(game, number, deal)
        record.unseen[number] = cards.unseen
        if cards.assumed:
            deal.comments.append("Suits that were left out are assumed, with no flush and no nobs.")
    record.comments = {n: tuple(section.comments) for n, section in enumerate(sections)}
    return record


def _read_heading(heading: Section, deals: list[Section]) -> Record:
    with heading.reading("player", "Player") as text:
        player = clean_name(text)
    with heading.reading("opponent", "Opponent") as text:
        opponent = clean_name(text)
    with heading.reading("version", "") as text:
        version = _number(text) if text else None
    with heading.reading("helped", "no") as text:
        helped = _is_yes("helped", text)
    with heading.reading("to", "121") as text:
        target = check_target(_number(text))
    with heading.reading("count", "auto") as text:
        counting = check_choice("count", text, COUNTING)
    with heading.reading("strict", "no") as text:
        strict = _is_yes("strict", text)
        if strict and counting == "auto":
            raise CribError("a strict game needs `count: manual` or `count: muggins`")
    with heading.reading("seed", "") as text:
        seed = check_seed(_number(text)) if text else None
    with heading.reading("dealer", "") as text:
        dealer = _seat(text) if text else None
    with heading.reading("start", "0-0") as text:
        *pair, star = read_scores(text)
        scores = check_scores(pair, target)
        dealer = star if dealer is None else dealer
        _check_star(star, dealer)
    with heading.reading("daily", "") as text:
        daily = read_date(text) if text else None
        if daily and (seed, target, counting) != (None, 121, "auto"):
            raise CribError("a daily game is to 121, counts automatically and has no seed")
        if daily and (dealer, scores) != (None, (0, 0)):
            raise CribError("a daily game starts from 0-0, and cuts for the deal")
        seed = daily_seed(daily) if daily else seed
    if seed is not None:
        opponent = opponent.lower() if opponent.lower() in LEVELS else opponent
    elif dealer is None:
        with (deals[0] if deals else heading).reading("dealer") as text:
            dealer = _seat(text)
    given = () if seed is None else None
    game = Game(
        seed,
        deals=given,
        dealer=dealer,
        target=target,
        scores=scores,
        counting=counting,
        strict=strict,
    )
    return Record(game, player, opponent, version, daily, helped)


def _add_deals_to_come(game: Game, number: int, deals: list[Section]) -> None:
    """Given deals that the game has not reached hold their cards and nothing else."""
    to_come = []
    for place, deal in enumerate(deals, number):
        with at_line(deal.line):
            if place > MOST_DEALS:
                raise CribError(f"a game takes at most {MOST_DEALS:,} deals")
            cards = read_cards(deal)
            if any(cards.thrown) or cards.assumed or deal.fields.keys() - {*SEATS, "starter"}:
                raise _unfinished(game, number - 1)
            to_come.append(cards.deal())
    game._deals += tuple(to_come)


def _unfinished(game: Game, number: int) -> CribError:
    return CribError(f"deal {number} is not finished: it awaits a {game.phase}")


def _replay_deal(game: Game, number: int, deal: Section) -> Cards:
    with at_line(deal.line):
        if game.phase == "over":
            raise CribError(f"the game was over before deal {number}")
        if game._dealt + (game.phase == "deal") != number:
            raise _unfinished(game, number - 1)
    dealer = game.dealer
    with deal.reading("dealer", SEATS[dealer]) as text:
        if _seat(text) != dealer:
            raise CribError(f"the dealer of deal {number} is `{SEATS[dealer]}`")
    if game.phase == "deal":
        cards = read_cards(deal)
        game.deal(cards.deal())
    else:
        cards = match_cards(deal, (game.view(ME).hand, game.view(THEM).hand))
    events = _replay_throws(game, deal, cards)
    with deal.reading("starter", "") as text:
        for turned in events_of(Turned, events) if text else ():
            if not cards_like(read_typed(text, "the starter", 1)[0], [turned.starter]):
                raise CribError(f"the starter of this deal is {turned.starter}")
    with deal.reading("play", "") as text:
        events += _replay_play(game, text, cards)
    events += _replay_counts(game, deal)
    hint = " (a flush or nobs needs its suits written)" if cards.assumed else ""
    with deal.reading("crib", ""):
        _check_crib(events, cards, hint)
    with deal.reading("score", "") as text:
        if text:
            *scores, star = read_scores(text)
            _check_star(star, dealer)
            if tuple(scores) != game.scores:
                made = "{}-{}".format(*game.scores)
                raise CribError(f"the cards make the score {made}, not {shown(text)}{hint}")
    return cards


def _check_star(star: int | None, dealer: int | None) -> None:
    if star is not None and star != dealer:
        raise CribError(f"a star marks the dealer, who is `{SEATS[1 - star]}`")


def _replay_throws(game: Game, deal: Section, cards: Cards) -> list[Event]:
    with deal.reading("first", SEATS[1 - game.dealer]) as text:
        first = SEATS.index(check_choice("the first to throw", text, SEATS))
    with deal.reading(SEATS[first], ""):
        if cards.thrown[1 - first] and not cards.thrown[first]:
            raise CribError("the throw is missing: add `threw` and two cards")
    events: list[Event] = []
    for seat in (first, 1 - first):
        with deal.reading(SEATS[seat], ""):
            if cards.thrown[seat]:
                events += game.discard(cards.thrown[seat], seat=seat)
    return events


def _check_crib(events: list[Event], cards: Cards, hint: str) -> None:
    unseen = cards.unseen
    if unseen.crib is None:
        if any(unseen.cards & {*counted.cards} for counted in events_of(Shown, events)):
            raise CribError("their throw is unknown, so add `crib:` with its total or four cards")
        return
    for turned in events_of(Turned, events):
        total = score(cards.thrown[ME] + cards.thrown[THEM], turned.starter, crib=True)
        if total != unseen.crib:
            raise CribError(f"the cards thrown make a crib of {total}, not {unseen.crib}{hint}")


def _replay_play(game: Game, text: str, cards: Cards) -> list[Event]:
    events: list[Event] = []
    latest: tuple[Event, ...] = ()
    for item in read_play(text):
        if isinstance(item, Said):
            check_said(item, latest)
        elif item is GO:
            view = game.view(game.turn or 0)
            if game.phase == "play" and view.pile and view.pile[-1] not in view.kept:
                raise CribError(f"nobody says go after {view.pile[-1]}: there is a card to lay")
        else:
            latest = _replay_lay(game, item, cards)
            events += latest
    return events


def _replay_lay(game: Game, card: Typed, cards: Cards) -> tuple[Event, ...]:
    if game.phase != "play" or game.turn is None:
        raise CribError(f"{name_of(card)} cannot be laid: the play has ended or not begun")
    hand = [held for held in game.view(game.turn).hand if held not in cards.unseen.cards]
    of_any_suit = [held for held in hand if held in cards.assumed and held.rank == card[0]]
    written = [held for held in cards_like(card, hand) if held not in cards.assumed]
    # A card whose suit was written is kept for a lay that names it.
    if not (held := of_any_suit + written if card[1] is None else written + of_any_suit):
        whose = ("my", "their")[game.turn]
        among = text_of(hand) or "the cards left on the `them:` line"
        raise CribError(f"it is {whose} turn, and {name_of(card)} is not among {among}")
    return game.play(held[0])


def _replay_counts(game: Game, deal: Section) -> list[Event]:
    """Claims and muggins calls alternate in the game, but each kind has a line of its own."""
    moves = {"claim": ("claims", game.claim), "muggins": ("muggins", game.muggins)}
    waiting = {}
    events: list[Event] = []
    for key, _ in moves.values():
        with deal.reading(key, "") as text:
            waiting[key] = _numbers(text)
    while game.phase in moves and waiting[moves[game.phase][0]]:
        key, move = moves[game.phase]
        with deal.reading(key):
            events += move(waiting[key].pop(0))
    for key, left in waiting.items():
        with deal.reading(key, ""):
            if left:
                raise CribError(f"there is no turn for the {left[0]} with `count: {game.counting}`")
    return events


def _is_yes(key: str, text: str) -> bool:
    return check_choice(key, text, ("yes", "no")) == "yes"


def _seat(text: str) -> int:
    return SEATS.index(check_choice("the dealer", text, SEATS))


def _number(text: str) -> int:
    if not re.fullmatch(r"\d{1,20}", text):
        raise CribError(f"{shown(text)} is not a whole number")
    return int(text)


def _numbers(text: str) -> list[int]:
    return [_number(word) for word in re.findall(r"[^-‐‑–—−,;/ ]+", text)]
