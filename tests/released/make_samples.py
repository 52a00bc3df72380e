"""Writes the installed release's samples into a new folder here, named for its version.

Run it once for each release, with that release's Python and with `tests` on PYTHONPATH.
"""

import json
import os
import pickle
import re
import shutil
import tempfile
from pathlib import Path

import promises
from terminal import FORMATS, UNAIDED, WITH_HELP, run

import crib

ROOT = Path(__file__).parents[2]


def error_from(function, argument):
    try:
        function(argument)
    except crib.CribError as error:
        return error
    raise AssertionError("it was accepted")


def games():
    in_the_play, at_a_call = crib.Game(5), crib.Game(3, target=61, counting="muggins")
    deal = crib.Deal("7C 8C 9D KH 2S 3S", "8D 5H 5S QC AD 4H", "JC")
    from_deals, over = crib.Game(deals=[deal], dealer=1, scores=(90, 95)), crib.Game(7, target=61)
    for game, moves in ((in_the_play, 15), (at_a_call, 10), (from_deals, 1), (over, 1000)):
        promises.play_on(game, "easy", moves=moves)
    at_a_call.claim(2)
    at_a_call.muggins(1)
    at_a_call.claim(0)
    strict = crib.Game(3, counting="muggins", strict=True)
    promises.play_on(strict, "easy")
    strict.claim(29)
    guessed = crib.Game.from_view(in_the_play.view(in_the_play.turn), seed=1)
    dealer_first = crib.Game(2, dealer=0)
    dealer_first.discard(dealer_first.view(0).hand[:2], seat=0)
    return {
        "strict game": strict,
        "game from a view": guessed,
        "game in which the dealer threw first": dealer_first,
        "game in the play": in_the_play,
        "game at a muggins call": at_a_call,
        "game from given deals": from_deals,
        "game that is over": over,
        "deal": deal,
    }


def stepped_games(**options):
    many = crib.Games(6, seed=4, **options)
    for _ in range(41):
        many.step(many.legal.argmax(axis=1))
    return many


def objects():
    played = games()
    events = [*played["game at a muggins call"].events, *played["game that is over"].events]
    throw = crib.advise_discard(**promises.THROW, seed=1, scores=(95, 102))
    explained = {"opponent": "person", "explain": True}
    last_lay = promises.LAY | {"played": "7S KS 9H 4H 8C"}
    counted = crib.count("4H 5C 6D QS", "2D")
    return {
        "advice on a throw": throw,
        "advice on a lay": crib.advise_play(**promises.LAY, exact=True),
        "explained throw": crib.advise_discard(**promises.THROW, scores=(112, 115), **explained),
        "explained lay": crib.advise_play(**promises.LAY, scores=(40, 50), **explained),
        "explained last lay": crib.advise_play(**last_lay, scores=(115, 117), **explained),
        "games": stepped_games(),
        "games against a player": stepped_games(opponent="medium", target=61, scores=(40, 45)),
        "match with errors": crib.match("easy", "medium", 2, seed=1, target=61, errors=True),
        "round robin": crib.round_robin(["easy", "medium", "oneply"], games=20, seed=1),
        "program": crib.Program("./bot --quick", move_seconds=2),
        "option": throw.options[0],
        "card": crib.Card("TD"),
        "count": counted,
        "call": counted.calls[0],
        "view": played["game in the play"].view(0),
        "player": crib.player("easy", seed=2),
        "hard player": crib.player("hard"),
        "match result": crib.match("oneply", "medium", games=100, seed=1),
        "review": crib.review((FORMATS / "record-1.txt").read_bytes()),
        "error": error_from(crib.player, "nobody"),
        "card error": error_from(crib.Card, "ZZ"),
        "move error": error_from(crib.Game(1).play, "5H"),
        "record error": error_from(crib.review, "crib record 1\nto: 60"),
        "record errors": error_from(crib.review, "crib record 1\nto: 60\nlevel: x\nwhat\n"),
        **played,
        **{f"event {type(event).__name__}": event for event in events},
    }


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1) + "\n")


def write_store(folder, home):
    run("settings name Player One")
    run(f"daily --date {promises.DAY} --level hard", typed=UNAIDED)
    run("play --new --seed 12 --level hard", typed=["auto"] * 13)
    shutil.copy(home / "crib.sqlite3", folder / "store.sqlite3")
    lines = ("settings", "stats", f"leaderboard --date {promises.DAY}")
    reports = {line: json.loads(run(f"{line} --json").out) for line in lines}
    del reports["stats"]["streak"], reports["stats"]["longest_streak"]  # they hang on today's date
    write_json(folder / "store.json", reports)
    run("play --record", folder / "unfinished.txt")


def write_interface(folder):
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    manual = "".join(page.read_text("utf-8") for page in pages)
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))
    python, needs = promises.python_interface({*re.findall(r"\w+", code)}.__contains__)
    interface = {"python": python, "flags": [*promises.flags()], "json": [*promises.json_fields()]}
    write_json(folder / "interface.json", interface | {"needs": needs})


def write_samples(folder, home):
    write_store(folder, home)
    write_interface(folder)
    write_json(folder / "fixed-play.json", promises.fixed_play())
    run("play --new --seed 8 --level easy --muggins --record", folder / "easy.txt", typed=WITH_HELP)
    pickles = {
        name: (pickle.dumps(one, 4), promises.description(one)) for name, one in objects().items()
    }
    (folder / "pickles.pickle").write_bytes(pickle.dumps(pickles, 4))


if __name__ == "__main__":
    samples = Path(__file__).parent / crib.__version__
    samples.mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ["CRIB_HOME"] = data
        write_samples(samples, Path(data))
