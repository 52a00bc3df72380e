"""Plays as bots.Lowest does, over JSON Lines: program.py FOLDER [FAULT [GAMES BEFORE IT]].

It logs its queries in a file of the folder, named by its process id.
"""

import json
import os
import subprocess
import sys
import time

folder, fault, sound_games = [*sys.argv[1:], "", ""][:3]
games_left = int(sound_games or 0)


def start_a_child():
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    open(os.path.join(folder, str(child.pid)), "w").close()


def hang_with_a_child():
    start_a_child()
    time.sleep(60)


def flood(stream, text):
    while True:
        stream.write(text * 1000)


FAULTS = {
    "hang": hang_with_a_child,
    "crash": lambda: sys.exit("out of\nideas \x1b[2J"),
    "orphan": lambda: (start_a_child(), sys.exit(3)),
    "signal": lambda: os.kill(os.getpid(), 9),
    "close": lambda: (os.close(1), time.sleep(60)),
    "flood": lambda: flood(sys.stdout, "x"),
    "flood-lines": lambda: flood(sys.stdout, "thinking\n"),
    "flood-errors": lambda: flood(sys.stderr, "oh\n"),
    "cheat": lambda: print('{"cards": "AC AC"}'),
    "stale": lambda: print('{"id": 0, "cards": []}'),
    "refuse": lambda: print('{"error": "no\\nidea"}'),
    "empty": lambda: print("{}"),
    "deep": lambda: print("[" * 60_000),
}

time.sleep(fault == "slow-start")
with open(os.path.join(folder, str(os.getpid())), "w", buffering=1) as log:
    for line in sys.stdin:
        log.write(line)
        query = json.loads(line)
        games_left -= sum(event["type"] == "Won" for event in query["events"])
        if fault in FAULTS and games_left <= 0:
            FAULTS[fault]()
        view = query["view"]
        cards = view["legal"][0] if view["starter"] else view["hand"][-2:]
        if fault == "windows":
            sys.stdout.buffer.write(f"\ufeff{json.dumps({'cards': cards}).lower()}\r\n".encode())
        else:
            print(json.dumps({"id": query["id"], "cards": cards}))
        sys.stdout.flush()
if fault == "linger":
    hang_with_a_child()
