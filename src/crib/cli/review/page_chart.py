"""The chance of winning through a game, as SVG. It is laid out in percent, to fit any width."""

from collections.abc import Iterator
from itertools import pairwise

from crib import DealReview, Review

_MOST_LABELS = 16


def chart(review: Review) -> str:
    share = 100 / len(review.deals)
    points = [point for deal in review.deals for point in _points(deal, share)]
    points.append((100, _height(review.account.end)))
    line = " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
    parts = [
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
        f'<polygon points="0,100 {line} 100,100"/><polyline points="{line}"/></svg>',
        *(_level(chance) for chance in (0, 0.5, 1)),
        *(part for deal in review.deals for part in _marks(deal, share)),
    ]
    label = "The chance of winning through the game"
    return f'<div class="chart"><svg role="img" aria-label="{label}">{"".join(parts)}</svg></div>'


def _height(chance: float) -> float:
    return 100 * (1 - chance)


def _points(deal: DealReview, share: float) -> list[tuple[float, float]]:
    return [
        (share * (deal.number - 1 + step / len(deal.chances)), _height(chance))
        for step, chance in enumerate(deal.chances)
    ]


def _level(chance: float) -> str:
    y = f"{_height(chance):.0f}%"
    return (
        f'<line x1="0" x2="100%" y1="{y}" y2="{y}"/>'
        f'<text x="-6" y="{y}" dy="4" text-anchor="end">{chance:.0%}</text>'
    )


def _marks(deal: DealReview, share: float) -> Iterator[str]:
    """The deal's edge and number, and a dot after each mistake in a throw or a lay."""
    left = share * (deal.number - 1)
    yield f'<line x1="{left:.2f}%" x2="{left:.2f}%" y1="0" y2="100%"/>'
    if share >= 100 / _MOST_LABELS or deal.number % 5 == 0:
        yield (
            f'<a href="#deal-{deal.number}"><text x="{left + share / 2:.2f}%" y="100%" dy="18" '
            f'text-anchor="middle">{deal.number}</text></a>'
        )
    for (_, before), (x, after) in list(pairwise(_points(deal, share)))[1::2]:
        if after > before:
            title = f"<title>Deal {deal.number}: an error costing {after - before:.1f}%</title>"
            yield f'<circle cx="{x:.2f}%" cy="{after:.2f}%" r="3.5">{title}</circle>'
