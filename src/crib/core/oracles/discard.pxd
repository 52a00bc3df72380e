# The discard oracle: for each throw, the mean of the hand plus or minus the crib.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from crib.core.oracles.corrections cimport Corrections
from crib.core.oracles.discard_deals cimport (
    ALL_ONE_SUIT, DISCARD_OUTCOMES, MISDEAL, THREW_NOBS, DiscardQuery, deal_discards,
)
from crib.core.oracles.monte_carlo cimport (
    OPTIONS, Moments, count_outcomes, margin_of, mean_of,
)
from crib.core.oracles.rule_odds cimport RankOdds, RuleOddsJob, odds_against_rule
from crib.core.players.throw_rule cimport ThrowRule
from crib.core.rules.cards cimport (
    PACK, THROWS, Cards, card_bit, list_throws, nth_card, whole_suit,
)
from crib.core.rules.crib_odds cimport CribOdds, crib_total, hand_total, odds_against_unknown
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.rng cimport key_of
from crib.core.rules.show cimport flush_points, nobs_points, show_points
from crib.core.rules.tables cimport PAIRS, Tables

cdef enum:
    MOST_POINTS = 29

cdef struct ThrowFigures:
    # In the order of list_throws.
    double mean[THROWS]
    double margin[THROWS]
    double hand[THROWS]
    double crib[THROWS]

cdef struct ValueJob:
    const Tables* tables
    const uint32_t* counts
    Cards hand
    int sign
    ThrowFigures* figures

cdef struct ExactJob:
    RuleOddsJob against
    int sign
    ThrowFigures* figures

cdef extern from "tallies.h" nogil:
    void add_moments(double* sums, double* squares, double times, const double* a, const double* b)

cdef extern from "dispatch.h" nogil:
    """
    CRIB_KERNEL(crib_weigh_discards)
    CRIB_KERNEL(crib_value_discards)
    """
    void weigh_discards_on "crib_weigh_discards_on"(int path, ExactJob* job)
    void value_outcomes_on "crib_value_discards_on"(int path, ValueJob* job)


cdef inline void weigh_discards "crib_weigh_discards"(void* argument) noexcept nogil:
    cdef const ExactJob* job = <ExactJob*>argument
    cdef const Tables* t = job.against.tables
    cdef ThrowFigures* figures = job.figures
    cdef CribOdds* odds = job.against.odds
    cdef Cards hand = PACK ^ job.against.unseen
    cdef Cards throws[THROWS]
    cdef int option
    if job.against.corrections:
        odds_against_rule(&job.against)
    else:
        odds_against_unknown(t, PACK ^ hand, odds)
    list_throws(hand, throws)
    for option in range(THROWS):
        figures.hand[option] = hand_total(t, hand ^ throws[option], PACK ^ hand) / 46.0
        figures.crib[option] = crib_total(t, odds, throws[option]) / odds.deals
        figures.mean[option] = figures.hand[option] + job.sign * figures.crib[option]
        figures.margin[option] = 0


cdef inline void exact_discards(
    const Tables* t, const Corrections* corrections, Cards hand, bint dealer, RankOdds* by_ranks,
    ThrowFigures* figures,
) noexcept nogil:
    # The opponent is unknown if the corrections are NULL.
    cdef CribOdds odds
    cdef ExactJob job = ExactJob(
        RuleOddsJob(t, corrections, PACK ^ hand, by_ranks, &odds), 1 if dealer else -1, figures
    )
    weigh_discards_on(t.path, &job)


cdef inline void value_outcomes "crib_value_discards"(void* argument) noexcept nogil:
    cdef const ValueJob* job = <ValueJob*>argument
    cdef const Tables* t = job.tables
    cdef Cards throws[THROWS]
    cdef uint16_t cribs[PAIRS][THROWS]
    cdef double value[MOST_POINTS + 1]  # to me, of a crib's points
    cdef double by_ranks[PAIRS][OPTIONS]
    cdef short hands[OPTIONS]
    cdef double by_suits[OPTIONS]
    cdef double hand_sums[OPTIONS]
    cdef const uint32_t* counts
    cdef Moments moments
    cdef uint32_t deals
    cdef int met[PAIRS]
    cdef Py_ssize_t rank, starter, suits, pair, option, thrown, size, entry
    memset(&moments, 0, sizeof(moments))
    memset(hand_sums, 0, sizeof(hand_sums))
    memset(by_ranks, 0, sizeof(by_ranks))
    memset(by_suits, 0, sizeof(by_suits))
    list_throws(job.hand, throws)
    for option in range(THROWS):
        thrown = index_of_cards(t, throws[option], 2)
        for pair in range(PAIRS):
            cribs[pair][option] = t.joined[thrown][pair]
    for entry in range(MOST_POINTS + 1):
        value[entry] = job.sign * entry
    for rank in range(13):
        for pair in range(PAIRS):
            for option in range(THROWS):
                by_ranks[pair][option] = value[t.show[cribs[pair][option]][rank]]
        for starter in range(4 * rank, 4 * rank + 4):
            if job.hand & card_bit(starter):
                continue
            deals = 0
            for option in range(THROWS):
                hands[option] = show_points(t, job.hand ^ throws[option], starter, False)
            for suits in range(4):
                counts = job.counts + (suits * 52 + starter) * PAIRS
                size = 0
                for pair in range(PAIRS):  # most are empty, in no order that a branch could learn
                    met[size] = pair
                    size += counts[pair] > 0
                for option in range(THROWS):
                    by_suits[option] = hands[option] + job.sign * (
                        nobs_points(throws[option], starter) + (suits & THREW_NOBS != 0)
                        + flush_points(
                            not throws[option] & ~whole_suit(starter & 3),
                            suits & ALL_ONE_SUIT != 0,
                            True,
                        )
                    )
                for entry in range(size):
                    pair = met[entry]
                    deals += counts[pair]
                    add_moments(
                        moments.sums, moments.squares, counts[pair], by_suits, by_ranks[pair]
                    )
            moments.deals += deals
            for option in range(THROWS):
                hand_sums[option] += <double>deals * hands[option]
    for option in range(THROWS):
        job.figures.mean[option] = mean_of(&moments, option)
        job.figures.margin[option] = margin_of(&moments, option)
        job.figures.hand[option] = hand_sums[option] / moments.deals
        job.figures.crib[option] = abs(moments.sums[option] - hand_sums[option]) / moments.deals


cdef inline int count_discards(
    const Tables* t, const ThrowRule* rule, Cards hand, uint64_t seed, uint64_t samples,
    uint32_t* counts,
) except -1 nogil:
    cdef DiscardQuery query
    cdef int place
    query.tables, query.rule = t, rule
    for place in range(6):
        query.mine[place] = <uint8_t>nth_card(hand, place)
    while samples:
        count_outcomes(deal_discards, &query, seed, samples, counts)
        samples, seed = counts[<int>MISDEAL], key_of(~seed)
        counts[<int>MISDEAL] = 0
    return 0


cdef inline int sample_discards(
    const Tables* t, const ThrowRule* rule, Cards hand, bint dealer, uint64_t seed,
    uint64_t samples, ThrowFigures* figures,
) except -1 nogil:
    cdef uint32_t* counts = <uint32_t*>calloc(DISCARD_OUTCOMES, sizeof(uint32_t))
    cdef ValueJob job = ValueJob(t, counts, hand, 1 if dealer else -1, figures)
    if not counts:
        raise MemoryError
    try:
        count_discards(t, rule, hand, seed, samples, counts)
        value_outcomes_on(t.path, &job)
    finally:
        free(counts)
    return 0
