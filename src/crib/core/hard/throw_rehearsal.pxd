# The oracle's second look at a hand near the end, where the throws' network can be several points
# out: it plays the deal out with the throws that may be best, all on the same cards.
#
# The network's answer counts as so many deals already played. The cards come from a fixed key, so
# a question always gets the same answer.

from libc.math cimport sqrtf
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from crib.core.hard.model cimport Model
from crib.core.hard.outcomes cimport Outcome, add_outcome, possible, reverse
from crib.core.hard.self_play cimport Lesson, Line, play_out, start_line
from crib.core.hard.throw cimport Throws, choose_hard_throw
from crib.core.rules.cards cimport PACK, THROWS, Cards, card_bit, nth_card, ranks_of, whole_suit
from crib.core.rules.deal cimport Deal, take_card
from crib.core.rules.rng cimport random_word
from crib.core.solver.spot cimport DEALER, PONE

cdef enum:
    NEAR = 45  # further from the end, the network is within about half a point
    # A round turns each unseen card, and deals the rest out as hands for the opponent.
    UNSEEN = 46
    HANDS = 7
    ROUND = UNSEEN * HANDS
    NETWORK_DEALS = 250  # what the network's answer is worth, going by its error
    MOST_WORK = 40       # in rounds of one throw; the opponent's throws cost two
    AIMS = 2             # the chance of winning, and game points on the same scale

cdef struct Rehearsal:
    Lesson lesson
    int seat
    Cards hand
    Cards thrown[THROWS]
    int twins[THROWS]        # the first throw that is the same but for suits that do not count
    bint playing[THROWS]
    Outcome outcomes[THROWS]
    Outcome means[THROWS]    # of the last round
    float variances[AIMS]    # of one deal
    int deals


cdef inline float worth_for(int aim, Outcome outcome) noexcept nogil:
    return outcome.win + aim * (outcome.skunk - outcome.skunked) / 4


cdef inline float variance_of(float chance) noexcept nogil:
    return chance * (1 - chance)


cdef inline Cards in_standard_suits(Cards cards, Cards hand) noexcept nogil:
    # Renames the suits in the order of the hand's ranks in them, so their names change no answer.
    cdef Cards ranks, others, renamed = 0
    cdef int suit, other, place
    for suit in range(4):
        ranks, place = hand >> suit & whole_suit(0), 0
        for other in range(4):
            others = hand >> other & whole_suit(0)
            place += others > ranks or (others == ranks and other < suit)
        renamed |= (cards >> suit & whole_suit(0)) << place
    return renamed


cdef inline int leader_for(const Rehearsal* rehearsal, int aim, int apart_from) noexcept nogil:
    cdef int option, best = 0
    cdef float worth, most = -1
    for option in range(THROWS):
        worth = worth_for(aim, rehearsal.outcomes[option])
        if rehearsal.twins[option] == option != apart_from and worth > most:
            most, best = worth, option
    return best


cdef inline int pick_players(Rehearsal* rehearsal) noexcept nogil:
    # For each aim that is still in doubt: the best two throws, and any that may yet pass them.
    cdef int aim, option, best, size = 0
    cdef float noise, least
    memset(rehearsal.playing, 0, sizeof(rehearsal.playing))
    for aim in range(AIMS):
        noise = sqrtf(rehearsal.variances[aim] / rehearsal.deals)
        if noise < <float>0.006:
            continue
        best = leader_for(rehearsal, aim, -1)
        least = min(
            worth_for(aim, rehearsal.outcomes[best]) - <float>2.2 * noise,
            worth_for(aim, rehearsal.outcomes[leader_for(rehearsal, aim, best)]),
        )
        for option in range(THROWS):
            if rehearsal.twins[option] == option and not rehearsal.playing[option]:
                rehearsal.playing[option] = worth_for(aim, rehearsal.outcomes[option]) >= least
                size += rehearsal.playing[option]
    return size


cdef inline void play_deal(Rehearsal* rehearsal, const Deal* deal, uint64_t key) noexcept nogil:
    cdef const Lesson* lesson = &rehearsal.lesson
    cdef int option, aim, seat = rehearsal.seat
    cdef Cards thrown[2]
    cdef Outcome outcome
    cdef float gap
    cdef Line line
    thrown[1 - seat] = choose_hard_throw(lesson.model, deal.hands[1 - seat], 1 - seat, lesson.needs)
    for option in range(THROWS):
        if rehearsal.playing[option]:
            thrown[seat] = rehearsal.thrown[option]
            start_line(lesson, deal, thrown, key, &line)
            outcome = play_out(lesson.model, line)
            outcome = outcome if seat == PONE else reverse(outcome)
            add_outcome(&rehearsal.means[option], outcome, 1)
            for aim in range(AIMS):
                gap = worth_for(aim, outcome) - worth_for(aim, rehearsal.outcomes[option])
                rehearsal.variances[aim] += gap * gap


cdef inline void play_round(Rehearsal* rehearsal, int players) noexcept nogil:
    cdef uint8_t pack[UNSEEN]
    cdef int turned, left, hand, option, _card, them = 1 - rehearsal.seat
    cdef uint64_t key, word
    cdef Outcome* mean
    cdef Deal deal
    memset(rehearsal.means, 0, sizeof(rehearsal.means))
    memset(rehearsal.variances, 0, sizeof(rehearsal.variances))
    deal.hands[rehearsal.seat] = rehearsal.hand
    for turned in range(UNSEEN):
        for left in range(UNSEEN):
            pack[left] = nth_card(PACK ^ rehearsal.hand, left)
        deal.starter, pack[turned], left = pack[turned], pack[UNSEEN - 1], UNSEEN - 1
        for hand in range(HANDS):
            key = random_word(rehearsal.lesson.key, rehearsal.deals + turned * HANDS + hand)
            word, deal.hands[them] = random_word(key, 100), 0
            for _card in range(6):
                deal.hands[them] |= card_bit(take_card(pack, left, &word))
                left -= 1
            play_deal(rehearsal, &deal, key)
    for option in range(THROWS):
        mean = &rehearsal.means[option]
        mean[0] = Outcome(mean.win / ROUND, mean.skunk / ROUND, mean.skunked / ROUND)
    rehearsal.variances[0] /= ROUND * players
    rehearsal.variances[1] /= ROUND * players


cdef inline void take_in(Rehearsal* rehearsal, int part) noexcept nogil:
    # One of an Outcome's three chances. The throws that sat out move with those that played.
    cdef float moved = 0, room = 1e-9, weight = <float>ROUND / (rehearsal.deals + ROUND)
    cdef float* chance
    cdef float step
    cdef int option
    for option in range(THROWS):
        chance = <float*>&rehearsal.outcomes[option] + part
        if rehearsal.playing[option]:
            step = weight * ((<float*>&rehearsal.means[option])[part] - chance[0])
            moved += step
            room += variance_of(chance[0] + step / 2)
            chance[0] += step
    for option in range(THROWS):
        chance = <float*>&rehearsal.outcomes[option] + part
        if not rehearsal.playing[option]:
            chance[0] += min(max(moved / room, -1), 1) * variance_of(chance[0])


cdef inline void open_rehearsal(
    Rehearsal* rehearsal, Cards hand, const Throws* throws
) noexcept nogil:
    cdef int option, twin
    cdef Outcome best
    rehearsal.hand, rehearsal.deals = in_standard_suits(hand, hand), NETWORK_DEALS
    rehearsal.lesson.key = random_word(rehearsal.hand, 0)
    for option in range(THROWS):
        rehearsal.thrown[option] = in_standard_suits(throws.options[option].thrown, hand)
        rehearsal.outcomes[option], twin = throws.options[option].outcome, 0
        while twin < option and not (
            ranks_of(rehearsal.thrown[twin]) == ranks_of(rehearsal.thrown[option])
            and rehearsal.outcomes[twin].win == rehearsal.outcomes[option].win
        ):
            twin += 1
        rehearsal.twins[option] = twin
    best = rehearsal.outcomes[leader_for(rehearsal, 0, -1)]
    rehearsal.variances[0] = variance_of(best.win)
    rehearsal.variances[1] = variance_of(best.win) + variance_of(best.skunk + best.skunked) / 4


cdef inline void rehearse_throws(
    const Model* model, Cards hand, int seat, const int* needs, Throws* throws
) noexcept nogil:
    # Corrects the Outcomes from judge_throws.
    cdef Rehearsal rehearsal
    cdef int option, part, players, work = 0
    if min(needs[PONE], needs[DEALER]) > NEAR:
        return
    rehearsal.lesson.model, rehearsal.seat = model, seat
    rehearsal.lesson.needs[PONE], rehearsal.lesson.needs[DEALER] = needs[PONE], needs[DEALER]
    open_rehearsal(&rehearsal, hand, throws)
    while True:
        players = pick_players(&rehearsal)
        work += players + 2
        if not players or work > MOST_WORK:
            break
        play_round(&rehearsal, players)
        for part in range(3):
            take_in(&rehearsal, part)
        rehearsal.deals += ROUND
    for option in range(THROWS):
        throws.options[option].outcome = possible(
            rehearsal.outcomes[rehearsal.twins[option]], needs[seat], needs[1 - seat]
        )
