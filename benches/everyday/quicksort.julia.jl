function random_numbers(count, seed)
    numbers = zeros(Int, count)
    for i = 1:count
        seed = (seed * 1103515245 + 12345) % 2147483648
        numbers[i] = div(seed, 256) % 1000000
    end
    return numbers
end

function swap(a, i, j)
    a[i], a[j] = a[j], a[i]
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
    low = 1
    high = length(a)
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
        quicksort(numbers, 1, length(numbers))
        queries = random_numbers(50000, trial + 1000)
        found = 0
        for query in queries
            if holds(numbers, query)
                found += 1
            end
        end
        println("median ", numbers[100001], " found ", found)
    end
end

main(parse(Int, readline()))
