/* Sums of rows of 16 whole numbers, spelt so that compilers keep a row in vector registers. */
#ifndef CRIB_TALLIES_H
#define CRIB_TALLIES_H
#include <stdint.h>

#include "dispatch.h"

#ifdef __GNUC__
typedef uint16_t Tally __attribute__((vector_size(CRIB_VECTOR_BYTES), aligned(2), may_alias));
typedef double Wide __attribute__((vector_size(CRIB_VECTOR_BYTES), aligned(8), may_alias));
#define CRIB_LANES _Pragma("GCC unroll 1") for (int lane = 0; lane < 16; lane++)
#define CRIB_UNROLLED _Pragma("GCC unroll 8")
#else
typedef uint16_t Tally;
typedef double Wide;
#define CRIB_LANES for (int lane = 0; lane < 16; lane++)
#define CRIB_UNROLLED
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

/* sum += row * times / 32,768, rounded. That is one instruction in AVX2. */
static inline void add_fraction(int16_t *__restrict sum, int16_t times, const int16_t *__restrict row) {
  CRIB_LANES sum[lane] += (int16_t)(((row[lane] * times >> 14) + 1) >> 1);
}

/* As lanes.h's sum_picked, for rows of 128 numbers, and times that are out of 32,768. */
static inline void sum_fractions(int16_t *out, const int16_t *start, const int16_t *rows,
                                 const int *picks, const int16_t *times, int size) {
  Tally sums[256 / sizeof(Tally)];
  for (unsigned i = 0; i < 256 / sizeof(Tally); i++) sums[i] = ((const Tally *)start)[i];
  for (int n = 0; n < size; n++)
    CRIB_UNROLLED for (int i = 0; i < 128; i += 16)
      add_fraction((int16_t *)sums + i, times[n], rows + 128 * picks[n] + i);
  for (unsigned i = 0; i < 256 / sizeof(Tally); i++) ((Tally *)out)[i] = sums[i];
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
