"""Results as HTML tables, for a notebook. It works from their plain fields."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

Fields = Mapping[str, Any]

# By field. Any other number with a fraction has two decimal places.
_CHANCES = {"win", "skunk", "skunked", "share", "fitted", "cost", "win_rate", "skunk_rate"}
_LEFT = ' style="text-align: left"'


def as_html(kind: str, fields: Fields) -> str | None:
    """None for a kind of result that has no table."""
    if kind not in _LAYOUTS:
        return None
    # The classes keep a name with dollar signs from being set as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(_LAYOUTS[kind](fields))}</div>'


def _advice(advice: Fields) -> list[str]:
    options = [one | {"total": _total(one)} for one in advice["options"]]
    basis = _pick(advice, "opponent method samples seed fitted")
    caption = ", ".join(f"{name} {_text(name, value)}" for name, value in basis.items() if value)
    names = "cards tied win skunk skunked game_points total mean margin hand crib pegging"
    table = _table(caption, [_pick(one, f"{names} mine theirs share reason") for one in options])
    return [table, *_notes(advice)]


def _total(option: Fields) -> float | None:
    """What ranks the throws, where that takes in the pegging."""
    is_ranked_so = option["win"] is None and option["pegging"] is not None
    return option["mean"] + option["pegging"] if is_ranked_so else None


def _count(count: Fields) -> list[str]:
    kind = "Crib" if count["crib"] else "Hand"
    caption = f"{kind} {' '.join(count['hand'])}, starter {count['starter']}"
    rows = [*count["calls"], {"kind": "total", "cards": None, "points": count["total"]}]
    return [_table(caption, [_pick(row, "kind cards points") for row in rows]), *_notes(count)]


def _match(match: Fields) -> list[str]:
    sides = match["first"], match["second"]
    caption = "{0[name]} won {win_rate:.1%} ± {margin:.1%} of {games:,} games against {1[name]}"
    points = [
        {"name": side["name"], "as": seat, **_pick(side[seat], "pegging hand crib total")}
        for side in sides
        for seat in ("dealer", "pone")
    ]
    wins = [_pick(side, "name wins skunks double_skunks") for side in sides]
    return [_table(caption.format(*sides, **match), wins), _table("Points a deal", points)]


def _round_robin(result: Fields) -> list[str]:
    matches = [
        {"first": one["first"]["name"], "second": one["second"]["name"], **_pick(one, "win_rate")}
        for one in result["matches"]
    ]
    ratings = sorted(result["ratings"], key=lambda one: -one["rating"])
    return [_table("Ratings", ratings), _table(f"{result['games']:,} games each", matches)]


def _review(review: Fields) -> list[str]:
    caption = "{} against {}, {}-{}".format(*review["names"], *review["scores"])
    account = {part: f"{chance:.1%}" for part, chance in review["account"].items()}
    mistakes = [
        {"name": review["names"][one["seat"]], **_pick(one, "deal chosen best grade cost reason")}
        for one in review["mistakes"]
    ]
    errors = _table("Errors, costliest first", mistakes) if mistakes else "<p>No errors.</p>"
    return [_table(caption, [account]), errors, *_notes(review)]


def _pick(fields: Fields, names: str) -> dict[str, Any]:
    return {name: fields[name] for name in names.split()}


def _notes(fields: Fields) -> list[str]:
    return [f"<p>{escape(note)}</p>" for note in fields["notes"]]


def _table(caption: str, rows: Sequence[Fields]) -> str:
    """Without the columns that are empty."""
    names = [name for name in rows[0] if any(row[name] is not None for row in rows)]

    head = _row("th", {name: name for name in names})
    body = "".join(_row("td", {name: _text(name, row[name]) for name in names}) for row in rows)
    return (
        f"<table><caption>{escape(caption)}</caption>"
        f"<thead>{head}</thead><tbody>{body}</tbody></table>"
    )


def _row(tag: str, texts: Mapping[str, str]) -> str:
    cells = (f"<{tag}{_LEFT * (name == 'reason')}>{escape(texts[name])}</{tag}>" for name in texts)
    return f"<tr>{''.join(cells)}</tr>"


def _text(name: str, value: object) -> str:
    if value is None or isinstance(value, bool):
        return "*" if value else ""
    if isinstance(value, float):
        return f"{value:.1%}" if name in _CHANCES else f"{value:z.2f}"
    return "\N{NO-BREAK SPACE}".join(value) if isinstance(value, list) else str(value)


_LAYOUTS = {
    "Advice": _advice,
    "Count": _count,
    "MatchResult": _match,
    "RoundRobin": _round_robin,
    "Review": _review,
}
