"""Reads a record deal by deal, and picks up again after a fault so as to find them all."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import TypeVar

from crib._checks import check_choice, check_scores, check_seed, check_target
from crib._errors import CribError, shown
from crib._game.deal import MOST_DEALS, Deal, DealRecord
from crib._game.game import COUNTING, Game, deal_records, give_deal, restarted, seeded_deal
from crib._notation.scores import read_scores
from crib._players import LEVELS
from crib._records.daily import daily_seed, read_date
from crib._records.hands import read_cards
from crib._records.lines import (
    RecordError,
    Section,
    check_star,
    fault_at,
    noting,
    read_number,
    read_seat,
    read_sections,
)
from crib._records.record import ME, SEATS, Record, clean_name
from crib._records.replay import line_faults, replay_deal, unfinished, unread_deal, written_scores

_MOST_FAULTS = 20
_Value = TypeVar("_Value")
# A fault in one of these does not put the deals in doubt.
_NOT_RULES = ("player", "opponent", "version", "helped")


def read_record(text: str | bytes) -> Game:
    """The game that a record describes, ready to go on. An error gives the line and the cause."""
    if not isinstance(text, str | bytes):
        raise CribError(f"a record is read from text or bytes, not {shown(text)}")
    return load_record(text).game


def load_record(source: str | bytes) -> Record:
    """The game, with who played it."""
    return read_deals(source, gaps=False)[0]


def read_deals(source: str | bytes, gaps: bool = True) -> tuple[Record, list[DealRecord]]:
    """With `gaps`, for a review, a deal from a real table may leave out its play.

    No game can go on past such a deal, so the record's game holds only what follows the last.
    """
    version, every = read_sections(source)
    heading, *sections = every
    record = _read_heading(heading, sections[0] if sections else heading)
    is_sure = _are_rules_known(heading)
    deals: list[DealRecord] = []
    # Without the rules, a seed's cards and the claims would show faults that are not there.
    if is_sure or not any({"seed", "daily", "claims"} & {*one.fields} for one in every):
        deals, faults = _replay_deals(record, sections, version, gaps, is_sure)
    else:
        faults = [fault for section in sections for fault in line_faults(section)]
    faults += [fault for section in every for fault in _true_causes(section, section.faults)]
    if faults:
        raise _report(faults)
    record.comments = {number: tuple(section.comments) for number, section in enumerate(every)}
    return record, deals


def _true_causes(section: Section, faults: list[RecordError]) -> list[RecordError]:
    """What seems to be missing may be on a line that could not be read."""
    has_unread = any(not fault.is_lack for fault in section.faults)
    return [fault for fault in faults if not (fault.is_lack and has_unread)]


def _report(faults: list[RecordError]) -> CribError:
    causes = [*dict.fromkeys(map(str, sorted(faults, key=lambda fault: fault.line)))]
    if len(causes) > _MOST_FAULTS:
        causes[_MOST_FAULTS:] = [f"there are more faults after these {_MOST_FAULTS}"]
    return CribError(*causes)


def _replay_deals(
    record: Record, sections: list[Section], version: int, gaps: bool, is_sure: bool
) -> tuple[list[DealRecord], list[RecordError]]:
    """After a fault, a deal is tried from each place where the one before may have ended."""
    opening = record.game
    deals: list[DealRecord] = []
    faults: list[RecordError] = []
    starts, dealers, knows_scores = [opening], [opening.dealer], True
    for place, section in enumerate(sections, 1):
        if section.faults or not is_sure:  # a deal or its dealer may have been lost with a line
            dealers, knows_scores = [dealers[0], 1 - dealers[0]], False
        if not knows_scores:
            starts = [_restart(opening, section, dealer, (0, 0)) for dealer in dealers]
        if not starts:
            faults.append(fault_at(section.line, f"the game was over before deal {section.number}"))
            break
        tries = [replay_deal(one, section, gaps=gaps, knows_scores=knows_scores) for one in starts]
        game, deal, found = min(tries, key=lambda one: len(one[2]))
        dealers = sorted({1 - one.dealer for _, one, its in tries if len(its) == len(found)})
        record.game, later = game, sections[place:]
        if gaps and not found:
            deals.append(_with_moves(deal, game))
        if later and not (found or deal.is_over):
            if version > 1 and opening.seed is None and _add_to_come(game, later, place):
                return deals, faults + later[-1].strays[:1]
            if knows_scores or not _may_be_whole(game, section, deal, gaps):
                found.append(unfinished(game, section, deal, gaps))
        if section.strays and knows_scores and game.winner is None:
            section.faults += section.strays[:1]
        faults += _true_causes(section, found)
        if not later or len(faults) > _MOST_FAULTS:
            break
        if deal.is_played_out and not found:
            starts = [game] * (game.winner is None)
        else:
            ends = _ends(section, deal, found)
            open_ends = [scores for scores in ends if max(scores) < opening.target]
            starts = [_restart(opening, later[0], *one) for one in product(dealers, open_ends)]
            knows_scores = bool(ends)
    return deals, faults


def _may_be_whole(game: Game, section: Section, deal: DealRecord, gaps: bool) -> bool:
    """Whether a deal that began from made-up scores lacks nothing."""
    is_left_out = gaps and "play" not in section and "score" in section
    return is_left_out or game.phase == "over" or game.dealer != deal.dealer


def _with_moves(deal: DealRecord, game: Game) -> DealRecord:
    """A seeded game has by now dealt again."""
    played = [one for one in deal_records(game, -2, tells=True) if one.dealer == deal.dealer][-1]
    moves = {name: getattr(played, name) for name in ("kept", "threw", "turns", "claims", "events")}
    return replace(deal, **moves)


def _ends(section: Section, deal: DealRecord, faults: list[RecordError]) -> list[tuple[int, int]]:
    """Where the cards and the `score:` line disagree, either may be the one that is right."""
    ends = [deal.after] * deal.is_over
    if ends or not any(fault.line == section.line_of("score") for fault in faults):
        with noting([]):
            ends += filter(None, [written_scores(section, deal.target, deal.dealer)])
    return [*dict.fromkeys(ends)]


def _restart(opening: Game, section: Section, dealer: int, scores: tuple[int, int]) -> Game:
    """A game by the same rules that begins with this deal."""
    deals = [] if opening.seed is None else [seeded_deal(opening.seed, section.number)]
    return restarted(opening, deals, dealer, scores)


def _add_to_come(game: Game, sections: list[Section], reached: int) -> bool:
    """Whether these are given deals that the game has not reached, with nothing but cards."""
    for place, section in enumerate(sections, reached + 1):
        if place > MOST_DEALS:
            raise fault_at(section.line, f"a game takes at most {MOST_DEALS:,} deals")
        if section.fields.keys() != {*SEATS, "starter"}:
            return False
        with noting(section.faults):
            deal = read_cards(section, unread_deal(game, place))
            if any(deal.threw) or deal.unseen.suits:
                return False
            give_deal(game, Deal(*deal.hands, deal.starter))
    return True


def _read_heading(heading: Section, first: Section) -> Record:
    """A line with a fault is added to its section's faults, and takes its default."""

    def value(key: str, read: Callable[[str], _Value], default: _Value) -> _Value:
        with noting(heading.faults), heading.reading(key, "") as text:
            if text or (key in heading and default is not None):
                return read(text)
        return default

    player, opponent = (
        value("player", clean_name, "Player"),
        value("opponent", clean_name, "Opponent"),
    )
    version = value("version", read_number, None)
    helped = value("helped", lambda text: _is_yes("helped", text), False)
    target = value("to", lambda text: check_target(read_number(text)), 121)
    counting = value("count", lambda text: check_choice("count", text, COUNTING), "auto")
    strict = value("strict", lambda text: _is_strict(text, counting), False)
    seed = value("seed", lambda text: check_seed(read_number(text)), None)
    named = value("dealer", read_seat, None)
    scores, dealer = value("start", lambda text: _start(text, target, named), ((0, 0), named))
    daily = value("daily", read_date, None)
    with noting(heading.faults), heading.reading("daily", ""):
        if daily and (seed, target, counting) != (None, 121, "auto"):
            raise CribError("a daily game is to 121, counts automatically and has no seed")
        if daily and (dealer, scores) != (None, (0, 0)):
            raise CribError("a daily game starts from 0-0, and cuts for the deal")
    seed = daily_seed(daily) if daily else seed
    if seed is not None:
        opponent = opponent.lower() if opponent.lower() in LEVELS else opponent
    elif dealer is None:
        dealer = ME
        if not {"seed", "daily", "dealer", "start"} & _faulty_keys(heading):
            with noting(first.faults), first.reading("dealer") as text:
                dealer = read_seat(text)
    game = Game(
        seed,
        deals=() if seed is None else None,
        dealer=dealer,
        target=target,
        scores=scores,
        counting=counting,
        strict=strict,
    )
    return Record(game, player, opponent, version, daily, helped)


def _are_rules_known(heading: Section) -> bool:
    harmless = {heading.line_of(key) for key in _NOT_RULES}
    return all(fault.line in harmless for fault in heading.faults)


def _faulty_keys(heading: Section) -> set[str]:
    lines = {fault.line for fault in heading.faults}
    return {key for key in heading.fields if heading.line_of(key) in lines}


def _start(text: str, target: int, dealer: int | None) -> tuple[tuple[int, int], int | None]:
    *pair, star = read_scores(text)
    dealer = star if dealer is None else dealer
    check_star(star, dealer)
    return check_scores(pair, target), dealer


def _is_strict(text: str, counting: str) -> bool:
    strict = _is_yes("strict", text)
    if strict and counting == "auto":
        raise CribError("a strict game needs `count: manual` or `count: muggins`")
    return strict


def _is_yes(key: str, text: str) -> bool:
    return check_choice(key, text, ("yes", "no")) == "yes"
