# The discard oracle's deals, told apart by the starter: a CribOdds for each of its ranks.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from crib.core.oracles.corrections cimport (
    BLANK, HIGH_OFF_SUIT, LOW_OFF_SUIT, OFF_SUITS, SUITED_JACK, SUITED_SETS, WHOLE, Correction,
)
from crib.core.oracles.discard cimport count_discards
from crib.core.oracles.discard_deals cimport ALL_ONE_SUIT, DISCARD_OUTCOMES, MISDEAL, THREW_NOBS
from crib.core.oracles.rule_odds cimport RuleOddsJob, count_by_ranks
from crib.core.players.throw_rule cimport ThrowRule
from crib.core.rules.cards cimport (
    JACK, Cards, Rank, card_bit, lowest_bit, nibble, ranks_of, whole_rank, whole_suit,
)
from crib.core.rules.crib_odds cimport CribOdds, infer_suits, odds_against_unknown
from crib.core.rules.multisets cimport pair_index
from crib.core.rules.show cimport nobs_card
from crib.core.rules.tables cimport PAIRS, Tables


cdef inline int sample_by_starter(
    const Tables* t, const ThrowRule* rule, Cards hand, uint64_t seed, uint64_t samples,
    CribOdds* by_rank,
) except -1 nogil:
    # `by_rank` starts as zeros, here and below.
    cdef uint32_t* counts = <uint32_t*>calloc(DISCARD_OUTCOMES, sizeof(uint32_t))
    cdef CribOdds* odds
    cdef int outcome, starter, suits
    if not counts:
        raise MemoryError
    try:
        count_discards(t, rule, hand, seed, samples, counts)
        for outcome in range(MISDEAL):
            suits, starter = outcome // PAIRS // 52, outcome // PAIRS % 52
            odds = &by_rank[starter >> 2]
            odds.parts = 1
            odds.ranks[outcome % PAIRS][starter >> 2] += counts[outcome]
            odds.suited[starter & 3] += counts[outcome] * (suits & ALL_ONE_SUIT != 0)
            odds.nobs += counts[outcome] * (suits & THREW_NOBS != 0)
            odds.starters[starter & 3] += counts[outcome]
            odds.deals += counts[outcome]
    finally:
        free(counts)
    return 0


cdef inline void correct_hand(
    Correction correction, Cards starters, int suit, int low, int high, CribOdds* by_rank
) noexcept nogil:
    # For the hand with these two cards off the suit, and each starter that it leaves.
    cdef Cards jack = card_bit(nobs_card(suit)) * (correction.shape & SUITED_JACK != 0)
    cdef Cards off_suit = (
        card_bit(low) * (correction.shape & LOW_OFF_SUIT != 0)
        | card_bit(high) * (correction.shape & HIGH_OFF_SUIT != 0)
    )
    cdef Cards jacks = (jack | off_suit) & whole_rank(JACK)
    cdef Cards for_nobs = ranks_of(starters & whole_suit(0) * nibble(jacks, JACK)), for_flush = 0
    cdef Cards left = ranks_of(starters)
    cdef Rank rank
    if not off_suit:
        for_flush = starters >> suit & whole_suit(0)
    elif off_suit & off_suit - 1 and (low ^ high) & 3 == 0:
        suit = low & 3
        for_flush = starters >> suit & whole_suit(0)
    for rank in range(13):
        by_rank[rank].ranks[correction.pair][rank] += correction.hands * nibble(left, rank)
        by_rank[rank].nobs += correction.share * nibble(for_nobs, rank)
        by_rank[rank].suited[suit] += correction.share * nibble(for_flush, rank)


cdef inline Cards off_suit_cards(Cards unseen, int suit, Rank rank) noexcept nogil:
    # A blank stands for the one way to hold no card.
    return card_bit(4 * BLANK) if rank == BLANK else unseen & whole_rank(rank) & ~whole_suit(suit)


cdef inline void correct_hands(
    Correction correction, Cards unseen, int suit, int low, int high, CribOdds* by_rank
) noexcept nogil:
    # For each way to hold these two ranks off the suit. `unseen` is without the suited cards.
    cdef Cards highs, lows = off_suit_cards(unseen, suit, low)
    cdef int card
    while lows:
        card = lowest_bit(lows)
        lows &= lows - 1
        highs = lows if low == high != BLANK else off_suit_cards(unseen, suit, high)
        while highs:
            correct_hand(
                correction, unseen & ~(card_bit(card) | highs & -highs), suit, card,
                lowest_bit(highs), by_rank,
            )
            highs &= highs - 1


cdef inline void weigh_by_starter(const RuleOddsJob* job, CribOdds* by_rank) noexcept nogil:
    # As rule_odds.pxd does, but visiting each hand that a flush corrects. Its odds are scratch.
    cdef int lows[OFF_SUITS]
    cdef int highs[OFF_SUITS]
    cdef Correction correction
    cdef Cards suited
    cdef double each
    cdef int low, high, pair, rank, suit, index, n, first = 0
    for high in range(BLANK + 1):
        for low in range(high + 1):
            pair = pair_index(low, high)
            lows[pair], highs[pair] = low, high
    if job.corrections:
        count_by_ranks(job)
        memcpy(job.odds.ranks, job.by_ranks.ranks, sizeof(job.odds.ranks))
    else:
        odds_against_unknown(job.tables, job.unseen, job.odds)
    for rank in range(13):
        for pair in range(PAIRS):
            by_rank[rank].ranks[pair][rank] = job.odds.ranks[pair][rank]
        by_rank[rank].parts = WHOLE if job.corrections else 1
        infer_suits(job.tables, job.unseen, &by_rank[rank])
        each = by_rank[rank].deals / max(1, nibble(ranks_of(job.unseen), rank))
        for suit in range(4):
            by_rank[rank].starters[suit] = each * (job.unseen >> 4 * rank + suit & 1)
    for index in range(SUITED_SETS if job.corrections else 0):
        for suit in range(4):
            suited = job.corrections.suited[index] << suit
            for n in range(first, first if suited & ~job.unseen else job.corrections.ends[index]):
                correction = job.corrections.listed[n]
                correct_hands(
                    correction, job.unseen ^ suited, suit, lows[correction.off_suit],
                    highs[correction.off_suit], by_rank,
                )
        first = job.corrections.ends[index]
