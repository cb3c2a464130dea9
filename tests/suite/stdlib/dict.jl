function size_of(d::dict::Dict)
    return dict::len(d)
end

d = dict::empty()
key = "one"
dict::set(d, key, 1)
key[0] = 'x'
dict::set(d, 1, "one")
dict::set(d, 1, "uno")
assert size_of(d) == 2 && dict::get(d, "one") == 1 && dict::get(d, 1) == "uno"
assert !dict::has_key(d, "xne") && dict::get(d, 2, nothing) == nothing
for i = 0:1
    assert dict::get(d, dict::keys(d)[i]) == dict::values(d)[i]
end

# Random changes, beside an array that does the same job.
function compare_with_array()
    table = dict::empty()
    model = newarray(300, 0)
    seed = 1
    for step = 1:5000
        seed = seed * 48271 % 2147483647
        slot = seed % 300
        name = if slot % 2 == 0 slot << 40 else string(slot) end
        assert dict::get(table, name, 0) == model[slot]
        if div(seed, 300) % 3 == 0
            assert dict::remove(table, name) == (model[slot] != 0)
            model[slot] = 0
        else
            dict::set(table, name, step)
            model[slot] = step
        end
    end
end
compare_with_array()
#! dict::get(dict::empty(), "lost") => there is no key lost
#! dict::set(dict::empty(), 1.5, 0) => an Int64 or a String
