# Counter-based random numbers: a word depends only on a key and a counter, so any part of any
# stream can be made on any thread. Seeds, saved games and daily deals rest on these exact values.

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t scramble(uint64_t x) noexcept nogil:
    # The constants are SplitMix64's (Steele, Lea and Flood; Stafford's mix 13).
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ x >> 27) * 0x94D049BB133111EBULL
    return x ^ x >> 31


cdef inline uint64_t random_word(uint64_t key, uint64_t counter) noexcept nogil:
    # A word also serves as the key of a stream of its own.
    return scramble(key + (counter + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint32_t random_half(uint64_t key, uint32_t counter) noexcept nogil:
    # For short streams in vectors, which multiply 32 bits at most. The constants are MurmurHash3's.
    cdef uint32_t x = <uint32_t>key + counter * 0x9E3779B9U
    x = (x ^ x >> 16) * 0x85EBCA6BU + <uint32_t>(key >> 32)
    x = (x ^ x >> 13) * 0xC2B2AE35U
    return x ^ x >> 16


cdef inline uint64_t key_of(uint64_t seed) noexcept nogil:
    return random_word(0, seed)


cdef inline int draw(uint64_t* word, int below) noexcept nogil:
    # Takes a number under `below` (at most 64) from the word, read as a 58-bit fraction, and
    # leaves the rest for the next draw. Seven cards use 40 bits, so one word deals them evenly.
    word[0] = (word[0] & 0x3FFFFFFFFFFFFFFULL) * <uint64_t>below
    return <int>(word[0] >> 58)


cdef inline double fraction(uint64_t word) noexcept nogil:
    return <double>(word >> 11) / 9007199254740992.0
