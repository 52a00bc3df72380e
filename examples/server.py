"""A game server on the standard library: `python server.py [PORT [DATABASE]]`.

    POST /games              starts a game, and answers with a secret address for each seat;
                             with a player's name as the body, such as `hard`, that is seat 1
    GET  /seats/SECRET       that seat's view and events
    POST /seats/SECRET       throws or lays the cards in the body, such as `5H 6C`
    GET  /seats/SECRET/hint  the oracle's advice for that seat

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
    CREATE TABLE IF NOT EXISTS computers (game INTEGER PRIMARY KEY, name TEXT);
"""
FIND_SEAT = """
    SELECT id, record, seat, name FROM seats JOIN games ON id = seats.game
    LEFT JOIN computers ON id = computers.game WHERE path = ?
"""
database = sqlite3.connect(sys.argv[2] if sys.argv[2:] else ":memory:", check_same_thread=False)
lock = Lock()  # one request at a time loads, moves and saves


def start_game(computer: str) -> dict[str, object]:
    game = crib.Game()
    if computer:
        let_computer_move(game, computer)
    record = crib.write_record(game)
    row = database.execute("INSERT INTO games VALUES (NULL, ?)", [record]).lastrowid
    if computer:
        database.execute("INSERT INTO computers VALUES (?, ?)", [row, computer])
    paths = [f"/seats/{secrets.token_urlsafe()}" for _ in range(1 if computer else 2)]
    for seat, path in enumerate(paths):
        database.execute("INSERT INTO seats VALUES (?, ?, ?)", [path, row, seat])
    return {"seats": paths}


def let_computer_move(game: crib.Game, name: str) -> None:
    player = crib.player(name)
    while game.turn == 1:
        view = game.view(1)  # all that it is shown
        game.move(player.discard(view) if game.phase == "discard" else player.play(view))


def answer(path: str, body: str | None) -> tuple[int, dict[str, object]]:
    if path == "/games" and body is not None:
        return 201, start_game(body.strip())
    is_hint = path.endswith("/hint")
    if not (found := database.execute(FIND_SEAT, [path.removesuffix("/hint")]).fetchone()):
        return 404, {"error": "there is no such seat"}
    row, record, seat, computer = found
    game = crib.read_record(record)
    if is_hint:
        return 200, crib.advise(game.view(seat)).as_dict()
    if body is not None:
        game.move(body, seat=seat)
        if computer:
            let_computer_move(game, computer)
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

    def respond(self, body: str | None) -> None:
        try:
            with lock, database:
                status, reply = answer(self.path, body)
        except crib.CribError as error:
            status, reply = 400, {"error": str(error)}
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
