"""Every word means something or is refused by name, wherever it is put."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

import crib
from crib._notation.cards import names_of
from crib._notation.counts import read_calls
from crib._notation.hands import SIZES, split_hand
from crib._notation.play import play_of
from crib._notation.scores import read_scores
from crib._notation.tokens import NUMBERS, RANK_WORDS, SUIT_OF, tokenise
from crib.cli.commands.score import phrases

STRANGE = re.findall(r"\S+", "not maybe got ago that has cast good lead of x flush nobs 1st z9 * é")
LABELS = {"cut", "starter", "threw", "tossing", "played", "to the crib"}
JOINING = ["and", "the", "then"]
MEANINGFUL = [
    *re.findall(
        r"\S+", "crib cut starter threw tossing played go dealer pone ten a pair for peg 13"
    ),
    *("my crib", "their crib", "to the crib", '"nine"', "(pair)", "for 11"),
]


def lay(hand, **parts):
    advice = crib.advise_play(hand, **parts, dealer=True, exact=True, opponent="unknown")
    return advice.as_dict()


# Each reader, its text in pieces, and the words that only say again what the text says.
TEXTS = [
    (crib.count, "3D|7D|9D|KD|AS", {"cut", "starter"}),
    (crib.count, "hand:|3D|7D|9D|KD,|cut|AS", {"cut", "starter", "a"}),
    (lambda text: crib.count("3D 7D 9D KD", text), "AS", {"cut", "starter", "a"}),
    (lay, "2D|8C|6H|QS|threw|4C|KD|cut|AS|played|7H", {*LABELS, "dealer", "my crib", "a"}),
    (lambda text: lay("2D 8C 6H QS", played=text), "7H|8C|(15-2)|9D", {"played"}),
    (lambda text: lay("3 7 9 Q", played=text), '2|"two"|7|K', {"played", '"nine"'}),
]


def insertions(pieces, words, seed):
    chance = random.Random(seed)
    for word in words:
        for place in range(len(pieces) + 1):
            written = chance.choice([word, word, word.capitalize() if word != "a" else word])
            gap = chance.choice([" ", " ", "  ", "\t"])
            yield word, gap.join([*pieces[:place], written, *pieces[place:]])


@pytest.mark.parametrize(("read", "text", "repeats"), TEXTS, ids=[text for _, text, _ in TEXTS])
def test_no_word_is_passed_over(read, text, repeats):
    pieces = text.split("|")
    plain = read(" ".join(pieces))
    for word, written in insertions(pieces, STRANGE, 1):
        try:
            read(written)
        except crib.CribError as error:
            assert f"'{word}'" in str(error).lower(), written
        else:  # as in `a cut of 5`
            assert re.search(r"(cut|threw|played)\s+of", written, re.IGNORECASE), written
    for _, written in insertions(pieces, JOINING, 2):
        assert read(written) == plain, written
    for word, written in insertions(pieces, MEANINGFUL, 3):
        try:
            is_same = read(written) == plain
        except crib.CribError:
            continue
        assert not is_same or word in repeats, written


def known_words():
    """All that the grammar's source spells, so that a new row is tried without being listed."""
    sources = (Path(crib.__file__).parent / "_notation").glob("*.py")
    spelt = re.findall("[a-z]+", " ".join(path.read_text("utf-8") for path in sources))
    forms = {word + end for word in {*spelt, *NUMBERS} for end in ("", "s", "ed", "ing")}
    known = {form for form in forms if tokenise(form)[0].kind != "word"}
    return sorted({*known, *spelt, *NUMBERS, *map(str, range(32)), *"TJQK", "9H", "(pair)", '"go"'})


def cards_in(text):
    parts, _ = split_hand(text, None)
    play = play_of(parts.pop("played", []))
    return [*play, *(name for part in parts for name in names_of(parts[part], SIZES.get(part)))]


@pytest.mark.parametrize("text", ["2 6 K {} 9", "2 6 7 K threw 3 Q {}", "played Q 8 K {}"])
@pytest.mark.parametrize("lead", ["", ",", "and", "with", "then"])
def test_an_article_never_becomes_a_card(text, lead):
    words = known_words()
    assert {"go", "starter", "tossing", "nothing", "jack", "from"} < set(words)
    for word in words:
        cards = tokenise(word)[0].cards
        names_an_ace = any(card[0] == "A" for card in cards) or word in SUIT_OF  # `a hearts`
        is_a_list = cards and lead in ("", ",") and word not in RANK_WORDS  # `K a 5`
        if not (names_an_ace or is_a_list):
            with suppress(crib.CribError):
                written = text.format(f"{lead} a {word}")
                assert not any(str(card)[0] == "A" for card in cards_in(written)), written


@pytest.mark.parametrize(
    ("read", "text"),
    [(read_scores, "72|(dealer)|-|80"), (read_calls, "fifteen two,|and|a pair|is four")],
)
def test_scores_and_counts_name_a_strange_word(read, text):
    for word, written in insertions(text.split("|"), ["not", "maybe", "x", "cast", "é"], 4):
        with pytest.raises(crib.CribError, match=f"(?i)cannot read '{word}'"):
            read(written)


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("fifteen two, fifteen four and a pair is six", 6),
        ("Fifteen-two, fifteen-four, and a pair's six.", 6),
        ("15-2, 15-4, 15-6 and a double run is 14", 14),
        ("15 2 15 4 and 3 is 7", 7),
        ("fifteen two, four, six", 6),
        ("fifteen two and a pair of kings", 4),
        ("fifteen two, a pair four, nobs five", 5),
        ("fifteen two and one for his nob", 3),
        ("fifteen two and four for the flush", 6),
        ("a run of 3 for 3 and a pair for 2", 5),
        ("two fifteens and two runs of three", 10),
        ("a pair, fifteen four", 4),
        ("a pair, fifteen two, fifteen four", 6),
        ("pair for 2, 15 for 2, 15 for 4", 6),
        ("a run of three, fifteen two, fifteen four, fifteen six", 9),
        ("a run of three and fifteen four", 7),
        ("fifteen two, fifteen four and a four flush", 8),
        ("fifteen two and four flush", 6),
        ("five flush", 5),
        ("fifteen two and a 3 run", 5),
        ("three runs", 9),
        ("a run of three, six, nine", 9),
        ("a pair and fifteen four", 4),
        ("fifteen two, fifteen four and there ain't no more", 4),
        ("fifteen two, fifteen four and a pair is seven", 7),
        ("fifteen", 15),
        ("twenty four points", 24),
        ("a dozen", 12),
        ("nineteen", 0),
        ("I've got 19!", 0),
        ("nothing", 0),
    ],
)
def test_a_count_is_taken_as_spoken(words, total):
    assert sum(read_calls(words).values()) == total


@pytest.mark.parametrize(
    "words", ["1 2", "2.5", "-3", "and", "fifteen three", "5H", "run of 7 8 9", "run 3, 4, 5"]
)
def test_what_is_no_count_is_refused(words):
    with pytest.raises(crib.CribError, match="type the points as a number"):
        read_calls(words)


def test_every_count_that_the_game_calls_is_read_back():
    chance = random.Random(5)
    for pack in [range(52), range(8, 28), range(1, 52, 4)] * 100:
        counted = crib.count([crib.Card(card) for card in chance.sample(pack, 5)])
        words = ", ".join(words for words, _ in phrases(counted.calls)) or "No score."
        assert sum(read_calls(words).values()) == counted.total, words
