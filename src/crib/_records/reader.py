"""Reads a record by playing it: every move goes through `Game`, which knows the rules."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from crib._cards import GO, Card, name_of, read_typed, text_of
from crib._checks import check_choice, check_seed, check_target
from crib._errors import CribError, shown
from crib._game.deal import Deal
from crib._game.game import COUNTING, Game
from crib._game.history import deals_of, events_of
from crib._game.moves import cards_like
from crib._players.computer import LEVELS
from crib._records.daily import daily_seed, read_date
from crib._records.hands import Hand, read_hands
from crib._records.lines import Section, at_line, read_sections
from crib._records.record import ME, SEATS, THEM, Record, Unseen, clean_name
from crib._scoring import score
from crib.events import Dealt, Shown, Turned

if TYPE_CHECKING:
    from crib._cards import Typed


def read_record(source: str | bytes) -> Record:
    """The game that the text describes. An error gives the line and the cause."""
    heading, *deals = read_sections(source)
    record = _read_heading(heading, deals)
    for number, deal in enumerate(deals, 1):
        record.unseen[number] = _replay_deal(record.game, number, deal)
    record.comments = {n: tuple(section.comments) for n, section in enumerate([heading, *deals])}
    return record


def _read_heading(heading: Section, deals: list[Section]) -> Record:
    with heading.reading("player", "Player") as text:
        player = clean_name(text)
    with heading.reading("opponent", "Opponent") as text:
        opponent = clean_name(text)
    with heading.reading("version", "") as text:
        version = _number(text) if text else None
    with heading.reading("helped", "no") as text:
        helped = check_choice("helped", text, ("yes", "no")) == "yes"
    with heading.reading("to", "121") as text:
        target = check_target(_number(text))
    with heading.reading("count", "auto") as text:
        counting = check_choice("count", text, COUNTING)
    with heading.reading("seed", "") as text:
        seed = check_seed(_number(text)) if text else None
    with heading.reading("daily", "") as text:
        daily = read_date(text) if text else None
        if daily and (seed, target, counting) != (None, 121, "auto"):
            raise CribError("a daily game is to 121, counts automatically and has no seed")
    if daily or seed is not None:
        opponent = opponent.lower() if opponent.lower() in LEVELS else opponent
        game = Game(daily_seed(daily) if daily else seed, target=target, counting=counting)
    else:
        with (deals[0] if deals else heading).reading("dealer") as text:
            game = Game(deals=(), dealer=_seat(text), target=target, counting=counting)
    return Record(game, player, opponent, version, daily, helped)


def _replay_deal(game: Game, number: int, deal: Section) -> Unseen:
    with at_line(deal.line):
        if game.phase == "over":
            raise CribError(f"the game was over before deal {number}")
        if len(deals_of(game.events)) + (game.phase == "deal") != number:
            raise CribError(f"deal {number - 1} is not finished: it awaits a {game.phase}")
    with deal.reading("dealer", SEATS[game.dealer]) as text:
        if _seat(text) != game.dealer:
            raise CribError(f"the dealer of deal {number} is `{SEATS[game.dealer]}`")
    pone, dealer = 1 - game.dealer, game.dealer
    hands, unseen = read_hands(deal, is_seeded=game.seed is not None)
    _deal_cards(game, deal, hands)
    for seat in (pone, dealer):
        if hands[seat].thrown:
            with deal.reading(SEATS[seat if game.turn == seat else pone], ""):
                if game.turn != seat:
                    raise CribError("the throw is missing: add `threw` and two cards")
                game.discard(hands[seat].thrown)
    with deal.reading("starter", "") as text:
        for turned in events_of(Turned, deals_of(game.events)[-1]) if text else ():
            if Card(text) != turned.starter:
                raise CribError(f"the starter of this deal is {turned.starter}")
    with deal.reading("play", "") as text:
        for card in read_typed(text, "the play", goes=True):
            _replay_lay(game, card, unseen)
    _replay_counts(game, deal)
    with deal.reading("crib", ""):
        _check_crib(game, number, hands, unseen)
    with deal.reading("score", "") as text:
        if text and tuple(_numbers(text)) != game.scores:
            raise CribError(
                "the cards make the score {}-{}, not ".format(*game.scores) + shown(text)
            )
    return unseen


def _deal_cards(game: Game, deal: Section, hands: tuple[Hand, Hand]) -> None:
    """Deals the cards written, or checks them against those that the seed has dealt."""
    if game.phase == "deal":
        with deal.reading("starter") as text:
            starter = Card(text)
        with at_line(deal.line):
            game.deal(Deal(hands[ME].cards, hands[THEM].cards, starter))
    for seat, dealt in enumerate(events_of(Dealt, game.events)[-1].hands):
        with deal.reading(SEATS[seat], ""):
            if set(hands[seat].cards) != set(dealt):
                raise CribError("these are not the cards that this game's seed or date deals")


def _check_crib(game: Game, number: int, hands: tuple[Hand, Hand], unseen: Unseen) -> None:
    events = deals_of(game.events)[number - 1]
    if unseen.crib is None:
        if any(unseen.cards & {*counted.cards} for counted in events_of(Shown, events)):
            raise CribError("their throw is unknown, so add `crib:` with its total or four cards")
        return
    for turned in events_of(Turned, events):
        total = score(hands[ME].thrown + hands[THEM].thrown, turned.starter, crib=True)
        if total != unseen.crib:
            raise CribError(f"the cards thrown make a crib of {total}, not {unseen.crib}")


def _replay_lay(game: Game, card: Typed, unseen: Unseen) -> None:
    if card is GO:
        view = game.view(game.turn or 0)
        if game.phase == "play" and view.pile and view.pile[-1] not in view.kept:
            raise CribError(f"nobody says go after {view.pile[-1]}: there is a card to lay")
        return
    if game.phase != "play" or game.turn is None:
        raise CribError(f"{name_of(card)} cannot be laid: the play has ended or not begun")
    hand = [held for held in game.view(game.turn).hand if held not in unseen.cards]
    if not (held := cards_like(card, hand)):
        whose = ("my", "their")[game.turn]
        among = text_of(hand) or "the cards left on the `them:` line"
        raise CribError(f"it is {whose} turn, and {name_of(card)} is not among {among}")
    game.play(held[0])


def _replay_counts(game: Game, deal: Section) -> None:
    """Claims and muggins calls alternate in the game, but each kind has a line of its own."""
    moves = {"claim": ("claims", game.claim), "muggins": ("muggins", game.muggins)}
    waiting = {}
    for key, _ in moves.values():
        with deal.reading(key, "") as text:
            waiting[key] = _numbers(text)
    while game.phase in moves and waiting[moves[game.phase][0]]:
        key, move = moves[game.phase]
        with deal.reading(key):
            move(waiting[key].pop(0))
    for key, left in waiting.items():
        with deal.reading(key, ""):
            if left:
                raise CribError(f"there is no turn for the {left[0]} with `count: {game.counting}`")


def _seat(text: str) -> int:
    return SEATS.index(check_choice("the dealer", text, SEATS))


def _number(text: str) -> int:
    if not re.fullmatch(r"\d{1,20}", text):
        raise CribError(f"{shown(text)} is not a whole number")
    return int(text)


def _numbers(text: str) -> list[int]:
    return [_number(word) for word in re.findall(r"[^-‐‑–—−,; ]+", text)]
