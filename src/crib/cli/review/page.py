"""A review as one web page, which loads nothing and runs nothing."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from crib import DealReview, Decision, Review
from crib._records.record import without_suits
from crib._review.scoresheet import Row, scoresheets
from crib.cli import ME, THEM
from crib.cli.review import wording
from crib.cli.review.page_chart import chart
from crib.cli.text import with_symbols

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
p, ul, blockquote { margin: .4rem 0 }
ol li { margin: .8rem 0 }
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
.red, .cost { color: var(--red) }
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


def is_page(start: bytes) -> bool:
    return start.replace(b"\r", b"").startswith(_OPENING.encode())


def page(review: Review, record: str | bytes) -> str:
    deals = zip(review.deals, scoresheets(record), strict=True)
    title = escape(wording.headline(review, review.names))
    # Isolated, so that a name written from right to left does not reorder the figures beside it.
    names = [f"<bdi>{escape(name)}</bdi>" for name in review.names]
    whose = [f"{name}’s" for name in names]
    rows = wording.account_rows(review, whose)
    parts = [
        f"{_OPENING}{_HEAD}\n<title>{title}</title>",
        f"<h1>{wording.headline(review, names)}</h1>",
        *_comments(review.comments),
        f"<p>{wording.verdict(review, names[ME], whose)}</p>",
        *(f'<p class="faint">{escape(note)}</p>' for note in review.notes),
        f"<h2>{names[ME]}’s chance of winning</h2>",
        chart(review),
        '<p class="faint">Deal by deal, from the cards in view. Each red dot is an error.</p>',
        '<h2>The account</h2><table class="account">',
        *(f"<tr><td>{label}</td><td>{figure}</td></tr>" for label, figure in rows),
        "</table>",
        *_mistakes(review, names),
        "<h2>Every deal</h2>",
        *(part for deal, sheet in deals for part in _deal(deal, sheet, names)),
        "</html>\n",
    ]
    return "\n".join(parts)


def _mistakes(review: Review, names: list[str]) -> Iterator[str]:
    yield "<h2>Errors</h2>"
    for seat in (ME, THEM):
        yield f"<p>{names[seat]}: {wording.tally(review, seat) or 'not judged'}.</p>"
    headings = (f"{names[ME]}’s costliest", "Errors in counting")
    for heading, mistakes in zip(headings, wording.own_mistakes(review), strict=True):
        if mistakes:
            yield f"<h2>{heading}</h2><ol>"
            for one in mistakes:
                link = f'<a href="#deal-{one.deal}">{wording.place(one)}</a>'
                yield f"<li>{link}: {_decision(one, review.deals[one.deal - 1])}</li>"
            yield "</ol>"


def _deal(deal: DealReview, sheet: list[Row], names: list[str]) -> Iterator[str]:
    yield f'<section id="deal-{deal.number}">'
    starter = _dressed(wording.starter_of(deal))
    yield f"<h3>Deal {deal.number}: {names[deal.dealer]}’s crib, {starter}</h3>"
    yield from _comments(deal.comments)
    facts = [f"{names[seat]} {_dressed(wording.hand(deal, seat))}" for seat in (ME, THEM)]
    yield f"<p>{'<br>'.join(facts)}</p>"
    yield from _sheet(sheet, deal, names) if sheet else ()
    yield "<ul>"
    yield from (f"<li>{names[one.seat]} {_decision(one, deal)}</li>" for one in deal.decisions)
    yield '</ul><p class="faint">Score {}-{}. {}</p>'.format(*deal.scores, wording.swing(deal))
    yield "</section>"


def _sheet(rows: list[Row], deal: DealReview, names: list[str]) -> Iterator[str]:
    headings = "".join(f"<th>{text}</th>" for text in (*names, "Count", "Points", "Score"))
    yield f'<table class="sheet"><tr>{headings}</tr>'
    for row in rows:
        what = _dressed(without_suits(row.what, deal.assumed))
        made = [what * (row.seat == seat) for seat in (ME, THEM)]
        calls = f' <span class="faint">{", ".join(row.calls)}</span>' * bool(row.calls)
        scores = "{}-{}".format(*row.scores) if row.scores else ""
        cells = [*made, row.count or "", f"{row.points}{calls}" * bool(row.scores), scores]
        yield f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    yield "</table>"


def _decision(decision: Decision, deal: DealReview) -> str:
    made = f"{_dressed(wording.choice(decision, deal))}."
    if not decision.mistake:
        return made
    command = f"<code>{escape(decision.command)}</code>" if decision.command else ""
    reason = _dressed(decision.reason or "")
    made += f" {_dressed(wording.situation(decision, deal))}"
    return f'{made} <span class="cost">{wording.price(decision)}</span> {reason}{command}'


def _comments(comments: Iterable[str]) -> list[str]:
    return [f'<blockquote dir="auto">{escape(comment)}</blockquote>' for comment in comments]


def _dressed(text: str) -> str:
    """The review's own words, with the cards in them coloured."""
    return _CARD.sub(
        lambda card: f'<span class="card{" red" * (card[1] in "♦♥")}">{card[0]}</span>',
        with_symbols(escape(text)),
    )
