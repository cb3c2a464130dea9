#include <stdio.h>
#include <stdlib.h>

static long best_value(const long *weights, const long *values, long count, long capacity) {
    long *best = calloc(capacity + 1, sizeof *best);
    for (long item = 0; item < count; item++)
        for (long room = capacity; room >= weights[item]; room--) {
            long with_item = best[room - weights[item]] + values[item];
            if (with_item > best[room]) best[room] = with_item;
        }
    long result = best[capacity];
    free(best);
    return result;
}

static long ways_to_pay(const long *coins, long count, long amount) {
    long *ways = calloc(amount + 1, sizeof *ways);
    ways[0] = 1;
    for (long coin = 0; coin < count; coin++)
        for (long total = coins[coin]; total <= amount; total++)
            ways[total] = (ways[total] + ways[total - coins[coin]]) % 1000000007;
    long result = ways[amount];
    free(ways);
    return result;
}

int main(void) {
    long n, seed = 99;
    if (scanf("%ld", &n) != 1) return 1;
    long *weights = malloc(n * sizeof *weights), *values = malloc(n * sizeof *values);
    for (long item = 0; item < n; item++) {
        seed = seed * 48271 % 2147483647;
        weights[item] = 20 + seed % 500;
        values[item] = weights[item] + seed / 500 % 100;
    }
    printf("best value %ld\n", best_value(weights, values, n, 50000));
    printf("ways to pay %ld\n", ways_to_pay(weights, n, 25000));
    return 0;
}
