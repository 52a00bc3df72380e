/* Sums of rows of floats. Written as Cython loops, gcc unrolls them first and then fails to
 * vectorise them; its vector types leave it no choice. Each lane adds in the same order on any
 * processor. */
#ifndef CRIB_LANES_H
#define CRIB_LANES_H
#include "dispatch.h"

#ifdef __GNUC__
typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef float Lanes __attribute__((vector_size(CRIB_VECTOR_BYTES), aligned(4), may_alias));
#else
typedef float Quad, Lanes;
#endif
#define CRIB_EACH(i, Vector, floats) for (unsigned i = 0; i < (floats) * sizeof(float) / sizeof(Vector); i++)

/* row += times * a, over a multiple of 4 floats. */
static inline void add_scaled(float *row, float times, const float *a, int floats) {
  CRIB_EACH(i, Quad, floats) ((Quad *)row)[i] += times * ((const Quad *)a)[i];
}

/* out = start + the sum of times[n] * rows[picks[n]], for rows of a multiple of 64 floats. */
static inline void sum_picked(float *out, const float *start, const float *rows, int floats,
                              const int *picks, const float *times, int size) {
  for (int first = 0; first < floats; first += 64) {
    Lanes sums[64 * sizeof(float) / sizeof(Lanes)];
    CRIB_EACH(i, Lanes, 64) sums[i] = ((const Lanes *)(start + first))[i];
    for (int n = 0; n < size; n++) {
      const Lanes *row = (const Lanes *)(rows + picks[n] * floats + first);
      CRIB_EACH(i, Lanes, 64) sums[i] += times[n] * row[i];
    }
    CRIB_EACH(i, Lanes, 64) ((Lanes *)(out + first))[i] = sums[i];
  }
}

/* out = start + the sum of times[n] * rows[n], for an even number of rows of 32 floats. */
static inline void sum_rows(float *out, const float *start, const float *rows, const float *times,
                            int size) {
  Lanes even[32 * sizeof(float) / sizeof(Lanes)], odd[32 * sizeof(float) / sizeof(Lanes)];
  CRIB_EACH(i, Lanes, 32) even[i] = ((const Lanes *)start)[i], odd[i] = even[i] * 0;
  for (int n = 0; n < size; n += 2) CRIB_EACH(i, Lanes, 32) {
    even[i] += times[n] * ((const Lanes *)(rows + 32 * n))[i];
    odd[i] += times[n + 1] * ((const Lanes *)(rows + 32 * n + 32))[i];
  }
  CRIB_EACH(i, Lanes, 32) ((Lanes *)out)[i] = even[i] + odd[i];
}

/* The dot product of two rows of 32 floats. */
static inline float dot_rows(const float *a, const float *b) {
  float lanes[4] = {0};
  for (int n = 0; n < 32; n += 4)
    CRIB_EACH(i, Quad, 4) ((Quad *)lanes)[i] += ((const Quad *)(a + n))[i] * ((const Quad *)(b + n))[i];
  return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

#endif
