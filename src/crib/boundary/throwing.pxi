# Advice and choices for a throw.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

from crib.core.matches.builtin cimport Builtin, choose_throw
from crib.core.oracles.corrections cimport Corrections
from crib.core.oracles.discard cimport ThrowFigures, exact_discards, sample_discards
from crib.core.oracles.rule_odds cimport RankOdds, RuleOddsJob
from crib.core.oracles.starters cimport sample_by_starter, weigh_by_starter
from crib.core.players.throw_rule cimport ThrowRule
from crib.core.rules.cards cimport PACK, THROWS, Cards, list_throws
from crib.core.rules.crib_odds cimport CribOdds, crib_total
from crib.core.rules.rng cimport key_of
from crib.core.rules.view cimport View


def throw_fields(tuple pack, Cards hand, bint dealer, int mine, int theirs, int target):
    """Those of the view of a seat that is to throw."""
    cdef View view = before_throw(hand, dealer, mine, theirs, target)
    return describe(pack, &view, True)


def throw_figures(
    tuple pack, dict blank, Cards hand, bint dealer, Strategy opponent, uint64_t seed,
    uint64_t samples,
):
    """In the order of list_throws. Exact when `samples` is 0."""
    cdef const ThrowRule* rule = throw_rule(opponent, not dealer)
    cdef const Corrections* exact = NULL
    cdef RankOdds by_ranks
    cdef ThrowFigures points
    cdef Cards throws[THROWS]
    require_cards(hand, 6)
    require(samples <= MOST_SAMPLES)
    if not samples:
        exact = rule_corrections(opponent, not dealer)
    with nogil:
        if samples:
            sample_discards(&tables, rule, hand, dealer, seed, samples, &points)
        else:
            by_ranks.corrections = NULL
            exact_discards(&tables, exact, hand, dealer, &by_ranks, &points)
    list_throws(hand, throws)
    return point_fields(pack, blank, throws, THROWS, &points)


def player_throw(
    tuple pack, Strategy strategy not None, uint64_t seed, Cards hand, bint dealer, int mine,
    int theirs, int target,
):
    cdef Builtin player = strategy.ready_player()
    cdef View view = before_throw(hand, dealer, mine, theirs, target)
    with nogil:
        hand = choose_throw(&player_tables, player, key_of(~seed), &view)
    return cards_of(pack, hand)


def cribs_by_starter(Cards hand, bint dealer, Strategy opponent, uint64_t seed, uint64_t samples):
    """Of the deals of throw_figures: how many turn each card, and each throw's cribs by rank."""
    cdef const ThrowRule* rule = throw_rule(opponent, not dealer)
    cdef RankOdds by_ranks
    cdef RuleOddsJob job = RuleOddsJob(&tables, NULL, PACK ^ hand, &by_ranks, NULL)
    cdef Cards throws[THROWS]
    cdef CribOdds* by_rank
    require_cards(hand, 6)
    require(samples <= MOST_SAMPLES)
    if not samples:
        job.corrections = rule_corrections(opponent, not dealer)
    list_throws(hand, throws)
    by_rank = <CribOdds*>calloc(14, sizeof(CribOdds))
    if not by_rank:
        raise MemoryError
    job.odds = &by_rank[13]
    try:
        with nogil:
            if samples:
                sample_by_starter(&tables, rule, hand, seed, samples, by_rank)
            else:
                weigh_by_starter(&job, by_rank)
        return [by_rank[card >> 2].starters[card & 3] for card in range(52)], [
            [crib_total(&tables, &by_rank[rank], throws[n]) for rank in range(13)]
            for n in range(THROWS)
        ]
    finally:
        free(by_rank)
