"""Reads a record deal by deal, and picks up again after a fault so as to find them all."""

from itertools import compress, product

from crib import _core
from crib._cards import PACK
from crib._errors import CribError, FaultsError
from crib._game.deal import MOST_DEALS, Deal
from crib._game.game import Game
from crib._records.hands import read_cards
from crib._records.heading import are_rules_known, read_heading
from crib._records.lines import RecordError, Section, fault_at, noting, read_sections
from crib._records.record import SEATS, Record
from crib._records.replay import Replay, line_faults, replay_deal, unfinished, written_scores

_MOST_FAULTS = 20
_ASSUMED = "Suits that were left out are assumed, with no flush and no nobs."


def read_record(source: str | bytes, *, gaps: bool = False) -> Record:
    """The game that the text describes. An error gives each fault's line and cause.

    With `gaps`, a deal from a real table may leave out its play. Such a record can be reviewed,
    but not played on or written.
    """
    version, sections = read_sections(source)
    heading, *deals = sections
    record = read_heading(heading, deals[0] if deals else heading)
    is_sure = are_rules_known(heading)
    # Without the rules, a seed's cards and the claims would show faults that are not there.
    if is_sure or not any({"seed", "daily", "claims"} & {*one.fields} for one in sections):
        faults = _replay_deals(record, deals, version, gaps, is_sure)
    else:
        faults = [fault for deal in deals for fault in line_faults(deal)]
    faults += [fault for section in sections for fault in _true_causes(section, section.faults)]
    if faults:
        raise _report(faults)
    record.comments = {n: tuple(section.comments) for n, section in enumerate(sections)}
    return record


def _true_causes(section: Section, faults: list[RecordError]) -> list[RecordError]:
    """What seems to be missing may be on a line that could not be read."""
    has_unread = any(not fault.is_lack for fault in section.faults)
    return [fault for fault in faults if not (fault.is_lack and has_unread)]


def _report(faults: list[RecordError]) -> CribError:
    causes = [*dict.fromkeys(map(str, sorted(faults, key=lambda fault: fault.line)))]
    if len(causes) > _MOST_FAULTS:
        causes[_MOST_FAULTS:] = [f"there are more faults after these {_MOST_FAULTS}"]
    return FaultsError(*causes)


def _replay_deals(
    record: Record, deals: list[Section], version: int, gaps: bool, is_sure: bool
) -> list[RecordError]:
    """After a fault, a deal is tried from each place where the one before may have ended."""
    opening = record.game
    faults: list[RecordError] = []
    starts, dealers, knows_scores = [opening], [opening.dealer], True
    for place, deal in enumerate(deals, 1):
        if deal.faults or not is_sure:  # a deal or its dealer may have been lost with a line
            dealers, knows_scores = [dealers[0], 1 - dealers[0]], False
        if not knows_scores:
            starts = [_restart(opening, deal, dealer, (0, 0)) for dealer in dealers]
        if not starts:
            return [*faults, fault_at(deal.line, f"the game was over before deal {deal.number}")]
        tries = [replay_deal(one, deal, gaps=gaps, knows_scores=knows_scores) for one in starts]
        replay = min(tries, key=lambda one: len(one.faults))
        as_good = (len(one.faults) == len(replay.faults) for one in tries)
        next_dealers = sorted({1 - start.dealer for start in compress(starts, as_good)})
        record.game, record.unseen[place] = replay.game, replay.unseen
        deal.comments += [_ASSUMED] * bool(replay.unseen.suits)
        is_last = place == len(deals)
        if not (is_last or replay.faults or replay.is_played_out or replay.scores):
            if version > 1 and opening.seed is None and _add_to_come(record, deals, place):
                return faults + deals[-1].strays[:1]
            if knows_scores or not gaps or "play" in deal or "score" not in deal:
                replay.faults.append(unfinished(replay, deal, gaps))
        if deal.strays and knows_scores and replay.game.winner is None:
            deal.faults += deal.strays[:1]
        faults += _true_causes(deal, replay.faults)
        if is_last or len(faults) > _MOST_FAULTS:
            break
        ends = _ends(replay, deal, knows_scores and not replay.faults)
        dealers, knows_scores = next_dealers, bool(ends)
        if replay.is_played_out and replay.scores and not replay.faults:
            starts = [replay.game] * (replay.game.winner is None)
        else:
            record.earlier.append(replay.game)
            open_ends = [scores for scores in ends if max(scores) < opening.target]
            starts = [_restart(opening, deals[place], *one) for one in product(dealers, open_ends)]
    return faults


def _ends(replay: Replay, deal: Section, is_sound: bool) -> list[tuple[int, int]]:
    """Where the cards and the `score:` line disagree, either may be the one that is right."""
    written = None
    is_refused = any(fault.line == deal.line_of("score") for fault in replay.faults)
    if not is_sound and (replay.scores or not is_refused):
        with noting([]):
            written = written_scores(deal, replay.game.target)
    return [scores for scores in (replay.scores, written) if scores]


def _restart(opening: Game, deal: Section, dealer: int, scores: tuple[int, int]) -> Game:
    """A game by the same rules that begins with this deal."""
    deals = []
    if opening._key is not None:
        deals.append(Deal(*_core.seeded_deal(PACK, opening._key, deal.number - 1)))
    return Game(
        deals=deals,
        dealer=dealer,
        target=opening.target,
        scores=scores,
        counting=opening.counting,
        strict=opening.strict,
    )


def _add_to_come(record: Record, deals: list[Section], reached: int) -> bool:
    """Whether the rest are given deals that the game has not reached, with nothing but cards."""
    to_come = []
    for place, deal in enumerate(deals[reached:], reached + 1):
        if place > MOST_DEALS:
            raise fault_at(deal.line, f"a game takes at most {MOST_DEALS:,} deals")
        if deal.fields.keys() != {*SEATS, "starter"}:
            return False
        with noting(deal.faults):
            cards = read_cards(deal)
            if any(cards.thrown) or cards.unseen.suits:
                return False
            to_come.append(cards.deal())
    record.game._deals += tuple(to_come)
    return True
