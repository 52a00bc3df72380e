# Values a seat's lays by following the rest of the play against every hand in its belief.
#
# Each card that the opponent could lay splits the belief by hard's strategy, and each go splits it
# by what fits. This seat acts alike for the whole belief, so never on what it could not know.

from libc.stdlib cimport free, malloc

from crib.core.hard.belief cimport Belief, Guess, expect_lays, form_belief
from crib.core.hard.lay cimport Lays, list_lays, share_of, strategy
from crib.core.hard.model cimport Model
from crib.core.hard.outcomes cimport Outcome, add_outcome, merit, reverse, won
from crib.core.hard.position cimport (
    Holding, Past, Public, go_on, is_over, is_won, lay_on, read_view,
)
from crib.core.hard.shows cimport Shows, open_shows, with_guess
from crib.core.rules.cards cimport RankSet, lowest_rank, one_of
from crib.core.rules.play cimport can_lay
from crib.core.rules.tables cimport KEEPS
from crib.core.rules.view cimport View
from crib.core.solver.spot cimport DEALER, PONE

cdef enum:
    # How this seat makes its later lays.
    AS_HARD
    FOR_POINTS  # the best for its pegging minus the opponent's; the Outcome is left out
    TO_WIN

cdef enum:
    # Each of the opponent's turns on a line of play takes a list. It lays four, and says four goes.
    LISTED = 8 * KEEPS

cdef struct Prospect:
    Outcome outcome
    double mine    # pegging from now, while the game lasts
    double theirs

cdef struct Foresight:
    const Model* model
    int me
    int aim
    Public now
    Holding mine
    Past past
    Belief belief
    Shows shows
    int used
    Guess guesses[LISTED]
    Lays lays[LISTED]
    Lays fallible[LISTED]  # the part of each share that is the fallible player's


cdef inline void add_prospect(Prospect* total, Prospect part, float times) noexcept nogil:
    add_outcome(&total.outcome, part.outcome, times)
    total.mine += times * part.mine
    total.theirs += times * part.theirs


cdef inline double worth_of(const Foresight* sight, Prospect prospect) noexcept nogil:
    return merit(prospect.outcome) if sight.aim == TO_WIN else prospect.mine - prospect.theirs


cdef inline Prospect at_the_end(
    Foresight* sight, const Public* public, const Guess* guesses, int size
) noexcept nogil:
    # Like all below, it sums over the guesses by their weights.
    cdef Prospect total = Prospect(Outcome(0, 0, 0), 0, 0)
    cdef int n, me = sight.me
    cdef Outcome outcome
    for n in range(size):
        total.mine += <double>guesses[n].weight * (sight.now.needs[me] - public.needs[me])
        total.theirs += <double>guesses[n].weight * (sight.now.needs[1 - me] - public.needs[1 - me])
        if sight.aim == FOR_POINTS:
            continue
        if not is_won(public):
            outcome = with_guess(&sight.shows, public.needs, &guesses[n])
        elif public.needs[PONE] <= 0:
            outcome = won(public.needs[DEALER])
        else:
            outcome = reverse(won(public.needs[PONE]))
        add_outcome(&total.outcome, outcome if me == PONE else reverse(outcome), guesses[n].weight)
    return total


cdef inline Prospect their_turn(
    Foresight* sight, const Public* public, const Holding* mine, const Guess* guesses, int size
) noexcept nogil:
    cdef Prospect total = Prospect(Outcome(0, 0, 0), 0, 0)
    cdef Guess* kept = &sight.guesses[sight.used]
    cdef Lays* lays = &sight.lays[sight.used]
    cdef Lays* fallible = &sight.fallible[sight.used]
    cdef RankSet laid = 0
    cdef float doubt
    cdef Public after = public[0]
    cdef int n, option, rank, listed = 0
    sight.used += size
    for n in range(size):
        lays[n].size = 0
        if not can_lay(sight.model.tables, &public.spot.play, guesses[n].hand):
            kept[listed] = guesses[n]
            listed += 1
            continue
        doubt = guesses[n].doubt
        expect_lays(sight.model, public, &guesses[n], &lays[n], &fallible[n] if doubt else NULL)
        for option in range(lays[n].size):
            if doubt:
                fallible[n].shares[option] *= doubt
                lays[n].shares[option] *= 1 - doubt
                lays[n].shares[option] += fallible[n].shares[option]
            laid |= (lays[n].shares[option] > 0) * one_of(lays[n].ranks[option])
    if listed:
        go_on(sight.model, &after)
        total = follow(sight, &after, mine, kept, listed)
    while laid:
        rank, listed, after = lowest_rank(laid), 0, public[0]
        for n in range(size):
            if share_of(&lays[n], rank):
                kept[listed] = guesses[n]
                kept[listed].hand -= one_of(rank)
                kept[listed].weight *= share_of(&lays[n], rank)
                if guesses[n].doubt:
                    kept[listed].doubt = share_of(&fallible[n], rank) / share_of(&lays[n], rank)
                listed += 1
        lay_on(sight.model, &after, rank)
        add_prospect(&total, follow(sight, &after, mine, kept, listed), 1)
        laid &= laid - 1
    sight.used -= size
    return total


cdef inline Prospect after_my_lay(
    Foresight* sight, Public public, Holding mine, int rank, const Guess* guesses, int size
) noexcept nogil:
    mine.hand -= one_of(rank)
    lay_on(sight.model, &public, rank)
    return follow(sight, &public, &mine, guesses, size)


cdef inline Prospect follow(
    Foresight* sight, const Public* public, const Holding* mine, const Guess* guesses, int size
) noexcept nogil:
    cdef Prospect part, total = Prospect(Outcome(0, 0, 0), 0, 0)
    cdef Public after
    cdef Lays lays
    cdef int option
    if is_over(public):
        return at_the_end(sight, public, guesses, size)
    if public.spot.play.turn != sight.me:
        return their_turn(sight, public, mine, guesses, size)
    if not can_lay(sight.model.tables, &public.spot.play, mine.hand):
        after = public[0]
        go_on(sight.model, &after)
        return follow(sight, &after, mine, guesses, size)
    if sight.aim == AS_HARD:
        strategy(sight.model, public, mine, &lays)
    else:
        list_lays(sight.model.tables, &public.spot.play, mine.hand, &lays)
    for option in range(lays.size):
        if not lays.shares[option]:
            continue
        part = after_my_lay(sight, public[0], mine[0], lays.ranks[option], guesses, size)
        if sight.aim == AS_HARD:
            add_prospect(&total, part, lays.shares[option])
        elif not option or worth_of(sight, part) > worth_of(sight, total):
            total = part
    return total


cdef inline bint foresee(
    const Model* model, const View* view, int aim, float doubt, const Lays* lays,
    Prospect* prospects,
) noexcept nogil:
    # Fills a prospect for each of the lays. Fails for want of memory.
    cdef Foresight* sight = <Foresight*>malloc(sizeof(Foresight))
    cdef int option
    if not sight:
        return False
    sight.model, sight.me, sight.aim, sight.used = model, view.dealer, aim, 0
    read_view(model, view, &sight.now, &sight.mine, &sight.past)
    form_belief(model, view, &sight.now, &sight.past, doubt, &sight.belief)
    open_shows(model, view, sight.now.needs, &sight.belief, &sight.shows)
    for option in range(lays.size):
        prospects[option] = after_my_lay(
            sight, sight.now, sight.mine, lays.ranks[option], sight.belief.guesses,
            sight.belief.size,
        )
    free(sight)
    return True
