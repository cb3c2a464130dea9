# no annotations: quicksort and binary search on random integers

function random_numbers(count, seed)
    numbers = newarray(count, 0)
    for i = 0:(count - 1)
        seed = (seed * 1103515245 + 12345) % 2147483648
        numbers[i] = div(seed, 256) % 1000000
    end
    return numbers
end

function swap(a, i, j)
    saved = a[i]
    a[i] = a[j]
    a[j] = saved
end

function partition(a, low, high)
    swap(a, div(low + high, 2), high)
    pivot = a[high]
    boundary = low
    for i = low:(high - 1)
        if a[i] < pivot
            swap(a, i, boundary)
            boundary += 1
        end
    end
    swap(a, boundary, high)
    return boundary
end

function quicksort(a, low, high)
    if low < high
        middle = partition(a, low, high)
        quicksort(a, low, middle - 1)
        quicksort(a, middle + 1, high)
    end
end

function holds(a, wanted)
    low = 0
    high = array_length(a) - 1
    while low <= high
        middle = div(low + high, 2)
        if a[middle] == wanted
            return true
        elseif a[middle] < wanted
            low = middle + 1
        else
            high = middle - 1
        end
    end
    return false
end

function main(n)
    for trial = 1:n
        numbers = random_numbers(200000, trial)
        quicksort(numbers, 0, array_length(numbers) - 1)
        queries = random_numbers(50000, trial + 1000)
        found = 0
        for i = 0:(array_length(queries) - 1)
            if holds(numbers, queries[i])
                found += 1
            end
        end
        println("median ", numbers[100000], " found ", found)
    end
end

main(input_int())
