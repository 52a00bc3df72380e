"""A game server on the standard library: `python server.py [PORT]`. It serves this machine only.

    POST /games         starts a game, and answers with a secret address for each seat
    GET  /seats/SECRET  that seat's view and events
    POST /seats/SECRET  throws or lays the cards in the body, such as `5H 6C`

Games are kept in memory.
"""

import json
import secrets
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock

import crib

LONGEST_BODY = 100
seats: dict[str, tuple[crib.Game, int]] = {}
lock = Lock()  # a game belongs to one thread at a time


def start_game() -> dict[str, object]:
    game, paths = crib.Game(), [f"/seats/{secrets.token_urlsafe()}" for _ in range(2)]
    seats.update({path: (game, seat) for seat, path in enumerate(paths)})
    return {"seats": paths}


def answer(path: str, cards: str | None) -> tuple[int, dict[str, object]]:
    if path == "/games" and cards is not None:
        return 201, start_game()
    if path not in seats:
        return 404, {"error": "there is no such seat"}
    game, seat = seats[path]
    try:
        if cards is not None and game.phase == "discard":
            game.discard(cards, seat=seat)
        elif cards is not None:
            game.play(cards, seat=seat)
    except crib.CribError as error:
        return 400, {"error": str(error)}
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
        with lock:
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
    port = int(sys.argv[1]) if sys.argv[1:] else 8121
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"Serving on http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
