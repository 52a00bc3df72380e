# A seat's chances as the play ends, given the opponent's keep: the show, over the crib, the suits
# and any starter that it cannot see, and then the learnt value of the next deal.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from crib.core.evaluator.belief cimport BONUSES, Belief, Evidence, starters_beside
from crib.core.hard.model cimport Model, after_the_show
from crib.core.hard.outcomes cimport Outcome, reverse
from crib.core.rules.cards cimport (
    JACK, Cards, Ranks, RankSet, count_suit, lowest_rank, nibble, one_of, ranks_of, ranks_present,
    whole_rank, whole_suit,
)
from crib.core.rules.multisets cimport index_of_cards, ways_to_hold
from crib.core.rules.show cimport flush_points, nobs_points, show_flush
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables
from crib.core.solver.spot cimport DEALER, PONE

cdef enum:
    TOTALS = 36  # a show by ranks, with any bonus on top
    # Sums are remembered while neither seat has pegged so many more.
    BY_TOTAL = 24
    BY_KEEP = 8

cdef struct Chances:
    # A loss has a sum of its own, so that no rounding makes or spoils a certainty.
    float win
    float loss
    float skunk
    float skunked

cdef struct Counts:
    # What my own cards settle, by the starter's rank.
    int hand[13]
    float bonuses[13][BONUSES]
    float cribs[13][TOTALS]
    float at_least[13][TOTALS + 1]  # the same, summed from the top

cdef struct Shows:
    const Model* model
    const Evidence* evidence
    const Belief* belief
    const Counts* counts
    # By [pone's pegging from now][the dealer's]; each sum is made when first wanted.
    uint8_t has_total[13][BY_TOTAL][BY_TOTAL][TOTALS]
    uint8_t has_keep[BY_KEEP][BY_KEEP][KEEPS]
    Chances by_total[13][BY_TOTAL][BY_TOTAL][TOTALS]
    Chances by_keep[BY_KEEP][BY_KEEP][KEEPS]


cdef inline Chances chances_from(Outcome outcome) noexcept nogil:
    return Chances(outcome.win, 1 - outcome.win, outcome.skunk, outcome.skunked)


cdef inline void add_chances(Chances* total, Chances part, float times) noexcept nogil:
    total.win += times * part.win
    total.loss += times * part.loss
    total.skunk += times * part.skunk
    total.skunked += times * part.skunked


cdef inline int cards_in(Cards cards) noexcept nogil:
    return count_suit(cards, 0) + count_suit(cards, 1) + count_suit(cards, 2) + count_suit(cards, 3)


cdef inline float flush_chance(Cards threw, Cards starters, Cards unseen) noexcept nogil:
    # Of the crib, with starters of one rank.
    cdef int suit, n, ways, flushes = 0, deals = cards_in(starters), hidden = 2 if threw else 4
    for n in range(hidden):
        deals *= cards_in(unseen) - n
    for suit in range(4):
        ways = count_suit(starters, suit) * (not threw & ~whole_suit(suit))
        for n in range(hidden):
            ways *= count_suit(unseen & ~starters, suit) - n
        flushes += ways
    return <float>flushes / deals


cdef inline void count_cribs(
    const Tables* t, const Evidence* evidence, const Belief* belief, Cards threw, int rank,
    float* cribs,
) noexcept nogil:
    # A throw that is not told is any two of the unseen cards.
    cdef Cards starters = evidence.starters & whole_rank(rank), free = evidence.unseen & ~starters
    cdef Ranks pool = ranks_of(evidence.unseen) - one_of(rank) * (starters & evidence.unseen != 0)
    cdef float weight, nobs, own = 0, by_jack = 0, whole = 0
    cdef float flush = flush_chance(threw, starters, evidence.unseen)
    cdef int suit, mine, theirs, ways, points, first = index_of_cards(t, threw, 2) if threw else 0
    cdef Ranks left
    for suit in range(4):
        own += count_suit(starters, suit) * nobs_points(threw, suit)
        by_jack += count_suit(starters, suit) * nobs_points(free, suit)
    own /= cards_in(starters)
    by_jack /= cards_in(starters) * max(nibble(pool, JACK), 1)
    for mine in range(first, first + 1 if threw else PAIRS):
        ways = 1 if threw else ways_to_hold(t, 2, mine, pool)
        left = pool if threw else pool - t.multiset[2][mine]
        for theirs in range(PAIRS if ways else 0):
            weight = ways * ways_to_hold(t, 2, theirs, left) * belief.throws[theirs]
            nobs = min(own + by_jack * nibble(pool - left + t.multiset[2][theirs], JACK), 1)
            points = t.show[t.joined[mine][theirs]][rank]
            cribs[points] += weight * (1 - nobs)
            cribs[points + 1] += weight * nobs
            whole += weight
    for points in range(TOTALS - 1, -1, -1):
        cribs[points] *= (1 - flush) / whole
        if points >= flush_points(True, True, True):
            cribs[points] += cribs[points - flush_points(True, True, True)] * flush / whole


cdef inline void count_cards_shown(
    const Tables* t, const Evidence* evidence, const Belief* belief, Cards kept, Cards threw,
    Counts* counts,
) noexcept nogil:
    cdef Cards starters
    cdef int rank, suit, bonus, crib
    memset(counts, 0, sizeof(Counts))
    for rank in range(13):
        starters = evidence.starters & whole_rank(rank)
        if not starters:
            continue
        counts.hand[rank] = t.show[index_of_cards(t, kept, 4)][rank]
        for suit in range(4):
            bonus = show_flush(kept, suit, False) + nobs_points(kept, suit)
            counts.bonuses[rank][bonus] += count_suit(starters, suit)
        for bonus in range(BONUSES):
            counts.bonuses[rank][bonus] /= cards_in(starters)
        count_cribs(t, evidence, belief, threw, rank, counts.cribs[rank])
        for crib in range(TOTALS - 1, -1, -1):
            counts.at_least[rank][crib] = counts.at_least[rank][crib + 1] + counts.cribs[rank][crib]


cdef inline void open_shows(
    const Model* model, const Evidence* evidence, const Belief* belief, const Counts* counts,
    Shows* shows,
) noexcept nogil:
    cdef int rank
    shows.model, shows.evidence, shows.belief, shows.counts = model, evidence, belief, counts
    memset(shows.has_keep, 0, sizeof(shows.has_keep))
    for rank in range(13):
        if nibble(evidence.starters, rank):
            memset(shows.has_total[rank], 0, sizeof(shows.has_total[rank]))


cdef inline Chances sum_cribs(
    const Shows* shows, const int* needs, int rank, int theirs
) noexcept nogil:
    cdef const Counts* counts = shows.counts
    cdef Chances total = Chances(0, 0, 0, 0)
    cdef Outcome outcome
    cdef int hands[2]
    cdef float chance
    cdef bint is_out
    cdef int bonus, crib, me = shows.evidence.me
    for bonus in range(BONUSES):
        hands[me], hands[1 - me] = counts.hand[rank] + bonus, theirs
        for crib in range(TOTALS if counts.bonuses[rank][bonus] else 0):
            # Once somebody is out, every larger crib ends alike.
            is_out = hands[PONE] >= needs[PONE] or hands[DEALER] + crib >= needs[DEALER]
            chance = counts.at_least[rank][crib] if is_out else counts.cribs[rank][crib]
            outcome = after_the_show(shows.model, needs, hands[PONE], hands[DEALER] + crib)
            add_chances(
                &total, chances_from(outcome if me == PONE else reverse(outcome)),
                counts.bonuses[rank][bonus] * chance,
            )
            if is_out or not counts.at_least[rank][crib]:
                break
    return total


cdef inline Chances given_total(
    Shows* shows, const int* needs, int rank, int theirs
) noexcept nogil:
    cdef int pone = shows.evidence.public.needs[PONE] - needs[PONE]
    cdef int dealer = shows.evidence.public.needs[DEALER] - needs[DEALER]
    if max(pone, dealer) >= BY_TOTAL:
        return sum_cribs(shows, needs, rank, theirs)
    if not shows.has_total[rank][pone][dealer][theirs]:
        shows.has_total[rank][pone][dealer][theirs] = True
        shows.by_total[rank][pone][dealer][theirs] = sum_cribs(shows, needs, rank, theirs)
    return shows.by_total[rank][pone][dealer][theirs]


cdef inline Chances sum_starters(Shows* shows, const int* needs, int keep) noexcept nogil:
    cdef const Tables* t = shows.model.tables
    cdef const float* bonuses = &shows.belief.keeps[keep].bonuses[0]
    cdef RankSet ranks = ranks_present(shows.evidence.starters)
    cdef Chances total = Chances(0, 0, 0, 0), mean = total
    cdef int bonus, rank, starters, all_starters = 0
    while ranks:
        rank = lowest_rank(ranks)
        starters = starters_beside(shows.evidence, t.multiset[4][keep], rank)
        all_starters += starters
        ranks &= ranks - 1
        for bonus in range(BONUSES):
            if bonuses[bonus]:
                add_chances(
                    &total, given_total(shows, needs, rank, t.show[keep][rank] + bonus),
                    starters * bonuses[bonus],
                )
    add_chances(&mean, total, <float>1 / all_starters)
    return mean


cdef inline Chances given_keep(Shows* shows, const int* needs, int keep) noexcept nogil:
    # From the needs as the play ends.
    cdef int pone = shows.evidence.public.needs[PONE] - needs[PONE]
    cdef int dealer = shows.evidence.public.needs[DEALER] - needs[DEALER]
    if max(pone, dealer) >= BY_KEEP:
        return sum_starters(shows, needs, keep)
    if not shows.has_keep[pone][dealer][keep]:
        shows.has_keep[pone][dealer][keep] = True
        shows.by_keep[pone][dealer][keep] = sum_starters(shows, needs, keep)
    return shows.by_keep[pone][dealer][keep]
