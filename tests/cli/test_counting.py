"""The counting drill, and counts as they are spoken in a game."""

import json
import re
from collections import Counter
from itertools import islice

import pytest
from terminal import run

import crib
from crib._drills.answers import TOPICS
from crib._drills.counting import Hand, hands
from crib.cli.commands.drill import CountQuestion
from crib.cli.game.screen import Screen
from crib.cli.main import main

TO_THE_FIRST_CLAIM = ["2 q", "3", "6", "j", ""]


@pytest.fixture
def drill(monkeypatch, capsys):
    """Runs a drill in which each answer is out by so many points, and gives its topics."""

    def answered(*errors):
        left, topics = list(errors), []

        def read(self, prompt):
            out = capsys.readouterr().out
            topics.append(re.findall(r"of \d+: ([a-z ]+) -", out)[-1])
            cards = re.findall(r"(?:Hand|Crib): .*", out)[-1]
            return str(crib.score(cards) + left.pop(0))

        monkeypatch.setattr(Screen, "read", read)
        assert main(["drill", "--kind", "count", "--rounds", str(len(left))]) == 0
        return topics

    return answered


def test_topics_come_in_order_and_a_missed_one_comes_back(drill):
    plain, double, flushes, nobs, cribs = TOPICS
    assert drill(0, 0, 0, 1) == [plain, plain, double, double]
    assert drill(*[0] * 8) == [double, double, flushes, flushes, nobs, nobs, cribs, cribs]
    assert drill(0, 0, 2, 0, 0, 0) == [plain, double, flushes, flushes, flushes, nobs]
    count = json.loads(run("stats --json").out)["drills"]["count"]
    assert (count["answers"], count["correct"], count["error_rate"]) == (18, 16, None)
    assert count["points_out"] == pytest.approx(3 / 18)
    assert [own["answers"] for own in count["topics"].values()] == [3, 5, 5, 3, 2]
    assert "flushes 4 of 5 0.4 pts" in run("stats").words
    assert "hold no clear mistake" in run("drill --mine").out


def test_each_hand_shows_its_topic_and_nothing_later():
    seen = Counter()
    for hand in islice(hands(3, None), 150):
        kinds = Counter(call.kind for call in hand.counted.calls)
        assert hand.counted.crib == (hand.topic == "cribs")
        if hand.topic in TOPICS[:2]:
            assert (kinds["run"] > 1) == (hand.topic == "double runs")
            assert not kinds["flush"] + kinds["nobs"]
        else:
            seen[hand.topic, kinds["nobs" if hand.topic == "nobs" else "flush"]] += 1
    assert len(seen) == 6  # each with its points, and each only looking as if it had them


@pytest.mark.parametrize(
    ("cards", "answer", "verdict"),
    [
        ("2H 4H 6H JH 2C", "6", "Right: 6."),
        ("2H 4H 6H JH 2C", "2", "missed 4: perhaps the flush."),
        ("5H KD KS 2C 9C", "4", "missed 2: perhaps a fifteen or a pair."),
        ("5H KD KS 2C 9C", "fifteen two, fifteen four", "missed 2: a pair."),
        ("5H KD KS 2C 9C", "a pair", "missed 4: two fifteens."),
        ("5H KD KS 2C 9C", "8", "2 too many. It is 6. fifteen two 5H KD fifteen four 5H KS"),
        ("2H 4D 6S 8C KC", "nineteen", "Right: nothing"),
    ],
)
def test_the_answer_tells_what_was_missed(capsys, cards, answer, verdict):
    question = CountQuestion(Hand(TOPICS[0], crib.count(cards)))
    question.read(answer)
    question.tell(Screen(plain=True, pauses=False))
    assert verdict in " ".join(capsys.readouterr().out.split())


def test_a_seed_gives_everybody_the_same_hands_and_slips_cost_nothing(monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    slips = ["", "help", "why", "board", "banana", "30"]
    one, other = (
        run("drill --kind count --seed 4", typed=typed).out
        for typed in ([*slips, *"0" * 10], "8" * 10)
    )
    shown = [[*dict.fromkeys(re.findall("(?:Hand|Crib): .*", out))] for out in (one, other)]
    assert shown[0] == shown[1]
    assert len(shown[0]) == 10
    assert "Cannot read 'banana'" in one
    assert "of 10 right." in one
    assert max(map(len, one.splitlines())) <= 50


def test_a_counting_drill_goes_on_without_a_store(crib_home):
    crib_home.write_text("a file")
    out = run("drill --kind count --rounds 2", typed="44").out
    assert out.count("not being saved") == 1
    assert "2 of 2: plain hands" in out


@pytest.mark.parametrize(
    ("words", "claim"), [("fifteen two and a pair is four", 4), ("nineteen", 0), ("19", 0)]
)
def test_a_game_takes_a_spoken_claim(tmp_path, words, claim):
    line = "play --seed 3 --level easy --strict --record"
    run(line, tmp_path / "r", typed=[*TO_THE_FIRST_CLAIM, words])
    assert re.search(r"claims: (\d+)", (tmp_path / "r").read_text("utf-8"))[1] == str(claim)


def test_a_stored_claim_of_nineteen_is_still_nineteen(tmp_path):
    run("play --seed 3 --level easy --strict --record", tmp_path / "r", typed=TO_THE_FIRST_CLAIM)
    text = re.sub("(play: .*\n)", r"\1claims: 19\n", (tmp_path / "r").read_text("utf-8"))
    game = crib.read_record(re.sub("score: .*\n", "", text))
    overclaims = [event for event in game.events if getattr(event, "source", "") == "overclaim"]
    assert [event.points for event in overclaims] == [15]
