#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long *random_numbers(long count, long seed) {
    long *numbers = malloc(count * sizeof *numbers);
    for (long i = 0; i < count; i++) {
        seed = (seed * 1103515245 + 12345) % 2147483648;
        numbers[i] = seed / 256 % 1000000;
    }
    return numbers;
}

static void swap(long *a, long i, long j) {
    long saved = a[i];
    a[i] = a[j];
    a[j] = saved;
}

static long partition(long *a, long low, long high) {
    swap(a, (low + high) / 2, high);
    long pivot = a[high], boundary = low;
    for (long i = low; i < high; i++)
        if (a[i] < pivot) swap(a, i, boundary++);
    swap(a, boundary, high);
    return boundary;
}

static void quicksort(long *a, long low, long high) {
    if (low < high) {
        long middle = partition(a, low, high);
        quicksort(a, low, middle - 1);
        quicksort(a, middle + 1, high);
    }
}

static bool holds(const long *a, long length, long wanted) {
    long low = 0, high = length - 1;
    while (low <= high) {
        long middle = (low + high) / 2;
        if (a[middle] == wanted) return true;
        if (a[middle] < wanted) low = middle + 1;
        else high = middle - 1;
    }
    return false;
}

int main(void) {
    long n;
    if (scanf("%ld", &n) != 1) return 1;
    for (long trial = 1; trial <= n; trial++) {
        long *numbers = random_numbers(200000, trial);
        quicksort(numbers, 0, 200000 - 1);
        long *queries = random_numbers(50000, trial + 1000), found = 0;
        for (long i = 0; i < 50000; i++)
            if (holds(numbers, 200000, queries[i])) found++;
        printf("median %ld found %ld\n", numbers[100000], found);
        free(numbers);
        free(queries);
    }
    return 0;
}
