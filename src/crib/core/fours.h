/* Four floats that stay in one vector register. Each lane is worked alike on any processor. */
#ifndef CRIB_FOURS_H
#define CRIB_FOURS_H

#ifdef __GNUC__
typedef float Four __attribute__((vector_size(16), aligned(4)));
#define CRIB_LANE(some, n) some[n]
#define CRIB_BY_LANE(a, sign, b) a sign b
#else
typedef struct { float of[4]; } Four;
#define CRIB_LANE(some, n) some.of[n]
#define CRIB_BY_LANE(a, sign, b) \
  four(a.of[0] sign b.of[0], a.of[1] sign b.of[1], a.of[2] sign b.of[2], a.of[3] sign b.of[3])
#endif

static inline Four four(float a, float b, float c, float d) {
  Four made = {a, b, c, d};
  return made;
}

static inline float lane(Four some, int n) { return CRIB_LANE(some, n); }
static inline Four plus(Four a, Four b) { return CRIB_BY_LANE(a, +, b); }
static inline Four product(Four a, Four b) { return CRIB_BY_LANE(a, *, b); }
static inline Four quotient(Four a, Four b) { return CRIB_BY_LANE(a, /, b); }

#endif
