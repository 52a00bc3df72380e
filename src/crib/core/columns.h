/* Turns 32 rows of five bytes into five columns, a stride that compilers do not vectorise.
 *
 * A perfect riffle of 160 bytes moves byte i to 2i mod 159. Five move it to 32i mod 159, which
 * takes 5 * row + column to 32 * column + row. Every vector unit can riffle. */
#ifndef CRIB_COLUMNS_H
#define CRIB_COLUMNS_H
#include <stdint.h>

#if defined(__clang__) || __GNUC__ >= 12
typedef uint8_t Packet __attribute__((vector_size(16), aligned(1), may_alias));
#define CRIB_WEAVE(a, b, n)                                                                    \
  __builtin_shufflevector(a, b, n, n + 16, n + 1, n + 17, n + 2, n + 18, n + 3, n + 19, n + 4, \
                          n + 20, n + 5, n + 21, n + 6, n + 22, n + 7, n + 23)
#else
typedef uint8_t Packet;
#define CRIB_WEAVE(a, b, n) (n ? b : a)
#endif

static inline void riffle_once(Packet *to, const Packet *from) {
  for (unsigned i = 0; i < 80 / sizeof(Packet); i++) {
    Packet top = from[i], bottom = from[i + 80 / sizeof(Packet)];
    to[2 * i] = CRIB_WEAVE(top, bottom, 0);
    to[2 * i + 1] = CRIB_WEAVE(top, bottom, 8);
  }
}

/* From two to five times. */
static inline void riffle(uint8_t *to, const uint8_t *from, int times) {
  Packet between[4][160 / sizeof(Packet)];
  riffle_once(between[0], (const Packet *)from);
  if (times > 2) riffle_once(between[1], between[0]);
  if (times > 3) riffle_once(between[2], between[1]);
  if (times > 4) riffle_once(between[3], between[2]);
  riffle_once((Packet *)to, between[times - 2]);
}

#endif
