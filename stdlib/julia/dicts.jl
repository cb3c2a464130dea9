# Dict: an open hash table with linear probing. It grows exactly when Julia's does, so that it has the same order.

"A dictionary that compares its keys with `isequal`."
mutable struct Dict{K,V} <: AbstractDict{K,V}
    # For each slot: 0 if it is empty, `DELETED`, or the high bit and seven bits of its key's hash.
    marks::Buffer{UInt8}
    keys::Buffer{K}
    vals::Buffer{V}
    count::Int
    deleted::Int
    # No slot before this one is in use; or `UNKNOWN_ORDER`.
    lowest::Int
    longest_probe::Int
    # The slot that the last search found, in which a store often follows.
    recent::Int
    Dict{K,V}() where {K,V} = new{K,V}(buffer_new(UInt8, 0), buffer_new(K, 0), buffer_new(V, 0), 0, 0, 0, 0, -1)
end

const DELETED = 0x7f
const UNKNOWN_ORDER = -1

mark_of(code::UInt) = or_int(cast_int(UInt8, shr_int(code, 57)), 0x80)
is_used(mark::UInt8) = le_int(0x80, mark)
capacity(d::Dict) = buffer_length(d.marks)
length(d::Dict) = d.count

# The slot that holds `key`, whose hash is `code`; or the complement of the empty slot where the search ends.
# A third of the slots is always empty.
@inline function find_slot(d::Dict, key, code::UInt)
    marks = d.marks
    mask = buffer_length(marks) - 1
    mask < 0 && return -1
    slot = cast_int(Int, code) & mask
    while true
        mark = buffer_get(marks, slot)
        mark == mark_of(code) && same_key(key, buffer_get(d.keys, slot)) && return slot
        mark == 0x00 && return ~slot
        slot = (slot + 1) & mask
    end
end

# A key that was just found needs no hash, which spares the second search of `haskey(d, k) && d[k]` or `d[k] += 1`.
@inline function is_recent(d::Dict, key)
    (type_is_bits(typeof(key)) || key isa Union{DenseString,Symbol}) && d.recent >= 0 || return false
    found = buffer_get(d.keys, d.recent)
    key isa DenseString ? found isa DenseString && found == key : found === key
end

@inline find_slot(d::Dict, key) = d.recent = find_slot(d, key, code_of(d, key))

# Keys are often the very objects that are stored, whose contents then need not be read.
same_key(a, b) = (!(a isa Union{Number,Tuple}) && a === b) || isequal(a, b)
same_key(a::String, b::String) = a.bytes === b.bytes || a == b

# How far past its home the first free slot for a hash lies.
function probe_length(marks::Buffer{UInt8}, code::UInt)
    mask = buffer_length(marks) - 1
    distance = 0
    while is_used(buffer_get(marks, (cast_int(Int, code) + distance) & mask))
        distance += 1
    end
    distance
end

@inline function fill_slot!(d::Dict, key, value, code::UInt, distance::Int)
    slot = (cast_int(Int, code) + distance) & (capacity(d) - 1)
    d.deleted -= cast_int(Int, buffer_get(d.marks, slot) == DELETED)
    buffer_set!(d.marks, slot, mark_of(code))
    buffer_set!(d.keys, slot, key)
    buffer_set!(d.vals, slot, value)
    d.count += 1
    d.lowest = min(d.lowest, slot)
    d.longest_probe = max(d.longest_probe, distance)
end

# Adds a key that the table lacks, for which the search ended at `empty_slot`.
@inline function add_entry!(d::Dict, key, value, code::UInt, empty_slot::Int)
    distance = (empty_slot - cast_int(Int, code)) & (capacity(d) - 1)
    if (d.deleted > 0) | (capacity(d) == 0) | (distance >= 16)
        distance = make_room!(d, code)
    end
    fill_slot!(d, key, value, code, distance)
    3 * (d.count + d.deleted) > 2 * capacity(d) && rehash!(d, d.count * growth_factor(d))
    nothing
end

# The distance to the first free slot for a hash, in a table that has grown if that was too far.
@noinline function make_room!(d::Dict, code::UInt)
    capacity(d) == 0 && rehash!(d, 16)
    while true
        distance = probe_length(d.marks, code)
        (distance <= d.longest_probe || distance < max(16, capacity(d) >> 6)) && return distance
        rehash!(d, capacity(d) * growth_factor(d))
    end
end

growth_factor(d::Dict) = d.count > 64000 ? 2 : 4
table_size(least::Int) = least <= 16 ? 16 : shl_int(1, 64 - clz_int(cast_int(UInt64, least - 1)))

@noinline function rehash!(d::Dict{K,V}, least::Int = capacity(d)) where {K,V}
    marks = d.marks
    keys = d.keys
    vals = d.vals
    slots = table_size(least)
    d.marks = buffer_new(UInt8, slots)
    d.keys = buffer_new(K, slots)
    d.vals = buffer_new(V, slots)
    d.count = 0
    d.deleted = 0
    d.lowest = min(d.lowest, 0)
    d.longest_probe = 0
    d.recent = -1
    for slot in 0:buffer_length(marks)-1
        is_used(buffer_get(marks, slot)) || continue
        key = buffer_get(keys, slot)
        code = code_of(d, key)
        fill_slot!(d, key, buffer_get(vals, slot), code, probe_length(d.marks, code))
    end
    d
end

function sizehint!(d::Dict, n; shrink::Bool = true)
    shrink || return reserve_slots!(d, Int(n))
    slots = slots_for(d, Int(n))
    slots == capacity(d) ? d : rehash!(d, slots)
end

reserve_slots!(d::Dict, n::Int) = slots_for(d, n) <= capacity(d) ? d : rehash!(d, slots_for(d, n))

function slots_for(d::Dict{K}, n::Int) where {K}
    distinct = K === Bool ? 2 : K === Int8 || K === UInt8 ? 256 : K === Int16 || K === UInt16 ? 65536 : 1 << 60
    table_size((3 * min(max(n, d.count), distinct) + 1) >> 1)
end

function as_key(::Type{K}, key) where {K}
    key isa K && return key
    converted = convert(K, key)
    isequal(converted, key) || throw(TypeError(Symbol("dict key"), K, key))
    converted
end

@inline function setindex!(d::Dict{K,V}, value, key) where {K,V}
    element = convert(V, value)
    if V !== Nothing && is_recent(d, key) && (key isa K || K === String)
        buffer_set!(d.vals, d.recent, element)
        return d
    end
    stored = as_key(K, key)
    store!(d, stored, element, code_of(d, stored))
end

@noinline function store!(d::Dict, key, value, code::UInt)
    slot = find_slot(d, key, code)
    if slot < 0
        add_entry!(d, key, value, code, ~slot)
    else
        buffer_set!(d.keys, slot, key)
        buffer_set!(d.vals, slot, value)
    end
    d
end

haskey(d::Dict, key) = find_slot(d, key) >= 0

function getindex(d::Dict, key)
    slot = is_recent(d, key) ? d.recent : find_slot(d, key)
    slot < 0 ? throw_key_error(key) : buffer_get(d.vals, slot)
end

function get(d::Dict, key, default)
    slot = find_slot(d, key)
    slot < 0 ? default : buffer_get(d.vals, slot)
end

"The stored key that equals `key`, or `default`."
function getkey(d::Dict, key, default)
    slot = find_slot(d, key)
    slot < 0 ? default : buffer_get(d.keys, slot)
end

function get!(make::Callable, d::Dict{K,V}, key) where {K,V}
    stored = as_key(K, key)
    code = code_of(d, stored)
    slot = find_slot(d, stored, code)
    slot >= 0 && return buffer_get(d.vals, slot)
    value = convert(V, make())
    # Making the value may have changed the table, so `store!` looks again.
    store!(d, stored, value, code)
    value
end

function clear_slot!(d::Dict, slot::Int)
    marks = d.marks
    mask = buffer_length(marks) - 1
    buffer_unset!(d.keys, slot)
    buffer_unset!(d.vals, slot)
    buffer_set!(marks, slot, DELETED)
    d.count -= 1
    d.deleted += 1
    d.recent = -1
    # No search passes over deleted slots that lie just before an empty one.
    while buffer_get(marks, slot) == DELETED && buffer_get(marks, (slot + 1) & mask) == 0x00
        buffer_set!(marks, slot, 0x00)
        d.deleted -= 1
        slot = (slot - 1) & mask
    end
    d
end

"Removes a key, if it is there."
function delete!(d::Dict, key)
    slot = find_slot(d, key)
    slot < 0 ? d : clear_slot!(d, slot)
end

function pop!(d::Dict, key, default = Absent())
    slot = find_slot(d, key)
    slot < 0 && return default isa Absent ? throw_key_error(key) : default
    value = buffer_get(d.vals, slot)
    clear_slot!(d, slot)
    value
end

function pop!(d::Dict)
    d.count == 0 && throw_argument_error("dict must be non-empty")
    d.lowest = next_used(d, d.lowest)
    pair = pair_at(d, d.lowest)
    clear_slot!(d, d.lowest)
    # With the types of its parts, not the table's.
    pair.first => pair.second
end

function empty!(d::Dict)
    for slot in 0:capacity(d)-1
        buffer_set!(d.marks, slot, 0x00)
        buffer_unset!(d.keys, slot)
        buffer_unset!(d.vals, slot)
    end
    d.count = 0
    d.deleted = 0
    d.lowest == UNKNOWN_ORDER || (d.lowest = capacity(d))
    d.longest_probe = 0
    d.recent = -1
    d
end

# The first slot in use from `slot` on, or -1. Marks are read eight at a time.
@inline function next_used(d::Dict, slot::Int)
    keep_julia_codes(d)
    refuse_guessed_order(slot)
    marks = d.marks
    while slot < buffer_length(marks)
        used = and_int(buffer_word(marks, slot), 0x8080808080808080)
        if used != 0x0000000000000000
            slot += shr_int(ctz_int(used), 3)
            return slot < buffer_length(marks) ? slot : -1
        end
        slot += 8
    end
    -1
end

function pair_at(d::Dict{K,V}, slot::Int) where {K,V}
    keep_julia_codes(d)
    new(Pair{K,V}, buffer_get(d.keys, slot), buffer_get(d.vals, slot))
end

# A state counts slots from 1, as Julia's does: a program's own `iterate` may start it there.
@inline function iterate(d::Dict, from::Int = d.lowest + 1)
    slot = next_used(d, from - 1)
    slot < 0 ? nothing : (pair_at(d, slot), slot + 2)
end

@inline function iterate(view::Union{KeySet{<:Any,<:Dict},ValueIterator{<:Dict}}, from::Int = view.dict.lowest + 1)
    slot = next_used(view.dict, from - 1)
    slot < 0 ? nothing : (buffer_get(view isa KeySet ? view.dict.keys : view.dict.vals, slot), slot + 2)
end

function filter!(keep, d::Dict)
    for slot in 0:capacity(d)-1
        is_used(buffer_get(d.marks, slot)) && !keep(pair_at(d, slot)) && clear_slot!(d, slot)
    end
    d
end

function copied_buffer(from::Buffer{T}) where {T}
    to = buffer_blank(T, buffer_length(from))
    buffer_copy!(to, 0, from, 0, buffer_length(from))
    to
end

# A table with the keys of `d` in the same slots.
function with_values(d::Dict{K}, vals::Buffer{V}) where {K,V}
    keys = copied_buffer(d.keys)
    table = new(Dict{K,V}, copied_buffer(d.marks), keys, vals, d.count, d.deleted, d.lowest, d.longest_probe, -1)
    if !(d isa Dict{K,V})
        keep_julia_codes(d)
        keep_julia_codes(table)
    end
    table
end

copy(d::Dict) = with_values(d, copied_buffer(d.vals))

Dict{K,V}(pairs::Pair...) where {K,V} = Dict{K,V}(pairs)
Dict{K,V}(pair::Pair) where {K,V} = push!(Dict{K,V}(), pair)

function Dict{K,V}(items) where {K,V}
    items isa Dict{K,V} && return copy(items)
    d = Dict{K,V}()
    haslength(items) && reserve_slots!(d, Int(length(items)))
    store_all!(d, items)
end

function store_all!(d, items)
    for (key, value) in items
        d[key] = value
    end
    d
end

Dict() = Dict{Any,Any}()
Dict(pairs::Pair...) = dict_of(Dict, pairs)
Dict(items) = dict_of(Dict, items)
Dict(pair::Pair) = dict_of(Dict, (pair,))

# A dictionary of kind `D` whose types suit the items: as they are declared or inferred, or else as they turn out.
function dict_of(::Type{D}, items) where {D}
    T = IteratorEltype(items) isa HasEltype ? eltype(items) : inferred_eltype(items)
    is_declared = IteratorEltype(items) isa HasEltype && T isa DataType
    if (is_declared || type_is_concrete(T)) && T <: Union{Pair,Tuple{Any,Any}} && !(T <: VarTuple)
        Exact = D{fieldtype(T, 1),fieldtype(T, 2)}
        is_declared && return Exact(items)
        estimate = estimated_eltype(items)
        (estimate === nothing || is_presized(items, T)) && return noting_guessed_table(Exact(items), items, estimate)
        d = store_all!(Exact(), items)
        return isempty(d) ? D{Any,Any}() : d
    end
    applicable(iterate, items) || throw_not_pairs()
    listed = items isa Union{Tuple,Vector} ? items : collect(items)
    E = eltype(listed)
    isempty(listed) && return type_is_concrete(E) && E <: Pair ? D{fieldtype(E, 1),fieldtype(E, 2)}() : D{Any,Any}()
    all(item -> applicable(iterate, item) && length(item) >= 2, listed) || throw_not_pairs()
    first(listed) isa Tuple && length(first(listed)) != 2 && throw_not_pairs()
    widenings = Int[]
    K = widest_type(first, listed, widenings)
    V = widest_type(item -> item[2], listed, widenings)
    items isa Generator && is_presized(items, E <: Tuple ? Tuple{K,V} : Pair{K,V}) && return D{K,V}(listed)
    d = D{K,V}()
    for (i, item) in enumerate(listed)
        i in widenings && (d = merge!(D{K,V}(), d))
        d[item[1]] = item[2]
    end
    d
end

throw_not_pairs() = throw_argument_error("AbstractDict(kv): kv needs to be an iterator of 2-tuples or pairs")

# The type that holds `f` of every item. Julia moves to a new table wherever that widens, which changes the order.
function widest_type(f, items, widenings::Vector{Int})
    position = Ref(0)
    fold(Union{}, items) do T, item
        position[] += 1
        position[] == 1 || f(item) isa T || push!(widenings, position[])
        widened(T, f(item))
    end
end
