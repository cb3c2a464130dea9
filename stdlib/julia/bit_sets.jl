# BitSet: a set of integers, as one bit for each between the least and the greatest.

"A sorted set of Ints that suits dense ones."
mutable struct BitSet <: AbstractSet{Int}
    words::Vector{UInt64}
    # `words[1]` holds the 64 integers from `64 * offset`.
    offset::Int
    BitSet() = new(UInt64[], 0)
end

BitSet(items) = union!(BitSet(), items)

word_index(s::BitSet, n::Int) = (n >> 6) - s.offset + 1
bit_in_word(n::Int) = shl_int(0x0000000000000001, n & 63)

function in(x, s::BitSet)
    x isa Real && isinteger(x) && typemin(Int) <= x <= typemax(Int) || return false
    i = word_index(s, Int(x))
    unsigned(i - 1) < unsigned(length(s.words)) && isodd(shr_int(unchecked(s.words)[i], Int(x) & 63))
end

function push!(s::BitSet, x::Integer)
    n = convert(Int, x)
    1 <= word_index(s, n) <= length(s.words) || cover!(s, n)
    s.words[word_index(s, n)] |= bit_in_word(n)
    s
end

# Adds words until one is for `n`.
@noinline function cover!(s::BitSet, n::Int)
    isempty(s.words) && (s.offset = n >> 6)
    while word_index(s, n) < 1
        pushfirst!(s.words, 0x0000000000000000)
        s.offset -= 1
    end
    while word_index(s, n) > length(s.words)
        push!(s.words, 0x0000000000000000)
    end
end

# Replaces each word of `s` by `op` of it and the word of `other` for the same integers.
function combine_words!(op, s::BitSet, other::BitSet)
    if !isempty(other.words) && (op === (|) || op === xor)
        cover!(s, 64 * other.offset)
        cover!(s, 64 * (other.offset + length(other.words) - 1))
    end
    lead = other.offset - s.offset
    shared = max(1, 1 + lead):min(length(s.words), length(other.words) + lead)
    words, others = unchecked(s.words), shifted(unchecked(other.words), -lead)
    for i in shared
        words[i] = op(words[i], others[i])
    end
    # Only an intersection changes the words that `other` lacks.
    if op === (&)
        for i in eachindex(s.words)
            i in shared || (words[i] = 0x0000000000000000)
        end
    end
    s
end

union!(s::BitSet, other::BitSet) = combine_words!(|, s, other)
intersect!(s::BitSet, other::BitSet) = combine_words!(&, s, other)
setdiff!(s::BitSet, other::BitSet) = combine_words!((kept, removed) -> kept & ~removed, s, other)
symdiff!(s::BitSet, other::BitSet) = combine_words!(xor, s, other)
union(s::BitSet, others...) = union!(copy(s), others...)
intersect(s::BitSet, other::BitSet) = intersect!(copy(s), other)
symdiff(s::BitSet, other::BitSet) = symdiff!(copy(s), other)

function delete!(s::BitSet, x)
    x in s && (s.words[word_index(s, Int(x))] &= ~bit_in_word(Int(x)))
    s
end

# The state is a word's index, and its bits that are still to come.
@inline function iterate(s::BitSet, state = (0, 0x0000000000000000))
    i, word = state
    while iszero(word)
        i >= length(s.words) && return nothing
        i += 1
        word = s.words[i]
    end
    (64 * (s.offset + i - 1) + ctz_int(word), (i, word & (word - one(word))))
end

function fold(step, total, s::BitSet)
    i = 0
    while i < length(s.words)
        word = s.words[i+=1]
        start = 64 * (s.offset + i - 1)
        while !iszero(word)
            total = step(total, start + ctz_int(word))
            word &= word - one(word)
        end
    end
    total
end

function last(s::BitSet)
    i = findlast(!iszero, s.words)
    i === nothing && throw_argument_error("collection must be non-empty")
    64 * (s.offset + i) - 1 - leading_zeros(s.words[i])
end

length(s::BitSet) = sum(count_ones, s.words; init = 0)
isempty(s::BitSet) = all(iszero, s.words)
empty!(s::BitSet) = (empty!(s.words); s)
empty(::BitSet, ::Type{Int}) = BitSet()
copy(s::BitSet) = new(BitSet, copy(s.words), s.offset)
minimum(s::BitSet) = first(s)
maximum(s::BitSet) = last(s)
pop!(s::BitSet) = pop!(s, last(s))
popfirst!(s::BitSet) = pop!(s, first(s))
in!(x, s::BitSet) = x in s || (push!(s, x); false)
