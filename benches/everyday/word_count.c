#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 4093 };

static const char *syllables[] = {"ba", "con", "de", "el", "fi",  "gra", "ho",  "in",
                                  "lu", "mon", "no", "or", "pre", "ri",  "sta", "tu"};

typedef struct Bucket { char *word; long count; struct Bucket *rest; } Bucket;

/* A line has at most 90 characters. */
static void make_line(long number, char *line) {
    long seed = number * 7919 + 1;
    for (long w = 1; w <= 10; w++) {
        seed = seed * 48271 % 2147483647;
        line = stpcpy(stpcpy(line, syllables[seed % 16]), syllables[seed / 16 % 16]);
        if (seed % 3 == 0) line += sprintf(line, "%ld", seed % 50);
        line = stpcpy(line, " ");
    }
}

static long hash_of(const char *word) {
    long h = 0;
    for (; *word; word++) h = (h * 31 + *word) % 1000003;
    return h;
}

static void add(Bucket **table, const char *word) {
    long slot = hash_of(word) % SLOTS;
    for (Bucket *bucket = table[slot]; bucket; bucket = bucket->rest)
        if (strcmp(bucket->word, word) == 0) {
            bucket->count++;
            return;
        }
    Bucket *bucket = malloc(sizeof *bucket);
    *bucket = (Bucket){strdup(word), 1, table[slot]};
    table[slot] = bucket;
}

int main(void) {
    long n, distinct = 0;
    if (scanf("%ld", &n) != 1) return 1;
    static Bucket *table[SLOTS];
    for (long number = 1; number <= n; number++) {
        char line[128], *start = line;
        make_line(number, line);
        for (char *c = line; *c; c++)
            if (*c == ' ') {
                *c = '\0';
                add(table, start);
                start = c + 1;
            }
    }
    Bucket best = {"", 0, NULL};
    for (long slot = 0; slot < SLOTS; slot++)
        for (Bucket *bucket = table[slot]; bucket; bucket = bucket->rest) {
            distinct++;
            if (bucket->count > best.count) best = *bucket;
        }
    printf("%ld words; the commonest is %s, %ld times\n", distinct, best.word, best.count);
    return 0;
}
