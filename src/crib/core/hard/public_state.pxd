# A position in the play, split into what both seats see and what one holds.

from libc.stdint cimport uint32_t, uint64_t

from crib.core.hard.model cimport Model
from crib.core.rules.cards cimport (
    Cards, Rank, Ranks, RankSet, Seat, card_bit, nibble, one_of, ranks_of, ranks_present,
)
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.play cimport can_lay, points_by_rank
from crib.core.rules.show cimport show_points
from crib.core.rules.view cimport View, played_card
from crib.core.solver.public_play cimport PublicPlay, flip, go_at, lay_at, opening_state, too_high
from crib.core.solver.tree cimport go_child, is_ending, lay_child, lays_into_ending

cdef struct PublicState:
    PublicPlay state
    uint32_t node  # in the solution's tree, until an ending
    int needs[2]
    Rank starter_rank
    Ranks laid[2]
    RankSet declined[2]  # these would have pegged, when the seat laid a card that did not

cdef struct Holding:
    Ranks hand
    Ranks threw
    int show
    float crib     # its mean

cdef struct Past:
    # One seat's lays so far, each with the position before it.
    int size
    PublicState before[4]
    Rank ranks[4]
    int opening[2]  # the needs as the play began


cdef inline void needs_by_seat(const View* view, int* needs) noexcept nogil:
    needs[view.dealer] = view.target - view.my_score
    needs[1 - view.dealer] = view.target - view.their_score


cdef inline void open_play(PublicState* public, const int* needs, int starter) noexcept nogil:
    public.state, public.node, public.starter_rank = opening_state(), 0, starter >> 2
    public.needs[0], public.needs[1] = needs[0], needs[1]
    public.laid[0] = public.laid[1] = public.declined[0] = public.declined[1] = 0


cdef inline Holding holding_of(
    const Model* model, Seat seat, Cards kept, Cards threw, int starter
) noexcept nogil:
    cdef const float* cribs = &model.any_crib[0]
    if threw:
        cribs = &model.cribs[seat][index_of_cards(model.tables, threw, 2)][0]
    return Holding(
        ranks_of(kept), ranks_of(threw), show_points(model.tables, kept, starter, False),
        cribs[starter >> 2],
    )


cdef inline Holding holding_seen(
    const Model* model, Ranks hand, int show, Rank starter_rank
) noexcept nogil:
    # As the other seat imagines it, without the throw.
    return Holding(hand, 0, show, model.any_crib[starter_rank])


cdef inline void lay_on(const Model* model, PublicState* public, Rank rank) noexcept nogil:
    cdef Seat seat = public.state.play.turn
    cdef uint64_t points = points_by_rank(model.tables, &public.state.play)
    points &= model.tables.fits[public.state.play.count]
    public.declined[seat] |= ranks_present(points) * (not nibble(points, rank))
    if not lays_into_ending(&public.state):
        public.node = lay_child(
            &model.nodes[public.node], too_high(model.tables, &public.state), flip(rank)
        )
    public.laid[seat] += one_of(rank)
    public.needs[seat] -= lay_at(model.tables, &public.state, flip(rank))


cdef inline void go_on(const Model* model, PublicState* public) noexcept nogil:
    cdef int last = public.state.last
    if not is_ending(&public.state):
        public.node = go_child(&model.nodes[public.node])
    public.needs[last] -= go_at(model.tables, &public.state)


cdef inline bint is_won(const PublicState* public) noexcept nogil:
    return min(public.needs[0], public.needs[1]) <= 0


cdef inline bint is_over(const PublicState* public) noexcept nogil:
    return is_won(public) or not public.state.held[0] + public.state.held[1]


cdef inline void replay_view(
    const Model* model, const View* view, Seat watched, PublicState* public, Past* past
) noexcept nogil:
    # The view must have passed read_history. The scores at each step are worked back from now.
    cdef int position, seat, n, me = view.dealer
    cdef int starter = min(view.starter, 51)  # UNTOLD only far from the end, where any will do
    cdef int unknown[2]
    cdef Cards card
    unknown[0] = unknown[1] = past.size = 0
    open_play(public, unknown, starter)
    for position in range(view.laid + 1):
        card = card_bit(played_card(view, position)) if position < view.laid else view.hand
        seat = me if card & view.kept else 1 - me
        while public.state.play.turn != seat or not can_lay(model.tables, &public.state.play, card):
            go_on(model, public)
        if position == view.laid:
            break
        if seat == watched:
            past.before[past.size] = public[0]
            past.ranks[past.size] = played_card(view, position) >> 2
            past.size += 1
        lay_on(model, public, played_card(view, position) >> 2)
    for seat in range(2):
        past.opening[seat] = (
            view.target - (view.my_score if seat == me else view.their_score) - public.needs[seat]
        )
        public.needs[seat] += past.opening[seat]
        for n in range(past.size):
            past.before[n].needs[seat] += past.opening[seat]


cdef inline void read_view(
    const Model* model, const View* view, PublicState* public, Holding* holding, Past* past
) noexcept nogil:
    replay_view(model, view, 1 - view.dealer, public, past)
    holding[0] = holding_of(model, view.dealer, view.kept, view.threw, min(view.starter, 51))
    holding.hand = ranks_of(view.hand)
