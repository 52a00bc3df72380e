/* row += times * (a + b), over 16 floats. Written as a Cython loop, gcc unrolls it first and then
 * fails to vectorise it; its vector types leave it no choice. */
#ifndef CRIB_LANES_H
#define CRIB_LANES_H

static inline void add_scaled_sum(float *row, float times, const float *a, const float *b) {
#ifdef __GNUC__
  typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
#else
  typedef float Floats;
#endif
  for (unsigned i = 0; i < 16 * sizeof(float) / sizeof(Floats); i++)
    ((Floats *)row)[i] += times * (((const Floats *)a)[i] + ((const Floats *)b)[i]);
}

#endif
