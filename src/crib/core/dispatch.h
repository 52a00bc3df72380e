/* Run-time choice of vector instructions.
 *
 * A kernel has one body, in Cython, written as loops over arrays that a compiler can vectorise.
 * CRIB_KERNEL(body) compiles that body once for each instruction set, and defines
 * body_on(path, job), which runs the chosen copy. */
#ifndef CRIB_DISPATCH_H
#define CRIB_DISPATCH_H

enum { PORTABLE, AVX2, AVX512 };

/* Every 64-bit Arm processor has NEON, so there the portable copy uses it. */
#if defined(__GNUC__) && defined(__aarch64__)
#define CRIB_PORTABLE_NAME "neon"
#else
#define CRIB_PORTABLE_NAME "portable"
#endif

#if defined(__GNUC__) && defined(__x86_64__)

#define CRIB_VECTOR_BYTES 32
#define CRIB_AVX2 "avx2,bmi,bmi2,popcnt,lzcnt" /* whatever has BMI2 has lzcnt */
#define CRIB_AVX512 CRIB_AVX2 ",avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi"
#ifdef __clang__
#define CRIB_WIDE target(CRIB_AVX512), min_vector_width(512)
#else
#define CRIB_WIDE target(CRIB_AVX512 ",prefer-vector-width=512")
#endif

#define CRIB_KERNEL(body)                                                                       \
  static inline void body(void *job); /* always_inline would stop gcc's flatten here */         \
  __attribute__((flatten)) static void body##_portable(void *job) { body(job); }                \
  __attribute__((flatten, target(CRIB_AVX2))) static void body##_avx2(void *job) { body(job); } \
  __attribute__((flatten, CRIB_WIDE)) static void body##_avx512(void *job) { body(job); }       \
  static void body##_on(int path, void *job) {                                                  \
    (path == AVX512 ? body##_avx512 : path == AVX2 ? body##_avx2 : body##_portable)(job);       \
  }

#define CRIB_HAS __builtin_cpu_supports
static int widest_path(void) {
  __builtin_cpu_init();
  if (!(CRIB_HAS("avx2") && CRIB_HAS("bmi") && CRIB_HAS("bmi2") && CRIB_HAS("popcnt")))
    return PORTABLE;
  return CRIB_HAS("avx512f") && CRIB_HAS("avx512bw") && CRIB_HAS("avx512dq") &&
         CRIB_HAS("avx512vl") && CRIB_HAS("avx512vbmi") ? AVX512 : AVX2;
}

#else

#define CRIB_VECTOR_BYTES 16 /* gcc keeps a vector in memory if it is wider than the registers */
#ifdef __GNUC__
#define CRIB_WHOLE __attribute__((flatten, noinline)) /* and so it can be found in a disassembly */
#else
#define CRIB_WHOLE
#endif

#define CRIB_KERNEL(body)                                          \
  static inline void body(void *job);                              \
  CRIB_WHOLE static void body##_portable(void *job) { body(job); } \
  static void body##_on(int path, void *job) { (void)path; body##_portable(job); }

static int widest_path(void) { return PORTABLE; }

#endif
#endif
