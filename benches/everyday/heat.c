#include <stdio.h>

enum { SIZE = 200 };
static const double RATE = 0.2;
static double temperature[SIZE][SIZE], change[SIZE][SIZE];

static void reset(void) {
    for (long y = 0; y < SIZE; y++)
        for (long x = 0; x < SIZE; x++) temperature[y][x] = y == 0 ? 100.0 : 20.0;
}

static void diffuse(void) {
    for (long y = 1; y < SIZE - 1; y++)
        for (long x = 1; x < SIZE - 1; x++) {
            double around = temperature[y - 1][x] + temperature[y + 1][x] + temperature[y][x - 1] + temperature[y][x + 1];
            change[y][x] = RATE * (around - 4.0 * temperature[y][x]);
        }
    for (long y = 1; y < SIZE - 1; y++)
        for (long x = 1; x < SIZE - 1; x++) temperature[y][x] += change[y][x];
}

static double average(void) {
    double total = 0.0;
    for (long y = 0; y < SIZE; y++)
        for (long x = 0; x < SIZE; x++) total += temperature[y][x];
    return total / (SIZE * SIZE);
}

int main(void) {
    long n;
    if (scanf("%ld", &n) != 1) return 1;
    reset();
    for (long time = 1; time <= n; time++) {
        diffuse();
        if (time % 500 == 0) printf("%ld: %ld millionths of a degree\n", time, (long)(average() * 1000000.0));
    }
    return 0;
}
