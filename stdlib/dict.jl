# A hash table with Int64 or String keys.
#
# Open addressing with linear probing, in a table that is at most half full.

"""A hash table, made by `empty`. Its fields are the package's own."""
mutable struct Dict
    # For each slot, the hash of its key, which is positive, or 0 if it is free.
    _hashes::Array
    _keys::Array
    _values::Array
    _count::Int64
end

"""A new table with no key."""
function empty()::Dict
    return Dict(newarray(8, 0), newarray(8, nothing), newarray(8, nothing), 0)
end

"""The number of keys in `d`."""
function len(d::Dict)::Int64
    return d._count
end

"""Whether `key` is in `d`."""
function has_key(d::Dict, key)::Bool
    return d._hashes[_slot(d, key, _hash(key))] != 0
end

"""The value of `key` in `d`. Fails if there is none."""
function get(d::Dict, key)
    slot = _slot(d, key, _hash(key))
    d._hashes[slot] != 0 || error("dict::get: there is no key ", key)
    return d._values[slot]
end

"""The value of `key` in `d`, or `default` if there is none."""
function get(d::Dict, key, default)
    slot = _slot(d, key, _hash(key))
    return if d._hashes[slot] != 0 d._values[slot] else default end
end

"""Gives `key` the value `value` in `d`. A String key is copied, so changing it later does no harm."""
function set(d::Dict, key, value)
    hash = _hash(key)
    slot = _slot(d, key, hash)
    if d._hashes[slot] != 0
        d._values[slot] = value
    else
        _fill(d, slot, hash, _copy(key), value)
        d._count += 1
        2 * d._count > array_length(d._hashes) && _grow(d)
    end
    return nothing
end

"""Takes `key` out of `d`, and returns whether it was there."""
function remove(d::Dict, key)::Bool
    gap = _slot(d, key, _hash(key))
    d._hashes[gap] != 0 || return false
    # Later keys of the same run move back, so that no search stops early at the gap.
    mask = array_length(d._hashes) - 1
    slot = (gap + 1) & mask
    while d._hashes[slot] != 0
        if ((slot - d._hashes[slot]) & mask) >= ((slot - gap) & mask)
            _fill(d, gap, d._hashes[slot], d._keys[slot], d._values[slot])
            gap = slot
        end
        slot = (slot + 1) & mask
    end
    _fill(d, gap, 0, nothing, nothing)
    d._count -= 1
    return true
end

"""A new array of the keys of `d`, in no particular order."""
function keys(d::Dict)::Array
    found = _used(d, d._keys)
    for i = 0:(d._count - 1)
        found[i] = _copy(found[i])
    end
    return found
end

"""A new array of the values of `d`, in the same order as `keys(d)`."""
function values(d::Dict)::Array
    return _used(d, d._values)
end

function _used(d::Dict, column::Array)::Array
    found = newarray(d._count, nothing)
    count = 0
    for slot = 0:(array_length(column) - 1)
        if d._hashes[slot] != 0
            found[count] = column[slot]
            count += 1
        end
    end
    return found
end

# The slot that holds the key, or else the free one where it belongs.
function _slot(d::Dict, key, hash::Int64)::Int64
    mask = array_length(d._hashes) - 1
    slot = hash & mask
    while d._hashes[slot] != 0 && !(d._hashes[slot] == hash && d._keys[slot] == key)
        slot = (slot + 1) & mask
    end
    return slot
end

function _fill(d::Dict, slot::Int64, hash::Int64, key, value)
    d._hashes[slot] = hash
    d._keys[slot] = key
    d._values[slot] = value
    return nothing
end

function _grow(d::Dict)
    old = Dict(d._hashes, d._keys, d._values, d._count)
    size = 2 * array_length(d._hashes)
    d._hashes = newarray(size, 0)
    d._keys = newarray(size, nothing)
    d._values = newarray(size, nothing)
    for slot = 0:(array_length(old._hashes) - 1)
        hash = old._hashes[slot]
        if hash != 0
            _fill(d, _slot(d, old._keys[slot], hash), hash, old._keys[slot], old._values[slot])
        end
    end
end

function _hash(key::Int64)::Int64
    mixed = (key / (key >> 32 & 4294967295)) * -7046029254386353131
    mixed = (mixed / (mixed >> 32 & 4294967295)) * -7046029254386353131
    return (mixed >> 20 & ((1 << 43) - 1)) | (1 << 43)
end

function _hash(key::String)::Int64
    hash = array_length(key)
    for i = 0:(array_length(key) - 1)
        hash = (hash / int(key[i])) * 1099511628211
    end
    return _hash(hash)
end

function _hash(key)::Int64
    error("dict: a key must be an Int64 or a String, but got ", key)
end

function _copy(key::String)
    return string(key)
end

function _copy(key)
    return key
end
