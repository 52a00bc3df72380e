"""Plays random games on the core's game state, beside a referee that counts the slow way.

The referee shares no code with the core. It is compiled only so that a million games take seconds.
"""

from libc.stdint cimport uint64_t

from crib.core.rules cimport game as rules
from crib.core.rules.deal cimport Deal, deal_cards
from crib.core.rules.multisets cimport fill_multisets
from crib.core.rules.play cimport fill_play
from crib.core.rules.rng cimport key_of, random_word
from crib.core.rules.show cimport fill_show
from crib.core.rules.tables cimport Tables
from crib.core.rules.view cimport View

cdef Tables tables
fill_multisets(&tables)
fill_show(&tables)
fill_play(&tables)


cdef int listed(uint64_t cards, int* each):
    cdef int card, size = 0
    for card in range(64):
        if cards >> card & 1:
            each[size] = card
            size += 1
    return size


cdef int value(int card):
    return min(card // 4 + 1, 10)


cdef bint is_run(const int* cards, int size):
    cdef int n, ranks = 0
    for n in range(size):
        ranks |= 1 << cards[n] // 4
    return size >= 3 and ranks // (ranks & -ranks) == (1 << size) - 1


cdef int slow_lay(const int* pile, int size, int count):
    cdef int length, same = 1, run = 0
    while same < size and pile[size - 1 - same] // 4 == pile[size - 1] // 4:
        same += 1
    for length in range(size + 1):
        if is_run(pile + size - length, length):
            run = length
    return 2 * (count == 15 or count == 31) + same * (same - 1) + run


cdef int slow_show(uint64_t four, int starter, bint is_crib):
    cdef int cards[64]
    cdef int part[5]
    cdef int runs[6]
    cdef int subset, n, size, total, points = 0, suited = 0
    runs[:] = [0, 0, 0, 0, 0, 0]
    listed(four, cards)
    cards[4] = starter
    for subset in range(32):
        size = total = 0
        for n in range(5):
            if subset >> n & 1:
                part[size] = cards[n]
                size += 1
                total += value(cards[n])
        points += 2 * (total == 15) + 2 * (size == 2 and part[0] // 4 == part[1] // 4)
        runs[size] += size * is_run(part, size)
    for n in range(4):
        suited += cards[n] % 4 == cards[0] % 4
        points += cards[n] == 40 + starter % 4
    if suited == 4:
        points += 5 if starter % 4 == cards[0] % 4 else 0 if is_crib else 4
    return points + (runs[5] or runs[4] or runs[3])


cdef class Referee:
    cdef rules.Game game
    cdef uint64_t key, draws
    cdef uint64_t hands[2]
    cdef int scores[2]
    cdef int target, dealer

    cdef int below(self, int limit):
        self.draws += 1
        return random_word(~self.key, self.draws) % limit

    cdef int pick(self, uint64_t cards):
        cdef int each[64]
        return each[self.below(listed(cards, each))]

    cdef uint64_t fitting(self, int seat, int count):
        cdef int each[64]
        cdef int n
        cdef uint64_t cards = 0
        for n in range(listed(self.hands[seat], each)):
            cards |= <uint64_t>(count + value(each[n]) <= 31) << each[n]
        return cards

    cdef bint wins(self, int seat, int points) except -1:
        self.scores[seat] = min(self.scores[seat] + points, self.target)
        for n in range(2):
            assert self.game.scores[n] == self.scores[n] and self.game.hands[n] == self.hands[n]
        assert self.game.winner == (seat if self.scores[seat] == self.target else -1)
        return self.game.winner >= 0

    cdef bint throwing_ends_game(self, int starter) except -1:
        cdef int seat, _card
        cdef uint64_t six
        cdef View view
        for seat in (1 - self.dealer, self.dealer):
            six = self.hands[seat]
            rules.look(&self.game, seat, &view)
            assert self.game.phase == rules.THROWING and self.game.play.turn == seat
            assert view.hand == six and view.starter == -1 and not view.kept | view.played
            for _card in range(2):
                self.hands[seat] ^= <uint64_t>1 << self.pick(self.hands[seat])
            rules.throw_cards(&self.game, six ^ self.hands[seat])
        return self.wins(self.dealer, 2 * (starter // 4 == 10))

    cdef bint play_ends_game(self) except -1:
        cdef int pile[8]
        cdef int points, seat = 1 - self.dealer, size = 0, count = 0
        while self.hands[0] | self.hands[1]:
            if not self.fitting(seat, count):
                seat = 1 - seat
            assert self.game.phase == rules.PLAYING
            assert self.game.play.turn == seat and self.game.play.count == count
            pile[size] = self.pick(self.fitting(seat, count))
            rules.lay_card(&tables, &self.game, pile[size])
            self.hands[seat] ^= <uint64_t>1 << pile[size]
            count += value(pile[size])
            size += 1
            points = slow_lay(pile, size, count)
            if not self.fitting(0, count) | self.fitting(1, count):
                points += count != 31
                size = count = 0
            if self.wins(seat, points):
                return True
            seat = 1 - seat
        return False

    cdef bint show_ends_game(self, int seat, uint64_t four, int starter, bint is_crib) except -1:
        cdef int phase = self.game.phase
        assert phase >= rules.PONE_SHOWS
        points = rules.showing_points(&tables, &self.game, phase)
        rules.peg(&self.game, rules.showing_seat(&self.game, phase), points)
        rules.finish_showing(&self.game)
        return self.wins(seat, slow_show(four, starter, is_crib))

    cdef bint deal_ends_game(self, int number) except -1:
        cdef Deal deal
        cdef int each[64]
        cdef uint64_t pones, dealers, dealt
        assert self.game.phase == rules.DEALING and self.game.dealer == self.dealer
        deal_cards(self.key, number, &deal)
        self.hands = deal.hands
        dealt = deal.hands[0] | deal.hands[1]
        assert listed(deal.hands[0], each) == listed(deal.hands[1], each) == 6
        assert listed(dealt | <uint64_t>1 << deal.starter, each) == 13 and each[12] < 52
        rules.start_deal(&self.game, &deal)
        if self.throwing_ends_game(deal.starter):
            return True
        pones, dealers = self.hands[1 - self.dealer], self.hands[self.dealer]
        return (
            self.play_ends_game()
            or self.show_ends_game(1 - self.dealer, pones, deal.starter, False)
            or self.show_ends_game(self.dealer, dealers, deal.starter, False)
            or self.show_ends_game(self.dealer, dealt ^ pones ^ dealers, deal.starter, True)
        )

    cdef int play_game(self, uint64_t seed) except -1:
        """Returns the number of deals. One game in four is to 61, and one starts part-way."""
        cdef int seat, deals = 0
        self.key, self.draws = key_of(seed), 0
        self.target, self.dealer = 61 if seed % 4 == 0 else 121, self.below(2)
        for seat in range(2):
            self.scores[seat] = self.below(self.target) if seed % 4 == 1 else 0
        rules.start_game(&self.game, self.target, self.scores[0], self.scores[1], self.dealer)
        while not self.deal_ends_game(deals):
            deals += 1
            self.dealer = 1 - self.dealer
        return deals + 1


def check(games):
    cdef Referee referee = Referee()
    deals = 0
    for seed in range(games):
        try:
            deals += referee.play_game(seed)
        except AssertionError as error:
            raise AssertionError(f"game {seed} broke a rule") from error
    print(f"{games:,} games ({deals:,} deals) kept every rule.")
