# All that the solver knows of what a play is for. Pone gets one entry of a table:
#
#     table[pegged[pone's pegging][the dealer's] + keeps[PONE][its keep] + keeps[DEALER][its keep]]
#
# or, as soon as a seat has pegged what it needs, table[pegged_out[that seat][the other's pegging]].
# More pegging must never hurt a seat.

from libc.string cimport memset

from crib.core.rules.tables cimport KEEPS
from crib.core.solver.public_play cimport DEALER, PONE

cdef enum:
    PEGGING = 32  # more than a seat can peg in one play

cdef struct Payoff:
    int needs[2]  # PEGGING at most
    int pegged[PEGGING][PEGGING]
    int pegged_out[2][PEGGING]
    int keeps[2][KEEPS]  # as the solver numbers them
    float* table


cdef inline void pay_points(Payoff* payoff, float pone_stake, float dealer_stake) noexcept nogil:
    # Each seat's pegging times its stake, for pone or against. The table needs PEGGING² floats.
    cdef int pone, dealer
    payoff.needs[PONE] = payoff.needs[DEALER] = PEGGING
    memset(payoff.pegged_out, 0, sizeof(payoff.pegged_out))
    memset(payoff.keeps, 0, sizeof(payoff.keeps))
    for pone in range(PEGGING):
        for dealer in range(PEGGING):
            payoff.pegged[pone][dealer] = PEGGING * pone + dealer
            payoff.table[PEGGING * pone + dealer] = pone * pone_stake - dealer * dealer_stake
