/* Sums of rows of 16 whole numbers, spelt so that compilers keep a row in vector registers. */
#ifndef CRIB_TALLIES_H
#define CRIB_TALLIES_H
#include <stdint.h>

#include "dispatch.h"

#ifdef __GNUC__
typedef uint16_t Tally __attribute__((vector_size(CRIB_VECTOR_BYTES), aligned(2), may_alias));
typedef double Wide __attribute__((vector_size(CRIB_VECTOR_BYTES), aligned(8), may_alias));
#define CRIB_LANES _Pragma("GCC unroll 1") for (int lane = 0; lane < 16; lane++)
#else
typedef uint16_t Tally;
typedef double Wide;
#define CRIB_LANES for (int lane = 0; lane < 16; lane++)
#endif

/* sum += times * row, modulo 65,536, and copy = sum. */
static inline void add_and_copy(uint16_t *sum, uint16_t times, const uint16_t *row, uint16_t *copy) {
  for (unsigned i = 0; i < 32 / sizeof(Tally); i++)
    ((Tally *)copy)[i] = ((Tally *)sum)[i] += times * ((const Tally *)row)[i];
}

/* out = (after - before, modulo 65,536) + times * row. */
static inline void take_gain(float *__restrict out, const uint16_t *after, const uint16_t *before,
                             float times, const float *row) {
  CRIB_LANES out[lane] = (uint16_t)(after[lane] - before[lane]) + times * row[lane];
}

/* sum += row * times / over. */
static inline void add_share(float *__restrict sum, const float *row, float times, float over) {
  CRIB_LANES sum[lane] += row[lane] * times / over;
}

/* sum += times * points, lane by lane. */
static inline void add_points(uint32_t *__restrict sum, const uint32_t *times, const uint8_t *points) {
  CRIB_LANES sum[lane] += times[lane] * points[lane];
}

/* sums += times * value and squares += times * value * value, where value = a + b. */
static inline void add_moments(double *__restrict sums, double *__restrict squares, double times,
                               const double *a, const double *b) {
  for (unsigned i = 0; i < 16 * sizeof(double) / sizeof(Wide); i++) {
    Wide value = ((const Wide *)a)[i] + ((const Wide *)b)[i], part = times * value;
    ((Wide *)sums)[i] += part;
    ((Wide *)squares)[i] += part * value;
  }
}

#endif
