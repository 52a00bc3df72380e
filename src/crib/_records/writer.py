"""Writes a record as text."""

from crib._cards import text_of
from crib._game.sheets import Sheet, sheets_of
from crib._records.lines import DEAL_KEYS, HEADING_KEYS
from crib._records.record import SEATS, Record, Unseen
from crib.events import Claimed, Muggins

_ALL_SEEN = Unseen()


def write_record(record: Record) -> str:
    """In the oldest version of the format that holds the game, so that old releases open it."""
    game = record.game
    played = sheets_of(game)
    heading = _heading(record, played)
    deals = [
        _deal(sheet, record.unseen.get(number, _ALL_SEEN), is_seeded=game.seed is not None)
        for number, sheet in enumerate(played, 1)
    ]
    to_come = game._deals[len(played) :] if game.winner is None else ()
    deals += [
        {"me": text_of(deal.hands[0]), "them": text_of(deal.hands[1]), "starter": deal.starter}
        for deal in to_come
    ]
    version = max(
        2 if to_come else 1,
        *(HEADING_KEYS[key] for key in heading),
        *(DEAL_KEYS[key] for deal in deals for key in deal),
    )
    lines = [f"crib record {version}", *_lines(heading)]
    for number, deal in enumerate(deals, 1):
        lines += ["", f"deal {number}", *_lines(deal)]
    return "\n".join([*lines, "", "end", ""])


def _lines(fields: dict[str, object]) -> list[str]:
    return [f"{key}: {value}" for key, value in fields.items()]


def _heading(record: Record, played: list[Sheet]) -> dict[str, object]:
    game = record.game
    # The cut tells who deals first, and without a seed so does the first deal.
    is_dealer_told = played if game.seed is None else not record.is_dealer_chosen
    fields = {
        "player": record.player,
        "opponent": record.opponent,
        "version": record.version,
        "daily": record.daily,
        "seed": None if record.daily else game.seed,
        "dealer": None if is_dealer_told else SEATS[(played[0] if played else game).dealer],
        "start": "{}-{}".format(*record.start) if any(record.start) else None,
        "to": game.target,
        "count": game.counting,
        "strict": "yes" if game.strict else None,
        "helped": "yes" if record.helped else "no",
    }
    return {key: value for key, value in fields.items() if value is not None}


def _deal(sheet: Sheet, unseen: Unseen, *, is_seeded: bool) -> dict[str, object]:
    fields: dict[str, object] = {"dealer": SEATS[sheet.dealer]}
    for seat, hand in enumerate(sheet.hands):
        thrown = {*sheet.threw.get(seat, ())} - unseen.cards
        kept = text_of(sorted({*hand} - thrown - unseen.cards)) or "?"
        fields[SEATS[seat]] = f"{kept} threw {text_of(sorted(thrown))}" if thrown else kept
    if next(iter(sheet.threw), None) == sheet.dealer:
        fields["first"] = SEATS[sheet.dealer]
    if len(sheet.threw) == 2 or not is_seeded:
        fields["starter"] = sheet.starter
    fields |= {"play": text_of(sheet.laid), "crib": unseen.crib}
    for key, said in (("claims", Claimed), ("muggins", Muggins)):
        fields[key] = " ".join([str(one.points) for one in sheet.counts if type(one) is said])
    if sheet.after != sheet.before:
        fields["score"] = "{}-{}".format(*sheet.after)
    return {key: value for key, value in fields.items() if value not in (None, "")}
