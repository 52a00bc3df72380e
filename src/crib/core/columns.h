/* Turns 32 rows of five bytes into five columns, a stride that compilers do not vectorise.
 *
 * A perfect riffle of 160 bytes moves byte i to 2i mod 159. Five move it to 32i mod 159, which
 * takes 5 * row + column to 32 * column + row. Every vector unit can riffle. */
#ifndef CRIB_COLUMNS_H
#define CRIB_COLUMNS_H
#include <stdint.h>

#if defined(__clang__) || __GNUC__ >= 12
typedef uint8_t Packet __attribute__((vector_size(16), aligned(1), may_alias));
#define CRIB_RIFFLE(a, b, n)                                                                   \
  __builtin_shufflevector(a, b, n, n + 16, n + 1, n + 17, n + 2, n + 18, n + 3, n + 19, n + 4, \
                          n + 20, n + 5, n + 21, n + 6, n + 22, n + 7, n + 23)

static inline void riffle(Packet *to, const Packet *from) {
  for (int i = 0; i < 5; i++) {
    Packet top = from[i], bottom = from[i + 5];
    to[2 * i] = CRIB_RIFFLE(top, bottom, 0);
    to[2 * i + 1] = CRIB_RIFFLE(top, bottom, 8);
  }
}

static inline void rows_to_columns(uint8_t *columns, const uint8_t *rows) {
  Packet one[10], other[10];
  riffle(one, (const Packet *)rows);
  riffle(other, one);
  riffle(one, other);
  riffle(other, one);
  riffle((Packet *)columns, other);
}
#else
static inline void rows_to_columns(uint8_t *columns, const uint8_t *rows) {
  for (int row = 0; row < 32; row++)
    for (int column = 0; column < 5; column++) columns[32 * column + row] = rows[5 * row + column];
}
#endif

#endif
