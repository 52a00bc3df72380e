"""Whole games and single prompts, through the command."""

import json
import os
import re
import signal
import sys
from contextlib import suppress

import pytest
from terminal import UNAIDED, WITH_HELP, answer, await_prompt, run, start

import crib
from crib._game.log import events_of
from crib._records.reader import load_record
from crib._records.record import Record
from crib.cli.game.narrator import Narrator, board_lines
from crib.cli.game.screen import Screen
from crib.cli.main import main

pytestmark = pytest.mark.usefixtures("quick_effort")

# The person is pone, with 2C 3H 6S JC JD QC.
SEEDED = "play --seed 3"
TO_THE_FIRST_CLAIM = ["2 q", "3", "6", "j", ""]


@pytest.mark.parametrize(
    ("level", "flags", "target", "counting"),
    [
        ("medium", "", 121, "auto"),
        ("hard", "--to 61 --count manual", 61, "manual"),
        ("easy", "--muggins", 121, "muggins"),
    ],
)
def test_a_whole_game(tmp_path, monkeypatch, level, flags, target, counting):
    monkeypatch.setenv("COLUMNS", "50")
    path = tmp_path / "game.txt"
    out = run(f"play --seed 8 --level {level} {flags} --record", path, typed=WITH_HELP).out
    record = load_record(path.read_bytes())
    game = record.game
    assert (record.opponent, game.target, game.counting) == (level, target, counting)
    assert f"{target} to {min(game.scores)}" in out
    assert out.isascii()
    assert all(len(line) <= 50 for line in out.splitlines()[:-1])
    for seat, pegs in enumerate(("You peg", f"{level.capitalize()} pegs")):
        scored = [e for e in events_of(crib.events.Scored, game.events) if e.seat == seat]
        told = re.findall(rf"{pegs} (\d+), to (\d+)", out)
        assert told == [(str(e.points), str(e.scores[seat])) for e in scored if e.points]
    stats = json.loads(run("stats --json").out)["levels"][level]
    own = [e for e in events_of(crib.events.Scored, game.events) if e.seat == 0]
    hands, pegged = ([e.points for e in own if e.source == source] for source in ("hand", "play"))
    assert (stats["games"], stats["mean_hand"]) == (1, sum(hands) / len(hands))
    assert stats["mean_pegging"] == sum(pegged) / len(events_of(crib.events.Turned, game.events))


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        (["2c, Q♣"], "You throw 2C QC"),
        (["jj"], "You throw JC JD"),
        (["j jd"], "You throw JC JD"),
        (["q", "2"], "You throw 2C QC"),
        (["q", "2 3"], "Just one more: QC is chosen"),
        (["q", "2 3", "3"], "You throw 3H QC"),
        (["q", "q 3"], "You throw 3H QC"),
        (["q", "q"], "QC is already chosen"),
        (["q", "undo", "2 3"], "You throw 2C 3H"),
        (["j 6"], "Give the suit too: JC or JD. Throw 6S and one more"),
        (["5 6", "2"], "You throw 2C 6S"),
        (["2 3 6"], "That is 3 cards"),
        (["banana"], "Cannot read 'banana'"),
        (["a 5", "2 3"], "You throw 2C 3H"),
        (["throw a 2"], "'a 2' is ambiguous"),
        (["2" * 5000], "at most 1,000 characters"),
        (["\x1b[2J[red]"], r"Cannot read '\x1b'"),
        (["\ufeff2 3\r"], "You throw 2C 3H"),
        (["2 q", "go"], "you must lay it"),
        (["2 q", "3 6"], "Lay one card at a time"),
        (["2 q", "", "J"], "You lead JC"),
        ([" HELP "], "auto make the oracle's choice"),
        (["rules", "tips"], "BALKING THEIR CRIB"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, reply):
    done = run(SEEDED, typed=typed)
    assert reply in done.words
    assert ("You throw" in done.out) == (reply.startswith("You throw") or typed[0] == "2 q")
    assert "\x1b" not in done.out


@pytest.mark.parametrize(
    ("level", "assumed"),
    [("easy", "vs person, exact"), ("medium", "vs medium"), ("hard", "vs person, exact")],
)
def test_auto_follows_the_oracles_panel(level, assumed):
    done = run(f"{SEEDED} --level {level}", typed=["o", "auto", "oracle", "auto"])
    throw, lay = (re.search(r"\| \* .*", panel)[0] for panel in done.out.split("Oracle ")[1:])
    assert "You throw {:.2} {:.2}".format(*throw.split()[2:4]) in done.out
    assert f"You lead {lay.split()[2][:2]}" in done.out
    assert assumed in " ".join(done.out.replace("|", " ").split())
    assert "%" in throw


def test_a_seed_deals_the_same_cards_whatever_the_level_and_the_play(tmp_path):
    def deals(level, typed):
        run(f"play --new --seed 5 --to 61 --level {level} --record", tmp_path / "r", typed=typed)
        told = crib.read_record((tmp_path / "r").read_text("utf-8")).events
        return [one for one in told if isinstance(one, crib.events.Dealt | crib.events.Turned)][:6]

    assert deals("easy", WITH_HELP) == deals("hard", UNAIDED)


def test_hint_is_the_oracle():
    hint, oracle = (run(f"{SEEDED} --new", typed=[line]).out for line in ("Hint?", "oracle"))
    assert "Oracle" in hint
    assert hint.replace("Hint?", "oracle") == oracle


def test_a_lays_prompt_has_the_scores_their_cards_and_yours_once():
    asked = run("play --seed 3 --scores 40-50*", typed=["2 q", "3"]).out.split("\n\n")[-1]
    assert asked.startswith(
        "You 40, Medium 50. Medium holds 3 cards. Starter 9H, Medium's crib.\n"
        "Count 13 (3H KD). Your cards: 6S  JC  JD\nLay a card> "
    )


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(
    ("detour", "taken_back"),
    [
        (["jj", "undo"], ["JC JD"]),
        (["jj", "q", "undo", "undo"], ["QC", "JC JD"]),
        (["2 q", "jc", "undo", "3", "back", "undo"], ["JC", "3H", "2C QC"]),
    ],
)
def test_a_game_goes_on_as_if_what_was_undone_never_happened(tmp_path, level, detour, taken_back):
    line = f"{SEEDED} --new --level {level} --record"
    straight = run(line, tmp_path / "straight", typed=["2 q", "3", "board"]).out
    out = run(line, tmp_path / "undone", typed=[*detour, "2 q", "3", "board"]).out
    assert re.findall("You take back (.*),", out) == taken_back
    assert out.split("\n\n")[-1].split("Record")[0] == straight.split("\n\n")[-1].split("Record")[0]
    undone, straight = ((tmp_path / name).read_text("utf-8") for name in ("undone", "straight"))
    assert undone == straight.replace("helped: no", "helped: yes") != straight


def test_undo_takes_back_points_and_is_saved():
    out = run(SEEDED, typed=["2 q", "3", "6", "undo", "board"]).out
    assert "Medium pegs 4, to 4" in out
    assert "You 0   Medium 0" in out.partition("take back")[2]
    assert "Count 13 (3H KD). Your cards: 6S  JC  JD" in run("").out


@pytest.mark.parametrize(
    ("line", "typed", "reply"),
    [
        (SEEDED, [], "nothing to take back"),
        (SEEDED, TO_THE_FIRST_CLAIM, "nothing to take back"),
        ("daily --date 2026-01-15", UNAIDED[:8], "A daily game has no undo"),
    ],
)
def test_an_undo_that_is_refused_is_no_help(tmp_path, line, typed, reply):
    assert reply in run(line, typed=[*typed, "undo", "undo"]).out
    run("play --record", tmp_path / "r", typed=UNAIDED)
    assert "helped: no" in (tmp_path / "r").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        (SEEDED, []),
        (SEEDED, ["2 q"]),
        (f"{SEEDED} --muggins", TO_THE_FIRST_CLAIM),
        ("drill --seed 1 --kind count", []),
        ("drill --seed 1 --kind lay", []),
    ],
)
def test_a_command_at_the_wrong_moment_is_never_an_unreadable_card(line, typed):
    commands = ["go", "Go!", "muggins 2", "p", "think again", "board", "review", "stats", "new"]
    out = run(line, typed=[*typed, *commands, "why 5", "hint me", "undo it", "undo"]).out
    assert "Cannot read" not in out
    assert "run crib review" in out
    assert "Type why by itself" in out


@pytest.fixture
def screenfuls(monkeypatch, capsys):
    """Plays at a terminal of 80 by 24, and gives each prompt with the lines that led up to it."""

    def played(line, typed):
        seen, answers = [], iter(typed)

        def keyboard(prompt):
            seen.append((capsys.readouterr().out.splitlines(), prompt))
            return "" if prompt.startswith("Enter") else next(answers, "quit")

        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        monkeypatch.setattr("builtins.input", keyboard)
        assert main(line.split()) == 0
        return seen

    monkeypatch.setattr("time.sleep", lambda seconds: None)
    for name, value in (("COLUMNS", "80"), ("LINES", "24"), ("TERM", "dumb")):
        monkeypatch.setenv(name, value)
    return played


def test_nothing_scrolls_away_unread(screenfuls):
    seen = screenfuls("play --seed 8 --to 61", ["rules", "hint all", "why", *["auto"] * 60])
    assert max(len(lines) for lines, _ in seen) < 24
    assert "THE RESULT" in [line for lines, _ in seen for line in lines]
    waits = [lines for lines, prompt in seen if prompt == "Enter to go on> "]
    assert len(waits) == sum("Your hand: " in line for lines, _ in seen for line in lines) > 2
    assert not [line for lines in waits for line in lines if re.search("Deal|Game over", line)]


def test_quit_is_heard_at_a_wait_for_more(screenfuls, monkeypatch, capsys):
    screenfuls("play --seed 8", [])
    answers = iter(["rules", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    assert main(["play"]) == 0
    assert "Run crib to carry on" in capsys.readouterr().out


@pytest.mark.parametrize("flag", ["", "--plain"])
def test_without_pauses_nothing_waits(screenfuls, flag):
    run(f"settings pauses {'on' if flag else 'off'}")
    seen = screenfuls(f"play --seed 8 --to 61 {flag}", ["rules", *["auto"] * 60])
    assert seen[-1][1].startswith("Was it luck?")
    assert not [prompt for _, prompt in seen if prompt.startswith("Enter")]


def test_the_oracle_is_silent_during_claims_and_calls(tmp_path):
    typed = [*TO_THE_FIRST_CLAIM, "oracle", "auto", "four", "o", "auto"]
    out = run(f"{SEEDED} --level easy --muggins --record", tmp_path / "r", typed=typed).out
    assert out.count("The oracle does not help with counting.") == 4
    assert "helped: no" in (tmp_path / "r").read_text("utf-8")
    # Nor does the computer's count, even on resuming, give the call away.
    assert "a run of three" not in out + run("play").out


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        (["2"], "You missed 2. Fifteen two (6S 9H), and a pair is four (JC JD). You peg 2, to 2."),
        (["2"], "Easy calls muggins! Easy pegs 2, to 5."),
        (["9"], "That is 5 too many."),
        (["30"], "from 0 to 29"),
        (["4", "muggins 3"], "A false call: Easy missed nothing. Easy pegs 3, to 11."),
        (["4", "muggins"], "Say how many"),
    ],
)
def test_counting_by_hand(typed, reply):
    assert reply in run(f"{SEEDED} --level easy --muggins", typed=TO_THE_FIRST_CLAIM + typed).words


def test_a_true_muggins_call_takes_the_points():
    assert (
        "Muggins! You peg 2"
        in run("play --seed 8 --level easy --muggins", typed=["auto", "2"] * 60).words
    )


@pytest.mark.parametrize(
    ("loser", "ending"),
    [(60, "60: a double skunk."), (61, "61: a skunk."), (90, "90: a skunk."), (91, "91.")],
)
def test_a_win_by_his_heels_names_the_skunk(capsys, loser, ending):
    deal = crib.Deal("AC 2C 3C 4C 5C 6C", "AD 2D 3D 4D 5D 6D", "JS")
    game = crib.Game(deals=[deal], dealer=0, scores=(119, loser))
    game.discard("AD 2D")
    game.discard("AC 2C")
    Narrator(Screen(plain=True, pauses=False), Record(game, "A", "easy")).tell(None)
    out = capsys.readouterr().out
    assert "Two for his heels (JS). You peg 2, to 121." in out
    parts = f"your 121 points + {121 - loser} that Easy is short + 100 for the win"
    assert f"You win 121 to {ending}\nGame score: {342 - loser} ({parts})" in out


@pytest.mark.parametrize("width", [30, 50, 80])
@pytest.mark.parametrize(("target", "skunk_lines"), [(61, [30]), (121, [60, 90])])
def test_the_board_has_every_hole_and_two_pegs(width, target, skunk_lines):
    scores = {"You": (0, 12, 31, 31, target), "Medium": (0,)}
    lines = [line.plain for line in board_lines(scores, target, width, symbols=False)]
    lane = "".join(line[3:] for line in lines[1:] if line.startswith("You")).replace(" ", "")
    assert lane.replace("|", "") == "." * 30 + "o" + "." * (target - 32) + "@"
    assert [len(lane[: bar.start()].replace("|", "")) for bar in re.finditer(r"\|", lane)] == (
        skunk_lines
    )
    assert max(map(len, lines)) <= width


def test_stopping_at_every_decision_changes_nothing(tmp_path):
    flags = "--seed 11 --to 61 --scores 35-35 --muggins --level easy --record"
    run(f"play {flags}", tmp_path / "whole", typed=WITH_HELP)
    run(f"play {flags}", tmp_path / "pieces", typed=["quit"])
    for line in WITH_HELP:
        if "Game over" in run("play --record", tmp_path / "pieces", typed=[line]).out:
            break
    assert (tmp_path / "pieces").read_text("utf-8") == (tmp_path / "whole").read_text("utf-8")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_killed_game_resumes_at_the_same_decision(name):
    with start(SEEDED, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as game:
        await_prompt(game)
        answer(game, "2 q")
        question = answer(game, "3").split("\n\n")[-1]
        game.send_signal(getattr(signal, name))
        assert game.stderr.read() == b""
    assert question in run("").out
    assert "Game over" in run("", typed=UNAIDED).out


def test_new_leaves_the_unfinished_game_for_later():
    run(SEEDED, typed=["2 q"])
    assert "keeps its own options" in run("play --level easy").out
    assert "Resuming" not in run("play --new --to 61", typed=UNAIDED).out
    assert "You throw 2C QC" in run("play").out


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("flags", "environment", "colour", "symbols"),
    [
        ("", {}, True, True),
        ("", {"NO_COLOR": "1"}, False, True),
        ("", {"PYTHONIOENCODING": "latin-1"}, True, False),
        ("--plain", {}, False, False),
    ],
)
def test_a_terminal_gets_what_it_can_show(crib_home, flags, environment, colour, symbols):
    usual = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    usual |= {"TERM": "xterm", "LANG": "en_US.UTF-8", "LC_ALL": "C.UTF-8"}
    ours, theirs = os.openpty()
    shown = b""
    with start(f"{SEEDED} {flags}", stdout=theirs, env=usual | environment) as game:
        os.close(theirs)
        game.stdin.write(b"\xff\xfe\noracle\n")
        game.stdin.close()
        with suppress(OSError):  # how Linux ends a pseudo-terminal
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    assert game.returncode == 0
    assert (b"31m" in shown) == colour
    assert ("3♥".encode() in shown) == symbols
    assert shown.decode(errors="ignore").replace("\ufffd", "").isascii() != symbols


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --to 100", "61 or 121"),
        ("play --level master", "invalid choice"),
        ("play --seed -1", "seed must be"),
        ("play --count auto --muggins", "manual counting"),
        ("daily --date 2026-02-30", "not a date"),
        ("settings colour red", "a setting must be"),
        ("settings to 100", "61 or 121"),
        ("settings level", "give a value"),
        ("leaderboard add", "name the records"),
    ],
)
def test_bad_flags_are_refused(line, cause):
    assert cause in run(line, status=2).err


def test_a_record_never_replaces_another_kind_of_file(tmp_path):
    (tmp_path / "essay").write_text("Dear all")
    assert "not be overwritten" in run("play --record", tmp_path / "essay", status=2).err
    assert "does not exist" in run("play --record", tmp_path / "no" / "r", status=2).err
    assert (tmp_path / "essay").read_text("utf-8") == "Dear all"


def test_settings_are_the_defaults_and_flags_beat_them():
    for change in ("level EASY", "to=61", "muggins yes"):
        run(f"settings {change}")
    assert "A game to 61 against Easy, with muggins." in run("play").out
    assert "against Easy, counting by hand." in run("play --new --no-muggins").out
    assert "A game to 121 against Easy." in run("play --new --to 121 --count auto").out
    assert json.loads(run("settings count auto --json").out)["muggins"] is False
