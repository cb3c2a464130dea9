#include <stdbool.h>
#include <stdio.h>

static bool columns[32], rising[64], falling[64];

static bool is_free(long row, long column, long size) {
    return !columns[column] && !rising[row + column] && !falling[row - column + size];
}

static void mark(long row, long column, long size, bool taken) {
    columns[column] = rising[row + column] = falling[row - column + size] = taken;
}

static long solutions(long row, long size) {
    if (row == size) return 1;
    long count = 0;
    for (long column = 0; column < size; column++)
        if (is_free(row, column, size)) {
            mark(row, column, size, true);
            count += solutions(row + 1, size);
            mark(row, column, size, false);
        }
    return count;
}

int main(void) {
    long n;
    if (scanf("%ld", &n) != 1) return 1;
    for (long size = 1; size <= n; size++) printf("%ld queens: %ld\n", size, solutions(0, size));
    return 0;
}
