# Cutting strings: `split`, `strip`, `chop` and `replace`. The parts share the bytes of the whole.

"The parts of a string between the matches of a pattern, one at a time."
struct SplitIterator{S<:AbstractString,F}
    str::S
    splitter::F
    limit::Int
    keepempty::Bool
end

eltype(::Type{<:SplitIterator{S}}) where {S} = part_type(S)
IteratorSize(::Type{<:SplitIterator}) = SizeUnknown()

eachsplit(s::AbstractString, delimiter; limit::Integer = 0, keepempty::Bool = true) =
    SplitIterator(s, delimiter isa Char ? isequal(delimiter) : delimiter, Int(limit), keepempty)
eachsplit(s::AbstractString; limit::Integer = 0, keepempty::Bool = false) =
    SplitIterator(s, isspace, Int(limit), keepempty)

# The state is where the next part starts, where the search goes on, and how many parts came before.
@inline function iterate(parts::SplitIterator, state::NTuple{3,Int} = (0, 0, 0))
    s = parts.str
    splitter = parts.splitter isa Fix2{typeof(isequal),Char} ? parts.splitter.x : parts.splitter
    start, from, count = state
    start > ncodeunits(s) && return nothing
    while count != parts.limit - 1
        before, after = find_span(splitter, s, from)
        before < ncodeunits(s) || break
        from = before == after ? char_end(s, before) : after
        if start < before || (start < after && parts.keepempty)
            return (slice(s, start, before), (after, from, count + 1))
        end
        start = after
    end
    start < ncodeunits(s) || parts.keepempty || return nothing
    return (slice(s, start, ncodeunits(s)), (ncodeunits(s) + 1, from, count + 1))
end

function collect(parts::SplitIterator)
    all_parts = eltype(parts)[]
    for part in parts
        push!(all_parts, part)
    end
    return all_parts
end

"The parts between matches of `delimiter`, or between runs of white space. A positive `limit` caps their number."
split(s::AbstractString, delimiter; limit::Integer = 0, keepempty::Bool = true) =
    collect(SplitIterator(s, delimiter, Int(limit), keepempty))
split(s::AbstractString; limit::Integer = 0, keepempty::Bool = false) =
    collect(SplitIterator(s, isspace, Int(limit), keepempty))

"As `split`, searching from the end."
rsplit(s::AbstractString; limit::Integer = 0, keepempty::Bool = false) = rsplit(s, isspace; limit, keepempty)

function rsplit(s::AbstractString, delimiter; limit::Integer = 0, keepempty::Bool = true)
    delimiter isa Regex && limit != 1 && throw_method_error("no method searches backwards for a regular expression")
    # Julia looks before the start for the piece that it has dropped.
    isempty(s) && delimiter == "" && !keepempty && limit != 1 && throw_bounds_error(s, 0)
    parts = part_type(typeof(s))[]
    stop = ncodeunits(s)
    while length(parts) != limit - 1 && stop > 0
        before, after = find_last_span(delimiter, s, stop)
        if before == stop
            # An empty delimiter lies between characters only.
            before = after = char_start(s, stop - 1)
            before == 0 && break
        end
        before < 0 && break
        (keepempty || after < stop) && push!(parts, slice(s, after, stop))
        stop = before
    end
    (keepempty || stop > 0) && push!(parts, slice(s, 0, stop))
    return reverse!(parts)
end

eachrsplit(s::AbstractString, delimiter...; options...) = Listed(reverse!(rsplit(s, delimiter...; options...)))

"The string without the white space, the given characters, or those that pass a test, at its start."
function lstrip(test, s::AbstractString)
    from = 0
    while from < ncodeunits(s) && test(char_at(s, from))
        from = char_end(s, from)
    end
    return slice(s, from, ncodeunits(s))
end

"As `lstrip`, at the end."
function rstrip(test, s::AbstractString)
    to = ncodeunits(s)
    while to > 0
        start = char_start(s, to - 1)
        test(char_at(s, start)) || break
        to = start
    end
    return slice(s, 0, to)
end

"As `lstrip`, at both ends."
strip(test, s::AbstractString) = lstrip(test, rstrip(test, s))

lstrip(s::AbstractString) = lstrip(isspace, s)
rstrip(s::AbstractString) = rstrip(isspace, s)
strip(s::AbstractString) = strip(isspace, s)
lstrip(s::AbstractString, chars::Union{Char,CharCollection}) = lstrip(in(chars), s)
rstrip(s::AbstractString, chars::Union{Char,CharCollection}) = rstrip(in(chars), s)
strip(s::AbstractString, chars::Union{Char,CharCollection}) = strip(in(chars), s)
lstrip(::AbstractString, ::AbstractString) = throw_strip_of_strings()
rstrip(::AbstractString, ::AbstractString) = throw_strip_of_strings()
strip(::AbstractString, ::AbstractString) = throw_strip_of_strings()

@noinline function throw_strip_of_strings()
    throw_argument_error("Both arguments are strings. The second argument should be a `Char` or collection of `Char`s")
end

"The string without its first `head` and last `tail` characters."
function chop(s::AbstractString; head::Integer = 0, tail::Integer = 1)
    isempty(s) && return SubString(s)
    return SubString(s, nextind(s, 1, head), prevind(s, lastindex(s), tail))
end

"The string without one line ending."
function chomp(s::AbstractString)
    to = ncodeunits(s)
    if to > 0 && byte_at(s, to - 1) == 0x0a
        to -= to > 1 && byte_at(s, to - 2) == 0x0d ? 2 : 1
    end
    return slice(s, 0, to)
end

chopprefix(s::AbstractString, prefix::AbstractString) =
    slice(s, startswith(s, prefix) ? ncodeunits(prefix) : 0, ncodeunits(s))
chopsuffix(s::AbstractString, suffix::AbstractString) =
    slice(s, 0, ncodeunits(s) - (endswith(s, suffix) ? ncodeunits(suffix) : 0))

# Several rules of `replace`, each with its next match, which is kept until the search has passed it.
struct ReplaceRules{T}
    pairs::T
    spans::Vector{Tuple{Int,Int}}
end

function replace_rules(pairs)
    !(pairs isa VarTuple) && nfields(pairs) === 1 && return getfield(pairs, 1)
    return ReplaceRules(pairs, fill((-1, -1), length(pairs)))
end

# The first match of any rule, and that rule.
function next_rule(rule::Pair, s::AbstractString, from::Int)
    start, stop = find_span(rule.first, s, from)
    return (start, stop, 1)
end

function next_rule(rules::ReplaceRules, s::AbstractString, from::Int)
    best = (ncodeunits(s) + 1, 0, 0)
    for i in eachindex(rules.spans)
        if rules.spans[i][1] < from
            rules.spans[i] = find_span(rules.pairs[i].first, s, from)
        end
        start, stop = rules.spans[i]
        start < best[1] && (best = (start, stop, i))
    end
    return best
end

rule_at(rule::Pair, i::Int) = rule
rule_at(rules::ReplaceRules, i::Int) = rules.pairs[i]

write_replacement(io::IO, replacement, s::AbstractString, range, pattern) = print(io, replacement)

function write_replacement(io::IO, f::Function, s::AbstractString, range, pattern)
    return print(io, f(pattern isa Union{Char,Function,CharCollection} ? s[first(range)] : SubString(s, range)))
end

function write_replaced(io::IO, s::AbstractString, rules, count::Int)
    count < 0 && throw_domain_error(count, "`count` must be non-negative.")
    written = 0
    from = 0
    while count > 0
        start, stop, i = next_rule(rules, s, from)
        start > ncodeunits(s) && break
        # An empty match straight after another match is passed over.
        if written == 0 || written < stop
            print(io, slice(s, written, start))
            rule = rule_at(rules, i)
            write_replacement(io, rule.second, s, span_range(s, start, stop), rule.first)
        end
        written = stop
        start == ncodeunits(s) && break
        from = start == stop ? char_end(s, start) : stop
        count -= 1
    end
    print(io, slice(s, written, ncodeunits(s)))
end

"The string with each match of a `pattern => replacement` replaced, in one pass. A function is called on the match."
function replace(s::AbstractString, pairs::Pair...; count::Integer = typemax(Int))
    io = start_text()
    write_replaced(io, s, replace_rules(pairs), Int(count))
    return finish_text(io)
end

function replace(io::IO, s::AbstractString, pairs::Pair...; count::Integer = typemax(Int))
    write_replaced(io, s, replace_rules(pairs), Int(count))
    return io
end
