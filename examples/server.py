"""A game server on the standard library: `python server.py [PORT [DATABASE]]`.

    POST /games         starts a game, and answers with a secret address for each seat
    GET  /seats/SECRET  that seat's view and events
    POST /seats/SECRET  throws or lays the cards in the body, such as `5H 6C`

It serves this machine only. Games are kept as records, and with DATABASE they outlive a restart.
"""

import json
import secrets
import sqlite3
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock

import crib

LONGEST_BODY = 100
TABLES = """
    CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, record TEXT);
    CREATE TABLE IF NOT EXISTS seats (path TEXT PRIMARY KEY, game INTEGER, seat INTEGER);
"""
database = sqlite3.connect(sys.argv[2] if sys.argv[2:] else ":memory:", check_same_thread=False)
lock = Lock()  # one request at a time loads, moves and saves


def start_game() -> dict[str, object]:
    record = crib.write_record(crib.Game())
    row = database.execute("INSERT INTO games VALUES (NULL, ?)", [record]).lastrowid
    paths = [f"/seats/{secrets.token_urlsafe()}" for _ in range(2)]
    for seat, path in enumerate(paths):
        database.execute("INSERT INTO seats VALUES (?, ?, ?)", [path, row, seat])
    return {"seats": paths}


def answer(path: str, cards: str | None) -> tuple[int, dict[str, object]]:
    if path == "/games" and cards is not None:
        return 201, start_game()
    query = "SELECT id, record, seat FROM seats JOIN games ON id = game WHERE path = ?"
    if not (found := database.execute(query, [path]).fetchone()):
        return 404, {"error": "there is no such seat"}
    row, record, seat = found
    game = crib.read_record(record)
    try:
        if cards is not None and game.phase == "discard":
            game.discard(cards, seat=seat)
        elif cards is not None:
            game.play(cards, seat=seat)
    except crib.CribError as error:
        return 400, {"error": str(error)}
    if cards is not None:
        database.execute("UPDATE games SET record = ? WHERE id = ?", [crib.write_record(game), row])
    return 200, {
        "seat": seat,
        "phase": game.phase,
        "turn": game.turn,
        "view": game.view(seat).as_dict(),
        "events": [event.as_dict() for event in game.events_for(seat)],
    }


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def do_GET(self) -> None:
        self.respond(None)

    def do_POST(self) -> None:
        size = self.headers.get("Content-Length", "0")
        if size.isdecimal() and len(size) < 10 and int(size) <= LONGEST_BODY:
            self.respond(self.rfile.read(int(size)).decode(errors="replace"))
        else:
            self.send(400, {"error": f"a move is at most {LONGEST_BODY} bytes"})

    def respond(self, cards: str | None) -> None:
        with lock, database:
            status, reply = answer(self.path, cards)
        self.send(status, reply)

    def send(self, status: int, reply: dict[str, object]) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode() + b"\n")

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, since the addresses are secret."""


if __name__ == "__main__":
    database.executescript(TABLES)
    port = int(sys.argv[1]) if sys.argv[1:] else 8121
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"Serving on http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
