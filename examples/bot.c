/* A cribbage player in C. It throws its two highest cards, and makes 15 or 31 when it can.
 *
 *     cc -o bot examples/bot.c
 *     crib match exec:./bot random --games 1000
 *
 * docs/matches.md has the protocol. A larger program would read it with a JSON library.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char RANKS[] = "A23456789TJQK";

/* The text after a field's name. The view comes before the events, so its fields are found first. */
static const char *field(const char *line, const char *name) {
    char key[32];
    snprintf(key, sizeof key, "\"%s\":", name);
    const char *found = strstr(line, key);
    if (!found) {
        fprintf(stderr, "the query has no %s\n", name);
        exit(1);
    }
    return found + strlen(key);
}

/* Points at each card of a list such as ["5H", "JD"], and returns how many there are. */
static int read_cards(const char *list, const char *cards[6]) {
    int size = 0;
    for (; *list && *list != ']' && size < 6; list++)
        if (*list == '"') {
            cards[size++] = list + 1;
            list += 3;
        }
    return size;
}

static int value_of(const char *card) {
    int rank = (int)(strchr(RANKS, card[0]) - RANKS) + 1;
    return rank < 10 ? rank : 10;
}

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        const char *cards[6];
        long id = atol(field(line, "id"));
        if (read_cards(field(line, "hand"), cards) == 6) { /* sorted, lowest first */
            printf("{\"id\": %ld, \"cards\": [\"%.2s\", \"%.2s\"]}\n", id, cards[4], cards[5]);
        } else {
            int size = read_cards(field(line, "legal"), cards), choice = size - 1;
            int count = atoi(field(line, "count"));
            for (int n = 0; n < size; n++)
                if (count + value_of(cards[n]) == 15 || count + value_of(cards[n]) == 31)
                    choice = n;
            printf("{\"id\": %ld, \"cards\": [\"%.2s\"]}\n", id, cards[choice]);
        }
        fflush(stdout); /* or the answer would wait in a buffer */
    }
    return 0;
}
