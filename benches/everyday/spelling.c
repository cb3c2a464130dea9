#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 7;

static long next_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static char *random_word(void) {
    const char *letters = "etaoinshrdlu";
    long length = 4 + next_below(10);
    char *word = calloc(length + 1, 1);
    for (long i = 0; i < length; i++) word[i] = letters[next_below(strlen(letters))];
    return word;
}

static long min(long a, long b) { return a < b ? a : b; }

static long distance(const char *a, const char *b) {
    long height = strlen(a), width = strlen(b);
    long *previous = malloc((width + 1) * sizeof(long)), *current = malloc((width + 1) * sizeof(long));
    for (long j = 0; j <= width; j++) previous[j] = j;
    for (long i = 1; i <= height; i++) {
        current[0] = i;
        for (long j = 1; j <= width; j++) {
            long cost = a[i - 1] == b[j - 1] ? 0 : 1;
            current[j] = min(min(previous[j] + 1, current[j - 1] + 1), previous[j - 1] + cost);
        }
        long *finished = current;
        current = previous;
        previous = finished;
    }
    long result = previous[width];
    free(previous);
    free(current);
    return result;
}

int main(void) {
    long n, total = 0;
    if (scanf("%ld", &n) != 1) return 1;
    char *dictionary[2000];
    for (long i = 0; i < 2000; i++) dictionary[i] = random_word();
    for (long query = 1; query <= n; query++) {
        char *word = random_word(), *best = "";
        long best_distance = 1000;
        for (long i = 0; i < 2000; i++) {
            long d = distance(word, dictionary[i]);
            if (d < best_distance) {
                best = dictionary[i];
                best_distance = d;
            }
        }
        total += best_distance;
        if (query % 100 == 0) printf("%s -> %s (%ld)\n", word, best, best_distance);
        free(word);
    }
    printf("total %ld\n", total);
    return 0;
}
