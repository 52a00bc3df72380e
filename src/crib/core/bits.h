/* Instructions that each compiler spells its own way. Neither bit scan takes zero. */
#ifndef CRIB_BITS_H
#define CRIB_BITS_H
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#include <stdlib.h>
static inline int lowest_bit(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
static inline int highest_bit(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
static inline uint64_t swap_bytes(uint64_t x) { return _byteswap_uint64(x); }
static inline void prefetch(uintptr_t address) { (void)address; }
#else
static inline int lowest_bit(uint64_t x) { return __builtin_ctzll(x); }
static inline int highest_bit(uint64_t x) { return 63 ^ __builtin_clzll(x); }
static inline uint64_t swap_bytes(uint64_t x) { return __builtin_bswap64(x); }
static inline void prefetch(uintptr_t address) { __builtin_prefetch((const void *)address); }
#endif

#endif
