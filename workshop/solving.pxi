# The solver, from the opening lead. play.py and deal.py say in what order its steps are taken.
# Keeps are numbered as in core/rules/multisets.pxd, and seat 0 is pone.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from crib.core.hard.lay cimport Policy, chance_of, solved_policy
from crib.core.hard.model cimport Model
from crib.core.hard.outcomes cimport equity, reverse, won
from crib.core.hard.public_state cimport PublicState, go_on, lay_on, open_play
from crib.core.hard.stakes cimport STAKES_FLOATS, Lotteries, pay_outcomes
from crib.core.rules.cards cimport Rank, Ranks, lowest_rank, one_of
from crib.core.rules.play cimport can_lay
from crib.core.rules.rng cimport random_word
from crib.core.rules.tables cimport KEEPS
from crib.core.solver cimport solver as solving
from crib.core.solver.layout cimport Layout, Stage, open_layout
from crib.core.solver.passes cimport SPARE, Moves, close_moves, open_moves, visit_lay
from crib.core.solver.payoff cimport Payoff, pay_points
from crib.core.solver.public_play cimport DEALER, PONE, flip, number_of_hand, opening_state
from crib.core.solver.root cimport Root, open_pass, weigh_hands
from crib.core.solver.tree cimport SOLUTION_BYTES
from crib.core.solver.visits cimport Pass, Reach
from workshop.cells cimport Listing, list_below, pack_below
from workshop.lay_labels cimport SolvedLine, record_line
from workshop.models cimport model_of

cdef dict STRATEGIES = {
    "learning": solving.LEARNING,
    "average": solving.AVERAGE,
    "packed": solving.PACKED,
    "evenly": solving.EVENLY,
    "best": solving.BEST,
    "judging": solving.JUDGING,
}

cdef struct Memory:
    solving.Solver solver
    Layout layout
    Payoff payoff
    Root root
    Moves moves
    float spare[13][SPARE]  # for each lead, so that threads can share them
    float table[STAKES_FLOATS]


cdef Ranks ranks_in(ranks) except? 0:
    return sum([one_of(rank) for rank in ranks])


cdef class Solver:
    """One play: for points at these stakes, or for the game from these needs with this starter.

    A `twin` with the same needs lends its layout.
    """

    cdef readonly object hard, twin
    cdef const Model* model
    cdef Memory* memory
    cdef Root* root
    cdef PublicState opening
    cdef const uint8_t[::1] solution

    def __cinit__(self, hard, stakes=None, needs=None, Rank starter_rank=0, Solver twin=None):
        cdef Stage root
        self.hard, self.twin, self.model = hard, twin, model_of(hard)
        self.memory = <Memory*>calloc(1, sizeof(Memory))
        if not self.memory:
            raise MemoryError
        cdef solving.Solver* solver = &self.memory.solver
        self.root, self.memory.payoff.table = &self.memory.root, self.memory.table
        self.root.run.solver = solver
        if needs is None:
            pay_points(&self.memory.payoff, stakes[PONE], stakes[DEALER])
        elif not 1 <= min(needs) <= max(needs) <= 121 or not 0 <= starter_rank < 13:
            raise ValueError("there is no such play")
        else:
            self.opening.needs = needs
            open_play(&self.opening, self.opening.needs, 4 * starter_rank)
            self.draw_lots(bytes(sizeof(Lotteries)))
        if twin is None:
            memset(&root, 0, sizeof(root))
            root.state = opening_state()
            with nogil:
                open_layout(
                    &self.memory.layout, self.model.tables, self.model.nodes, root,
                    &self.memory.payoff, &self.root.run.poller,
                )
        solving.open_solver(solver, &(twin or self).memory.layout, &self.memory.payoff)

    def __dealloc__(self):
        if self.memory:
            free(self.memory.solver.cells)
        free(self.memory)

    @property
    def cells(self):
        return self.memory.solver.layout.used.cell

    def draw_lots(self, bytes lotteries not None):
        """Pays the game's outcome, with the flushes, nobs and crib of a Lotteries."""
        cdef Lotteries given
        assert len(lotteries) == sizeof(given) and self.opening.needs[PONE]
        memcpy(&given, <const char*>lotteries, sizeof(given))
        with nogil:
            pay_outcomes(
                self.model, self.opening.needs, self.opening.starter_rank, &given,
                &self.memory.payoff,
            )

    cdef int hand_of(self, int keep) noexcept:
        return number_of_hand(self.model.tables, self.model.tables.multiset[4][keep])

    def weigh(self, const float[:, ::1] weights, gone=()):
        """How readily each seat keeps each set of ranks, and the ranks that have left the pack."""
        cdef int seat, keep, rank
        assert weights.shape[0] == 2 and weights.shape[1] == KEEPS
        for seat in range(2):
            for keep in range(KEEPS):
                self.root.weights[seat][self.hand_of(keep)] = weights[seat, keep]
        for rank in range(13):
            self.root.run.left[flip(rank)] = 4 - gone.count(rank)
        weigh_hands(self.root)

    def open_pass(self, bint seat, str own, str other, quantal, int iteration, ranks):
        """`quantal` is the chance that the other seat is that player, and may be given by keep.
        Only keeps of these ranks are valued, and the fewer the quicker."""
        cdef const float[:] chances = np.broadcast_to(np.float32(quantal), KEEPS)
        cdef Reach* reach
        assert other not in ("best", "judging")
        assert self.memory.solver.solution or "packed" not in (own, other)
        open_pass(self.root, seat, STRATEGIES[own], STRATEGIES[other], 0, iteration)
        self.root.run.has_quantal = np.any(quantal)
        for keep in range(KEEPS):
            reach = &self.root.reach[self.hand_of(keep)]
            reach[0] = Reach(reach.sound * (1 - chances[keep]), reach.sound * chances[keep])
        self.root.run.own_tiers = sum([1 << flip(rank) for rank in {*ranks}])
        open_moves(&self.root.run, &self.root.at, &self.memory.moves)

    def visit_lead(self, Rank rank):
        cdef Pass run = self.root.run
        cdef Moves moves = self.memory.moves
        if 0 <= rank < 13 and moves.wanted >> flip(rank) & 1:
            moves.spare = self.memory.spare[rank]
            with nogil:
                visit_lay(&run, &self.root.at, &moves, flip(rank))

    def close_pass(self):
        """For each set of four cards: the sum of its payoffs, and of the deals that give them."""
        cdef const Model* model = self.model
        cdef int keep, hand, place, orders
        found = np.empty((2, KEEPS))
        cdef double[:, ::1] sums = found
        close_moves(&self.root.run, &self.root.at, &self.memory.moves)
        for keep in range(KEEPS):
            hand, orders = self.hand_of(keep), 1
            for place in range(4):
                orders *= 1 + model.tables.splits[3][hand][place].repeats
            sums[0, keep] = self.root.values[hand] / orders
            sums[1, keep] = self.root.deals[self.root.run.seat][hand] / orders
        return found

    def lead_values(self, kept):
        """After a pass that valued pone: the mean payoff of each lead from these ranks."""
        cdef const Moves* moves = &self.memory.moves
        cdef Ranks hand = ranks_in(kept)
        return {
            rank: moves.values[
                flip(rank) * moves.width + number_of_hand(self.model.tables, hand - one_of(rank))
            ] / self.root.deals[PONE][number_of_hand(self.model.tables, hand)]
            for rank in kept
        }

    def policy(self, bint seat, held, lays):
        """The average strategy's chance for each rank held, after these lays of (seat, rank)."""
        cdef PublicState public = self.opening
        cdef Ranks cards, hand = ranks_in(held)
        cdef Policy policy
        for layer, cards in [*[(who, one_of(rank)) for who, rank in lays], (seat, hand)]:
            while public.state.play.turn != layer or not can_lay(
                self.model.tables, &public.state.play, cards
            ):
                go_on(self.model, &public)
            if 8 - public.state.held[PONE] - public.state.held[DEALER] < len(lays):
                lay_on(self.model, &public, lowest_rank(cards))
        solved_policy(&self.memory.solver, &public, hand, &policy)
        return {rank: chance_of(&policy, rank) for rank in held}

    def list_hard(self, bint seat, const uint8_t[::1] kept, const uint8_t[::1] bonuses):
        """Makes that seat's average strategy hard's, for the keeps that are marked."""
        cdef Listing job = Listing(self.model, &self.memory.solver, seat, &bonuses[0])
        cdef uint8_t reached[KEEPS]
        assert len(kept) == len(bonuses) == KEEPS
        for keep in range(KEEPS):
            reached[self.hand_of(keep)] = kept[keep]
        with nogil:
            list_below(&job, &self.opening, reached)

    def record_lines(self, uint64_t key, const int64_t[:, ::1] keeps):
        """After a judging pass for each seat: a row of bytes for each of these pairs of keeps."""
        cdef Py_ssize_t n
        found = np.zeros((len(keeps), sizeof(SolvedLine)), np.uint8)
        cdef uint8_t[:, ::1] lines = found
        with nogil:
            for n in range(keeps.shape[0]):
                record_line(
                    self.model, &self.memory.solver, &self.opening, &keeps[n, 0],
                    random_word(key, n), <SolvedLine*>&lines[n, 0],
                )
        return found

    def pack(self):
        cdef bytearray solution = bytearray(SOLUTION_BYTES)
        cdef uint8_t* start = solution
        with nogil:
            pack_below(&self.memory.solver, self.memory.solver.layout.root, start)
        return bytes(solution)

    def load(self, const uint8_t[::1] solution):
        assert len(solution) == SOLUTION_BYTES
        self.solution, self.memory.solver.solution = solution, &solution[0]


def if_lost(int needs):
    """The equity of a seat that loses with so many to go."""
    return equity(reverse(won(needs)))
