numbers = [3, 1, 2, 1]
assert sort::sort(numbers) == [1, 1, 2, 3] && numbers == [3, 1, 2, 1] && !sort::is_sorted(numbers)
sort::sort_in_place(numbers)
assert sort::is_sorted(numbers) && sort::sort([]) == [] && sort::sort("hello") == "ehllo"
assert sort::sort(["pear", "fig", "pea", ""]) == ["", "fig", "pea", "pear"]
println(sort::sort([2.0, div(0.0, 0.0), 0.0, -0.0, -1.0]))
#> [-1.0, 0.0, -0.0, 2.0, NaN]
assert sort::order([30, 10, 20]) == [1, 2, 0]
assert sort::sort_by("abcdef", [2, 1, 2, 1, 0, 1]) == "ebdfac"
assert sort::binary_search(numbers, 1) == 0 && sort::binary_search(numbers, 3) == 3
assert sort::binary_search(numbers, 0) == nothing && sort::binary_search(numbers, 4) == nothing
assert sort::lower_bound(numbers, 1.5) == 2 && sort::precedes([1, 2], [1, 2, 0])

scrambled = newarray(1009, 0)
for i = 0:1008
    scrambled[i] = i * 123 % 1009
end
sort::sort_in_place(scrambled)
for i = 0:1008
    assert scrambled[i] == i
end
#! sort::sort_by([1, 2], [1]) => one key for each value

# Long arrays of Int64 are sorted by digits, whatever their range; `sort_by` always merges.
for bits = 0:63
    numbers = newarray(300, 0)
    for i = 0:299
        numbers[i] = (i * i * 6364136223846793005) >> bits
    end
    if bits == 0
        numbers[7] = -9223372036854775808
        numbers[3] = 9223372036854775807
    end
    assert sort::sort(numbers) == sort::sort_by(numbers, numbers)
end
assert sort::sort(newarray(300, 5)) == newarray(300, 5)
