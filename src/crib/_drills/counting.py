"""Hands to count: one topic at a time, with those that were missed brought back."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, product
from typing import NamedTuple

from crib import _core, _scoring
from crib._cards import PACK, RANKS
from crib._drills.answers import TOPICS, Answer, by_topic
from crib._scoring import Count

# The right answers in a row that it takes to move on from a topic.
LEARNT = 2
_PLAINEST = 8  # the most points in a plain hand


class Hand(NamedTuple):
    topic: str
    counted: Count


def hands(seed: int, history: Callable[[], list[Answer]] | None) -> Iterator[Hand]:
    """Each follows the `history` of answers. With none, everybody gets the same hands."""
    for number in count():
        topic = next_topic(history()) if history else TOPICS[number // LEARNT % len(TOPICS)]
        yield Hand(topic, _find(_core.random_number(seed, number), topic))


def next_topic(answers: Sequence[Answer]) -> str:
    """The first that is not learnt, or else the one left alone longest."""
    given = by_topic(answers)
    for topic, own in given.items():
        if sum(answer.correct for answer in own[-LEARNT:]) < LEARNT:
            return topic
    return min(TOPICS, key=lambda topic: given[topic][-1].saved)


def overlooked(counted: Count, said: Mapping[str, int]) -> list[Counter[str]]:
    """Each smallest set of calls, by kind, that would make up what was missed.

    `said` has the points that were called for each kind.
    """
    points = {call.kind: call.points for call in counted.calls}
    made = Counter(call.kind for call in counted.calls)
    unsaid = [max(0, made[kind] - said.get(kind, 0) // points[kind]) for kind in made]
    ways = [
        +Counter(dict(zip(made, numbers, strict=True)))
        for numbers in product(*(range(most, -1, -1) for most in unsaid))
    ]
    missed = counted.total - sum(said.values())
    ways = [way for way in ways if sum(points[kind] for kind in way.elements()) == missed]
    return [way for way in ways if way.total() == min(other.total() for other in ways)]


def _find(key: int, topic: str) -> Count:
    is_trap = key % 4 == 0  # it only looks as if it had a flush or nobs, or it scores nothing
    for attempt in count(step=5):
        cards = [PACK[_core.random_number(key, attempt + place) % 52] for place in range(5)]
        if len({*cards}) == 5:
            counted = _scoring.count(cards[:4], cards[4], crib=topic == "cribs")
            if _teaches(counted, topic, is_trap):
                break
    return counted


def _teaches(counted: Count, topic: str, is_trap: bool) -> bool:
    """Whether the hand shows the topic, and nothing from a later one."""
    calls = Counter(call.kind for call in counted.calls)
    cards = (*counted.hand, counted.starter)
    if topic == "cribs":  # all that sets one apart is its flush
        return len({card.suit for card in counted.hand}) == 1 and is_trap == ("flush" in calls)
    if topic == "nobs":
        return any(RANKS[card.rank] == "J" for card in cards) and is_trap != ("nobs" in calls)
    if "nobs" in calls:
        return False
    has_four_alike = max(Counter(card.suit for card in cards).values()) >= 4
    if topic == "flushes":
        return has_four_alike and is_trap != ("flush" in calls)
    if has_four_alike or (calls["run"] > 1) != (topic == "double runs"):
        return False
    return topic == "double runs" or (0 if is_trap else 4) <= counted.total <= _PLAINEST
