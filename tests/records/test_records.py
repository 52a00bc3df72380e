"""Game records, the daily deals, and the computer's counting."""

import datetime
import re

import pytest
from terminal import FORMATS

import crib
from crib._game.game import deal_records, make_move
from crib._game.log import events_of
from crib._players import computer_move
from crib._records.daily import (
    Result,
    check_daily_result,
    daily_seed,
    first_stray_deal,
    read_date,
    standings,
)
from crib._records.reader import load_record, read_deals
from crib._records.record import Record, as_text, game_score
from crib._review.summary import streaks

SAMPLE = (FORMATS / "record-1.txt").read_text("utf-8")
DAILY = (FORMATS / "daily-1.txt").read_text("utf-8")
TYPED = (FORMATS / "typed-1.txt").read_text("utf-8")
SECOND = (FORMATS / "record-2.txt").read_text("utf-8")
TABLE = (FORMATS / "table-1.txt").read_text("utf-8")


def states(seed, level, **options):
    """A game at each of its decisions, and at its end. The person always claims 4 and calls 1."""
    game = crib.Game(seed, **options)
    person = crib.player("random", seed=seed)
    while game.turn is not None:
        yield game
        if game.turn == 1:
            make_move(game, computer_move(game, level))
        elif game.phase == "discard":
            game.discard(person.discard(game.view(0)))
        elif game.phase == "play":
            game.play(person.play(game.view(0)))
        else:
            make_move(game, 4 if game.phase == "claim" else 1)
    yield game


@pytest.mark.parametrize("counting", ["auto", "manual", "muggins"])
def test_a_record_replays_exactly_from_any_decision(counting):
    for game in states(4, "easy", counting=counting, target=61):
        text = as_text(Record(game, "Zoë", "easy", 1, helped=True))
        again = load_record(text)
        assert again.game.events == game.events
        assert as_text(again) == text


def test_the_cards_alone_give_the_same_game():
    for seed in range(20):
        *_, game = states(seed, "medium")
        text = re.sub(r"seed: .*\n", "", as_text(Record(game, "A", "B")))
        told = [event for event in game.events if not isinstance(event, crib.events.Cut)]
        assert list(load_record(text).game.events) == told


def test_the_first_format_still_opens():
    record = load_record(SAMPLE)
    assert (record.player, record.opponent, record.helped) == ("Player One", "easy", True)
    assert record.game.scores == (24, 61)
    assert check_daily_result(load_record(DAILY)) == datetime.date(2026, 1, 15)
    assert load_record(TYPED).game.scores == (23, 2)


@pytest.mark.parametrize(
    "treat",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "  \n\n").replace(" ", "\xa0"),
        lambda text: "Beat this!\n\n> " + text.replace("\n", "\n> ") + "\n-- \nplay: on",
        lambda text: text.upper().replace("ZOË", "Zoë").replace("-", "–").replace(": ", ":\t"),
        lambda text: text.replace("ë", "e\u0308").replace("\n", " # a note\n"),
        lambda text: text.replace("TD", "10♦\ufe0f"),
    ],
)
def test_a_record_survives_editors_and_mail(treat):
    text = SAMPLE.replace("Player One", "Zoë")
    assert as_text(load_record(treat(text))) == text.replace("record 1", "record 2")


@pytest.mark.parametrize(
    ("text", "old", "new", "error"),
    [
        (SAMPLE, "record 1", "record 3", "upgrade crib"),
        (SAMPLE, "crib record 1", "", "not a game record"),
        (SAMPLE, "end", "end\ncrib record 1", "line 51: a second record"),
        (SAMPLE, "end", "#" * 300_000, "at most 256 KiB"),
        (SAMPLE, "end", "deal 5", "line 50: the game was over"),
        (SAMPLE, "Player One", "x" * 61, "line 2: a name must have 1 to 60"),
        (SAMPLE, "to: 61", "to: 60", "line 6: a game is to 61 or 121"),
        (SAMPLE, "to: 61", "to: 61\nto: 61", "line 7: `to:` was already given on line 6"),
        (SAMPLE, "to: 61", "from: 61", "line 6: cannot read 'from: 61'"),
        (SAMPLE, "me: 2S 3D", "me: 2H 3D", "line 12: these are not the cards"),
        (SAMPLE, "starter: 6H", "starter: 6D", "line 14: the starter of this deal is 6H"),
        (SAMPLE, " threw 9S KD", " 9S KD", "line 12: the throw is missing"),
        (SAMPLE, "claims: 0 4 2", "claims: 0 4 2 2", "line 16: there is no turn for the 2"),
        (SAMPLE, "claims: 0 4 2", "claims: 0 40 2", "line 16: a claim must be"),
        (SAMPLE, "deal 2", "deal 3", "line 20: deal 2 comes next"),
        (SAMPLE, "dealer: me", "dealer: them", "line 21: the dealer of deal 2 is `me`"),
        (DAILY, "to: 121", "to: 61", "line 5: a daily game is to 121"),
        (DAILY, "2026-01-15", "01/02/2026", "line 5: '01/02/2026' is not a date"),
        (TYPED, "dealer: me", "", "line 5: a `dealer:` line is missing"),
        (TYPED, "starter: Js", "starter: 2c", "line 5: 2C is given twice"),
        (TYPED, "10 5 K 6", "10 5 (15-3) K 6", "line 10: the 5 at 15 scores 2, not 3"),
        (TYPED, "10 5 K 6", "10 5 K (24) 6", "line 10: the K makes the count 25, not 24"),
        (TYPED, "23-2", "23-2*", "line 11: a star marks the dealer, who is `me`"),
        (TYPED, "23-2", "23-2\nCheers", "line 12: cannot read 'Cheers'"),
        (TABLE, "score: 50-61", "Cheers\nscore: 50-61", "line 34: cannot read 'Cheers'"),
        (TABLE, "play: 4 6 5", "paly: 4 6 5", "line 33: cannot read 'paly"),
        (DAILY, "to: 121", "start: 100-0", "line 5: a daily game starts from 0-0"),
        (DAILY, "to: 121", "dealer: me", "line 5: a daily game starts from 0-0"),
        (SECOND, "start: 95-102", "start: 95-121", "line 4: a score in a game to 121"),
        (SECOND, "starter: JH", "starter: JH\nplay: 5", "line 11: the throw is missing"),
        (TYPED, "10 5 K 6", "10 5 K 7", "line 10: 7S would take the count from 25 past 31"),
        (TYPED, "10 5 K 6", "5 10 K 6", "line 10: it is their turn"),
        (TYPED, "10 5 K 6", "10 go 5 K 6", "line 10: nobody says go after TD"),
        (TYPED, "2 7\n", "2 7 7\n", "line 10: 7 cannot be laid"),
        (TYPED, " 7\nscore: 23-2", "\ndeal 2", "line 10: the play stops after 7 of its 8"),
        (TYPED, "23-2", "31-4", "line 11: the cards make the score 23-2"),
        (TYPED, "23-2", "23-2\ncrib: 5", "line 12: the cards thrown make a crib of 2, not 5"),
        (TYPED, "23-2", "23-2\ncrib: jh qd 9c 4h", "line 12: 3H was thrown, but is not in"),
        (TYPED, "23-2", "23-2\ncrib record 1", "line 12: a second record"),
        (SAMPLE, " threw 7C QH", "", "line 13: a hand must be 6 cards, not 4"),
        (TABLE, "crib: 2\n", "", "line 6: their throw is unknown, so add `crib:`"),
        (TABLE, "crib: 2", "crib: 0", "line 12: no crib with 6H 9C and the starter 2H counts 0"),
        (TABLE, "crib: 2", "crib: 4", "line 20: the cards make the score 31-33"),
        (TABLE, "9c 9d ah 6c", "9c 9d ah", "line 19: the crib must be 4 cards, not 3"),
        (TABLE, "9c 9d ah 6c", "9c 9d ah as", "line 19: AS is given twice"),
        (TABLE, "7s 8c 8d 8s", "7s 8c 8d 8s ad", "line 9: a hand must be 6 cards, not 5"),
        (TABLE, "7s 8c 8d 8s", "7s 8c 8d 5h", "line 6: 5H is given twice"),
        (TABLE, " threw 6h 9c", " 6h 9c", "line 12: there is no crib without my throw"),
        (TABLE, "4 6 5\n", "4 6 k\n", "line 33: it is their turn, and K is not among 5S"),
        (TABLE, "4h 5s ? ?", "4h", "line 33: it is their turn, and 5 is not among the cards left"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_gets_its_line_and_cause(text, old, new, error):
    with pytest.raises(crib.CribError, match=re.escape(error)):
        load_record(text.replace(old, new, 1))


def test_a_record_with_any_line_lost_or_cut_is_read_or_refused_cleanly():
    lines = SAMPLE.splitlines()
    refused = 0
    for place, line in enumerate(lines):
        for rest in ("", line[: len(line) // 2]):
            try:
                record = load_record("\n".join([*lines[:place], rest, *lines[place + 1 :]]))
            except crib.CribError:
                refused += 1
            else:
                assert record.game.winner is None or record.game.scores == (24, 61)
    assert refused > len(lines)


def test_a_dates_deals_never_change():
    game = crib.Game(daily_seed(datetime.date(2026, 1, 15)))
    assert [str(card) for card in game.events[0].cards] == ["6D", "2S"]
    assert " ".join(map(str, game.view(0).hand)) == "4S 7H 8D TC TD TS"
    assert load_record(DAILY).game.events[:2] == game.events[:2]


def test_easy_sometimes_under_claims_but_only_under_muggins():
    def missed(level, counting):
        found = []
        for seed in range(8):
            *_, game = states(seed, level, counting=counting)
            assert first_stray_deal(game, level) is None
            found += [
                sum(call.points for call in scored.calls) - scored.points
                for scored in events_of(crib.events.Scored, game.events)
                if scored.seat == 1 and scored.source in ("hand", "crib")
            ]
        return found

    slips = missed("easy", "muggins")
    assert min(slips) == 0
    assert 0.1 < sum(map(bool, slips)) / len(slips) < 0.4
    assert not any(missed("easy", "manual") + missed("medium", "muggins"))


def test_the_manuals_examples_are_records():
    manual = (FORMATS.parents[1] / "docs" / "reviews.md").read_text(encoding="utf-8")
    examples = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)
    typed, one_deal, remembered = examples
    assert len(crib.review(remembered, effort="quick").deals) == 3
    assert crib.review(one_deal, effort="quick").deals[0].decisions[0].scores == (95, 102)
    assert load_record(typed).game.events == load_record(TYPED).game.events


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("8c 8d 8s", "8c 8d 8s threw ? ?"),
        ("8c 8d 8s", "8c 8d 8s, threw: unknown"),
        ("4h 5s ? ?", "5s, 4h"),
        ("them: 4h 5s ? ?\nstarter: 4c\nplay: 4 6 5", "starter: 4c\nplay: 4h 6 5s"),
        ("crib: 9\n", "score: 50-57\n"),
        ("50-61", "50-63"),
        ("crib: 9\n", "Crib 9 points\n"),
        ("qs ks", "qs ks threw 6c ah"),
        ("score: 50-61", "crib: ?"),
    ],
)
def test_unknown_cards_may_be_written_in_several_ways(old, new):
    written = as_text(load_record(TABLE))
    assert old in TABLE
    assert as_text(load_record(TABLE.replace(old, new))) == written
    *_, third, last = read_deals(TABLE.replace(old, new))[1]
    assert [len(deal.unseen.cards) for deal in (third, last)] == [2, 4]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("starter:", "Cut:"),
        ("threw", "discarded"),
        (" threw 6h 9c", " (6h-9c)"),
        (" threw 6h 9c", "\ndiscarded: 6h and 9c"),
        ("2s 5h 5s qh", "🂢 five of hearts, S5, Q❤️"),
        ("to: 61", "to: 61\ndate: 3 March 2026"),
        ("31-31", "31:31"),
        ("31-31", "31* to 31"),
        ("5 8 q 8 go 5", '5 8 (13) q (23) 8 (31-2) "Go" 5'),
        ("6 6 6 6 4", "6 6 (12-2) 6 (18 for 6) 6 (24, pair for 12) 4"),
        ("50-61", "50-61\n\n-- \nCheers, #1 fan\nPlay well!\nPhone: 555"),
        ("50-61", "50-61\nCrib club, Leeds"),
        ("50-61", "50-61\nDeal me in next week"),
    ],
)
def test_a_record_takes_the_notation_of_players(old, new):
    assert old in TABLE
    again, record = load_record(TABLE.replace(old, new)), load_record(TABLE)
    assert (as_text(again), again.comments) == (as_text(record), record.comments)


def without_suits(text):
    return re.sub(r"\b([2-9ATJQK])[CDHS]\b", r"\1", text)


def test_hands_without_suits_count_no_flush_and_no_nobs():
    read = 0
    for seed in range(150):
        game = next(game for game in states(seed, "medium") if len(deal_records(game)) == 2)
        first = deal_records(game, tells=True)[0].events
        text = as_text(Record(game, "A", "B")).split("deal 2")[0]
        bare = without_suits(re.sub(r"(seed|score): .*\n", "", text))
        if " ".join(re.findall("(?:me|them): (.*)", bare)).count("J") < 4:
            record = load_record(bare)
            points = [0, 0]
            for scored in events_of(crib.events.Scored, first):
                calls = [call for call in scored.calls if call.kind not in ("flush", "nobs")]
                points[scored.seat] += sum(call.points for call in calls)
            assert record.game.scores == tuple(points)
            read += 1
    assert read > 140


def test_a_seeded_record_needs_only_the_suits_that_tell_the_throw():
    ranks = re.sub(r"(?m)^starter:.*", lambda line: without_suits(line[0]), SAMPLE)
    ranks = ranks.replace("me: 2S 3D", "me: 2 3").replace("threw 9S KD", "threw 9 K")
    assert as_text(load_record(ranks)) == as_text(load_record(SAMPLE))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["José Müller", "O’Neil", "Björn Åke", "Þór"])
def test_a_name_is_read_in_each_encoding(name, encoding):
    for sample in (SAMPLE, DAILY):
        text = re.sub("player: .*", f"player: {name}", sample)
        assert load_record(text.encode(encoding)).player == name


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(crib.CribError, match="not text in UTF-8, UTF-16 or Windows-1252"):
        load_record(bytes(range(255)) * 3)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        *[
            (name, name)
            for name in (
                "علی\u200cرضا",
                "👩🏽\u200d💻 ❤\ufe0f\u200d🔥",
                "Al \U0001fae9\U0001faef",
                "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
            )
        ],
        ("B\u200do\U000e0067b\u202e", "Bob"),
        ("Bob\x1b\x9b", "Bob??"),
    ],
)
def test_a_name_keeps_its_spelling_and_nothing_that_hides(name, read):
    record = load_record(SAMPLE.replace("Player One", name).encode())
    assert record.player == read == load_record(as_text(record)).player


def test_standings_share_ranks_and_keep_versions_apart():
    def result(name, version=1, text=DAILY, helped=False):
        return Result(name, version, load_record(text).game.scores, helped)

    friends = [result("Lost", text=SAMPLE), result("Aided", helped=True), result("New", 2, SAMPLE)]
    rows = standings("medium", friends, result("Own"))
    assert [(row["version"], row["rank"], row["name"], row["you"]) for row in rows] == [
        (2, 1, "New", False),
        (1, 1, "Own", True),
        (1, 1, "Aided", False),
        (1, 3, "Lost", False),
    ]


def test_game_score():
    assert game_score((121, 100), 121) == 242
    assert game_score((100, 121), 121) == 100
    assert game_score((61, 30), 61) == 192


@pytest.mark.parametrize(
    ("days", "expected"),
    [([], (0, 0)), ([9, 10], (2, 2)), ([1, 2, 3, 9], (1, 3)), ([7, 8], (0, 2)), ([10, 11], (1, 1))],
)
def test_streaks(days, expected):
    dates = {read_date(f"2026-03-{day}") for day in days}
    assert streaks(dates, datetime.date(2026, 3, 10)) == expected
