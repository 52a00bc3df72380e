"""Writes the installed release's samples into a new folder here, named for its version.

Run it once for each release, with that release's Python and with `tests` on PYTHONPATH.
"""

import json
import os
import pickle
import shutil
import tempfile
from pathlib import Path

import promises
from terminal import FORMATS, UNAIDED, WITH_HELP, run

import crib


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
    return {
        "game in the play": in_the_play,
        "game at a muggins call": at_a_call,
        "game from given deals": from_deals,
        "game that is over": over,
        "deal": deal,
    }


def objects():
    played = games()
    events = [*played["game at a muggins call"].events, *played["game that is over"].events]
    throw = crib.advise_discard(**promises.THROW, seed=1, scores=(95, 102))
    counted = crib.count("4H 5C 6D QS", "2D")
    return {
        "advice on a throw": throw,
        "advice on a lay": crib.advise_play(**promises.LAY, exact=True),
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


def write_samples(folder, home):
    write_store(folder, home)
    python, needs = promises.python_interface()
    interface = {"python": python, "flags": [*promises.flags()], "json": [*promises.json_fields()]}
    write_json(folder / "interface.json", interface | {"needs": needs})
    write_json(folder / "fixed-play.json", promises.fixed_play())
    run("play --new --seed 8 --level easy --muggins --record", folder / "easy.txt", typed=WITH_HELP)
    kinds = {
        "objects": {
            name: (pickle.dumps(one, 4), promises.description(one))
            for name, one in objects().items()
        },
        "names": {name: pickle.dumps(one, 4) for name, one in promises.public_objects().items()},
    }
    (folder / "pickles.pickle").write_bytes(pickle.dumps(kinds, 4))


if __name__ == "__main__":
    samples = Path(__file__).parent / crib.__version__
    samples.mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ["CRIB_HOME"] = data
        write_samples(samples, Path(data))
