# What the opponent may still hold: a hand is as likely as it is to be dealt, to be kept at this
# score, and to be played as it was.

from crib.core.hard.lay cimport Lays, make_fallible, share_of, solved_lays, tilt_lays
from crib.core.hard.model cimport REGIONS, Habits, Model, odds_from, region_of
from crib.core.hard.network cimport Thought, Trace
from crib.core.hard.position cimport Holding, Past, Public
from crib.core.rules.cards cimport (
    JACK, Cards, Ranks, lowest_bit, nibble, one_of, one_suit, ranks_of, whole_suit,
)
from crib.core.rules.game cimport heels_points
from crib.core.rules.multisets cimport index_of_ranks, ways_to_hold
from crib.core.rules.show cimport flush_points, nobs_points
from crib.core.rules.tables cimport KEEPS, Tables
from crib.core.rules.view cimport View, played_cards, unseen_in_play
from crib.core.solver.spot cimport DEALER, PONE, flip_all, hands_at

cdef struct Guess:
    # One multiset that the opponent may hold.
    Ranks hand
    float weight
    float nobs   # the chance that it holds the jack of the starter's suit
    float flush  # and that all its four are of one suit
    int show     # without those two
    float doubt  # the chance that it is the fallible player, blind to the scores, who holds it

cdef struct Belief:
    const Habits* habits
    int flush_points
    int size
    Guess guesses[KEEPS]


cdef inline void expect_lays(
    const Model* model, const Public* public, const Guess* guess, Lays* sound, Lays* fallible
) noexcept nogil:
    # What hard's strategy lays from this hand and, unless NULL, what the fallible player does.
    cdef Trace options[4]
    cdef Thought thought
    cdef Holding holding = Holding(  # as far as another seat can tell
        guess.hand, 0, guess.show + 4 * (guess.flush > 0.5) + (guess.nobs > 0.5),
        model.any_crib[public.starter_rank],
    )
    cdef bint scores_matter = solved_lays(model, public, guess.hand, sound)
    if fallible:
        fallible[0] = sound[0]
        if sound.size > 1:
            make_fallible(model.tables, &public.spot, fallible)
    # Most hands are rare, and the network is too dear to ask about those. An opponent who may not
    # be hard at all is not expected to follow it either.
    if scores_matter and guess.weight > <float>3e-5 and not guess.doubt:
        thought.options = &options[0]
        tilt_lays(model, public, &holding, sound, &thought)


cdef inline void weigh_past(const Model* model, const Past* past, Guess* guess) noexcept nogil:
    # Now and then anyone lays as the fallible player does, so no card rules a hand out.
    cdef Lays sound, fallible
    cdef Guess earlier = guess[0]
    cdef float slip, if_sound = 1 - guess.doubt, if_fallible = guess.doubt
    cdef int n
    earlier.weight = 1  # it is not yet known to be rare
    for n in range(past.size - 1, -1, -1):
        earlier.hand += one_of(past.ranks[n])
        expect_lays(model, &past.before[n], &earlier, &sound, &fallible)
        slip = share_of(&fallible, past.ranks[n])
        if_sound *= <float>0.95 * share_of(&sound, past.ranks[n]) + <float>0.05 * slip
        if_fallible *= slip
        guess.weight /= nibble(earlier.hand, past.ranks[n])  # any card of the rank would have done
    guess.weight *= if_sound + if_fallible
    guess.doubt = if_fallible / (if_sound + if_fallible)


cdef inline int flushes_with(Ranks hidden, Cards shown, Cards unseen) noexcept nogil:
    # How many suits have these ranks unseen, and all the cards shown.
    cdef int suit, suits = 0
    for suit in range(4):
        suits += (
            not hidden & ~whole_suit(0) and not hidden << suit & ~unseen
            and not shown & ~whole_suit(suit)
        )
    return suits


cdef inline void form_belief(
    const Model* model, const View* view, const Public* public, const Past* past, float doubt,
    Belief* belief,
) noexcept nogil:
    # `doubt` is the chance, before any card is seen, that the opponent is the fallible player.
    cdef const Tables* t = model.tables
    cdef int them = 1 - view.dealer, size = public.spot.held[them], number, keep, ways, flushes
    cdef Cards unseen = unseen_in_play(view), shown = played_cards(view) & ~view.kept
    cdef Ranks pool = ranks_of(unseen)
    cdef float odds, blind, suited, total = 0
    cdef Guess* guess
    belief.habits = &model.learnt.habits[
        region_of(past.opening[DEALER] + heels_points(view.starter))
    ][region_of(past.opening[PONE])][them]
    belief.flush_points = flush_points(
        True, shown != 0 and one_suit(shown) and (lowest_bit(shown) ^ view.starter) & 3 == 0, False
    )
    belief.size = 0
    for number in range(hands_at(t, &public.spot, them)):
        guess = &belief.guesses[belief.size]
        guess.hand = flip_all(t.multiset[size][number])
        ways = ways_to_hold(t, size, index_of_ranks(t, guess.hand), pool)
        if not ways:
            continue
        keep = index_of_ranks(t, guess.hand + public.laid[them])
        flushes = flushes_with(guess.hand, shown, unseen)
        blind = doubt * odds_from(model.learnt.habits[REGIONS - 1][REGIONS - 1][them].keeps[keep])
        odds = (1 - doubt) * odds_from(belief.habits.keeps[keep]) + blind
        guess.doubt = blind / odds
        suited = flushes * max(odds, odds_from(belief.habits.flush))
        guess.weight = (ways - flushes) * odds + suited
        guess.flush, guess.nobs = suited / guess.weight, 0
        if nobs_points(unseen, view.starter):
            guess.nobs = <float>nibble(guess.hand, JACK) / nibble(pool, JACK)
        guess.show = t.show[keep][public.starter_rank] + nobs_points(shown, view.starter)
        weigh_past(model, past, guess)
        total += guess.weight
        belief.size += 1
    for number in range(belief.size):
        belief.guesses[number].weight /= total
