/* Runs the yardstick's jobs one at a time, so that they can take turns with crib's.
 * For each name read, it prints the seconds that one hand, answer or game took. */
#define NO_MAIN
#include "../yardstick.c"

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return t.tv_sec + 1e-9 * t.tv_nsec;
}

/* The first run only warms the caches. */
#define MEAN(runs, work)                           \
  ({                                               \
    double started = 0;                            \
    FOR(run, 1 + runs) {                           \
      work;                                        \
      __asm__ volatile("" ::"r"(kept) : "memory"); \
      started = run ? started : now();             \
    }                                              \
    (now() - started) / runs;                      \
  })

int main(void) {
  enum { HANDS = 1000000, GAMES = 1000 };
  static u8 hands[HANDS][5], points[HANDS];
  const u8 six[6] = {18, 16, 21, 27, 42, 45}, seen[7] = {14, 16, 21, 51, 4, 33, 30};
  u8 pack[52];
  double mean[15], margin[15], seconds;
  long wins = 0;
  void *kept[] = {points, mean, margin, &wins}; /* so that no work is optimised away */
  char job[16];
  build_tables();
  FOR(c, 52) pack[c] = c;
  FOR(i, HANDS) draw(pack, 52, 5), memcpy(hands[i], pack, 5);
  while (scanf("%15s", job) == 1) {
    if (!strcmp(job, "score"))
      seconds = MEAN(2, FOR(i, HANDS) points[i] = show(hands[i], hands[i][4], 0)) / HANDS;
    else if (!strcmp(job, "discard"))
      seconds = MEAN(5, discard_oracle(six, 1, SAMPLES, mean, margin));
    else if (!strcmp(job, "pegging"))
      seconds = MEAN(5, peg_oracle(seen, SAMPLES, mean, margin));
    else if (!strcmp(job, "game"))
      seconds = MEAN(5, FOR(g, GAMES) wins += !game(pack)) / GAMES;
    else
      return 1;
    printf("%.6g\n", seconds);
    fflush(stdout);
  }
}
