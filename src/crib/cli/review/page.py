"""A review as one web page, which loads nothing and runs nothing."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from crib import DealReview, Decision, Review
from crib.cli import ME, THEM
from crib.cli.review import wording
from crib.cli.text import with_symbols
from crib.events import Go, Laid, Scored

_OPENING = '<!doctype html>\n<html lang="en" class="crib-review">\n'
_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1d2521; --paper: #fbfaf6; --faint: #5f6a64;
  --rule: #d9d9d0; --green: #1c7550; --red: #b8322a }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e8e3; --paper: #171b19; --faint: #9aa59f;
  --rule: #39403c; --green: #62c79a; --red: #ff8d84 } }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif;
  color: var(--ink); background: var(--paper); overflow-wrap: anywhere }
h1 { font-size: 1.7rem; line-height: 1.2 }
h2 { margin-top: 2.2rem; font-size: 1.25rem }
h3 { margin: 0; font-size: 1.05rem }
p, blockquote { margin: .4rem 0 }
a { color: inherit }
section { padding: 1rem 0; border-top: 1px solid var(--rule) }
blockquote { padding-left: .8rem; border-left: 3px solid var(--rule); font-style: italic }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
.account td + td { padding-left: 2rem; text-align: right; white-space: nowrap }
.account tr:last-child { border-top: 1px solid var(--ink); font-weight: 600 }
.sheet { width: 100%; max-width: 34rem; margin: .6rem 0; font-size: .9rem }
.sheet tr { border-bottom: 1px solid var(--rule) }
.sheet :is(th, td) { padding: .1rem .5rem .1rem 0; text-align: left; vertical-align: top }
.sheet th { color: var(--faint) }
.sheet :is(th, td):nth-child(n+3) { overflow-wrap: normal }
.sheet td:last-child { white-space: nowrap }
code { display: block; font-size: .8rem; color: var(--faint); user-select: all }
.faint { color: var(--faint); font-size: .9rem }
.error { margin: 1rem 0; padding-left: .8rem; border-left: 3px solid var(--red) }
.error a { font-weight: 600; text-decoration: none }
.error td { padding-right: 1.5rem }
.error td:last-child { text-align: right }
.red { color: var(--red) }
.card { font-weight: 600; white-space: nowrap }
.chart { padding: .6rem .3rem 1.6rem 2.6rem }
.chart > svg { display: block; width: 100%; height: 14rem }
svg { overflow: visible }
line { stroke: var(--rule) }
text { fill: var(--faint); font-size: .75rem }
polygon { fill: var(--green); opacity: .15 }
polyline { fill: none; stroke: var(--green); stroke-width: 2; stroke-linejoin: round;
  vector-effect: non-scaling-stroke }
circle { fill: var(--red) }
</style>"""
_CARD = re.compile(r"(?:10|[A2-9JQK])([♣♦♥♠])")
_MOST_LABELS = 16
_COLUMNS = (*wording.WHO, "Count", "Points", "Score")
_Point = tuple[float, float]
_SOURCES = {"heels": "his heels", "overclaim": "penalty"}


def is_page(start: bytes) -> bool:
    return start.replace(b"\r", b"").startswith(_OPENING.encode())


def page(review: Review) -> str:
    # Isolated, so that a name written from right to left does not reorder the scores.
    headline = wording.headline(review, lambda name: f"<bdi>{escape(name)}</bdi>")
    rows = wording.account_rows(review)
    parts = [
        f"{_OPENING}{_HEAD}\n<title>{wording.headline(review, escape)}</title>",
        f"<h1>{headline}</h1>",
        *_comments(review.comments),
        f"<p>{wording.verdict(review)}</p>",
        *(f'<p class="faint">{escape(note)}</p>' for note in review.notes),
        "<h2>Your chance of winning</h2>",
        *_chart(review),
        '<p class="faint">Deal by deal, from the cards in view. Red dots are your errors.</p>',
        f'<h2>The account</h2><table class="account">{_rows(rows)}</table>',
        "<h2>Errors</h2>",
        *(f"<p>{wording.tally(review, seat)}</p>" for seat in (ME, THEM)),
        *(_error(review, error) for error in wording.chief_errors(review)),
        "<h2>Every deal</h2>",
        *(part for deal in review.deals for part in _deal(review, deal)),
        "</html>\n",
    ]
    return "\n".join(parts)


def _error(review: Review, error: Decision) -> str:
    deal = review.deals[error.deal - 1]
    rows = (map(_dressed, row) for row in wording.compared(error, deal))
    return (
        f'<div class="error"><a href="#deal-{deal.number}">{_dressed(wording.title(review, error))}'
        f"</a><p>{_dressed(wording.situation(error, deal))}</p><table>{_rows(rows)}</table>"
        f"<p>{_dressed(error.reason or '')}</p><code>{escape(error.command or '')}</code></div>"
    )


def _deal(review: Review, deal: DealReview) -> Iterator[str]:
    yield f'<section id="deal-{deal.number}"><h3>{_dressed(wording.deal_title(deal))}</h3>'
    yield from _comments(deal.comments)
    yield f"<p>{'<br>'.join(_dressed(wording.hand(deal, seat)) for seat in (ME, THEM))}</p>"
    if deal.events:
        headings = "".join(f"<th>{text}</th>" for text in _COLUMNS)
        yield f'<table class="sheet"><tr>{headings}</tr>\n{_rows(_sheet(deal))}</table>'
    for one in deal.decisions:
        sound = f"<p>{_dressed(wording.sound_choice(one, deal))}</p>"
        yield _error(review, one) if one.mistake else sound
    yield f'<p class="faint">{wording.swing(deal)}</p></section>'


def _sheet(deal: DealReview) -> list[list[str]]:
    """A row for each card, go and count. A card's points go in its own row."""
    rows: list[list[str]] = []
    for event in deal.events:
        row = [""] * len(_COLUMNS)
        if isinstance(event, Laid):
            row[event.seat], row[2] = _dressed(wording.cards([event.card], deal)), str(event.count)
        elif isinstance(event, Go):
            row[event.seat] = "go"
        elif isinstance(event, Scored):
            if event.source != "play":
                row[event.seat] = _SOURCES.get(event.source, event.source)
            elif rows[-1][event.seat] and not rows[-1][3]:
                row = rows.pop()
            calls = ", ".join(call.kind for call in event.calls)
            row[3] = str(event.points) + f' <span class="faint">{calls}</span>' * bool(calls)
            row[4] = "{}-{}".format(*event.scores)
        rows.append(row)
    return rows


def _rows(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)


def _chart(review: Review) -> Iterator[str]:
    """It is laid out in percent, to fit any width."""
    share = 100 / len(review.deals)
    courses = [_course(deal, share) for deal in review.deals]
    line = " ".join(f"{x:.2f},{y:.2f}" for course in courses for x, y in course)
    yield '<div class="chart"><svg role="img" aria-label="The chance of winning through the game">'
    yield '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
    yield f'<polygon points="0,100 {line} 100,100"/><polyline points="{line}"/></svg>'
    for level in (0, 50, 100):
        yield f'<line x1="0" x2="100%" y1="{level}%" y2="{level}%"/>'
        yield f'<text x="-6" y="{level}%" dy="4" text-anchor="end">{100 - level}%</text>'
    for deal, course in zip(review.deals, courses, strict=True):
        left, link = course[0][0], f'<a href="#deal-{deal.number}">'
        yield f'<line x1="{left:.2f}%" x2="{left:.2f}%" y1="0" y2="100%"/>'
        if len(review.deals) <= _MOST_LABELS or deal.number % 5 == 0:
            place = f'x="{left + share / 2:.2f}%" y="100%" dy="18" text-anchor="middle"'
            yield f"{link}<text {place}>{deal.number}</text></a>"
        for error in (one for one in deal.decisions if one.mistake and one.seat == ME):
            x, y = _dot(error, deal, course)
            title = f"<title>{escape(wording.title(review, error))}</title>"
            yield f'{link}<circle cx="{x:.2f}%" cy="{y:.2f}%" r="3.5">{title}</circle></a>'
    yield "</svg></div>"


def _course(deal: DealReview, share: float) -> list[_Point]:
    return [
        (share * (deal.number - 1 + step / len(deal.chances)), 100 * (1 - chance))
        for step, chance in enumerate([*deal.chances, deal.account.end])
    ]


def _dot(error: Decision, deal: DealReview, course: list[_Point]) -> _Point:
    """Just after the throw or the lay. Counts share the stretch from the last lay to the end."""
    if isinstance(error.chosen, int):
        counts = [one for one in deal.decisions if isinstance(one.chosen, int)]
        part = (counts.index(error) + 1) / len(counts)
        (x, y), (end_x, end_y) = course[-2:]
        return x + part * (end_x - x), y + part * (end_y - y)
    own = [deal.threw[ME], *((card,) for card in deal.played if card in deal.kept[ME])]
    return course[2 + 2 * own.index(error.chosen)]


def _comments(comments: Iterable[str]) -> list[str]:
    return [f'<blockquote dir="auto">{escape(comment)}</blockquote>' for comment in comments]


def _dressed(text: str) -> str:
    """The review's own words, with the cards in them coloured."""
    return _CARD.sub(
        lambda card: f'<span class="card{" red" * (card[1] in "♦♥")}">{card[0]}</span>',
        with_symbols(escape(text)),
    )
