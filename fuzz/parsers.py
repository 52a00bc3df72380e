"""Targets for atheris: `parsers.py TARGET CORPUS [libFuzzer's flags]`. scripts/fuzz.py runs it.

Any exception but CribError is a finding, and so is an answer that does not read back the same.
"""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from unicodedata import category

import atheris

with atheris.instrument_imports(include=["crib"]):
    import crib
    from crib._match.program import cards_in
    from crib._notation.scores import read_scores
    from crib._records.reader import load_record
    from crib._records.record import as_text
    from crib.cli.commands.engine import answer, read_lines

FORMATS = Path(__file__).parent.parent / "tests/formats"
ANSWERS = {"error", "total", "options", "win", "cards", "account", "ops"}
SPELLING = re.compile("[\u200c\u200d\U000e0030-\U000e007f]")  # joiners, and the tags of a flag


def fuzz_cards(data):
    hand, threw, starter, played = (data.decode(errors="surrogateescape") + "|||").split("|")[:4]
    threw, starter = threw or None, starter or None
    with suppress(crib.CribError):
        counted = crib.count(hand, starter)
        again = crib.score(" ".join(map(str, counted.hand)), str(counted.starter), counted.crib)
        assert counted.total == again
    with suppress(crib.CribError):
        read_scores(hand)
    with suppress(crib.CribError):
        advice = crib.advise_discard(
            f"{hand} {threw or ''}", dealer=True, samples=1, opponent="unknown"
        )
        assert len({option.cards for option in advice.options}) == 15
    for dealer in (False, True):
        with suppress(crib.CribError):
            position = {"threw": threw, "starter": starter, "played": played, "dealer": dealer}
            assert 1 <= len(crib.advise_play(hand, **position, samples=1).options) <= 4


def fuzz_queries(data):
    lines = list(read_lines(iter([data])))
    assert lines == list(read_lines(iter([data[: len(data) // 2], data[len(data) // 2 :]])))
    for line in lines:
        # A billion samples are a fair request, but would pass for a hang.
        if not re.search(r"\d{7}|\d[eE]", line):
            reply = json.loads(answer(line))
            assert "id" in reply
            assert len(reply.keys() & ANSWERS) == 1


def fuzz_replies(data):
    class Replying:
        def discard(self, view):
            return cards_in(data, 1)

        play = discard

    class Laying(Replying):
        def discard(self, view):
            return view.hand[:2]

    for player in (Replying(), Laying()):
        try:
            crib.match(player, "random", 2, seed=1, scores=(120, 120))
        except crib.CribError as error:
            assert isinstance(error.__cause__, crib.CribError | None)
            for character in SPELLING.sub("", str(error)):
                is_new_emoji = category(character) == "Cn" and 0x10000 <= ord(character) < 0x40000
                assert character.isprintable() or is_new_emoji


def fuzz_records(data):
    try:
        record = load_record(data)
    except crib.CribError:
        return
    text = as_text(record)
    again = load_record(text)
    assert crib.read_record(crib.write_record(record.game)).events == record.game.events
    assert (as_text(again), again.game.events) == (text, record.game.events)


CARDS = [
    "4H 5C 6D KS|2C 9D|8H|7S",
    "5♥️,5♣;10d-J♠|a2|q|",
    "K-Q-9-8|2 3|4|10 K 10 go 7",
    "kcqd9c9d|2c3d|4h|th kc ts go 9c 7s",
    "Hand: five of hearts, 5 ♣, the Jack and 0d -- Cut card: 🂭",
    "kept 2-8-6-Q (4-K) cut A|||7 (7) 8 (15-2) 9 (24, run of 3)?",
    "[h2] [s5] [d6] [h9] c8 d8|8/8|“3❤”|QC 6D 16 KS 26 5S 31 for 2 (go) 7C",
    "95* to 102",
]
QUERIES = [
    '{"id": 1, "op": "score", "hand": [1, "5H", 7, 9], "starter": "5D", "crib": true}\r\n',
    '{"id": "a", "op": "discard", "hand": "44556J", "dealer": false, "samples": 9, "seed": 1.0}',
    '{"op": "peg", "hand": "4H 5C 6D KS", "threw": "2C 9D", "starter": "8H", "played": "7S", '
    '"dealer": true, "exact": true, "opponent": "unknown", "scores": [55, 58], "target": 61}',
]
REPLIES = [b'{"id": 1, "cards": ["5H", 9]}\r\n', b'{"cards": "5 K"}', b'{"error": "no"}']
BARE = (
    b"crib record 2\nstart: 110*-117\ndate: today\ndeal 1\nme: 5 5 6 J (J Q)\nthem: 2 10 10 K\n"
    b"cut: 4\nplay: 10 5 (15-2) K (25) 6 31-2 10 5 2 J\ncrib: J Q 3 9\n-- \nCaf\xe9"
)
TARGETS = {
    "cards": (fuzz_cards, [text.encode() for text in CARDS]),
    "queries": (fuzz_queries, [q.encode(form) for q in QUERIES for form in ("utf-8", "utf-16")]),
    "replies": (fuzz_replies, REPLIES),
    "records": (fuzz_records, [*(f.read_bytes() for f in sorted(FORMATS.glob("*.txt"))), BARE]),
}

target, samples = TARGETS[sys.argv.pop(1)]
if Path(sys.argv[1]).is_dir():  # or else it is a finding to run again
    for number, sample in enumerate(samples):
        Path(sys.argv[1], f"sample-{number}").write_bytes(sample)
atheris.Setup(sys.argv, target)
atheris.Fuzz()
