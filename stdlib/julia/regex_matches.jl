# The matches of a regular expression, and the replacements that name their groups.

abstract type AbstractMatch end

struct RegexMatch{S<:AbstractString} <: AbstractMatch
    match::SubString{S}
    captures::Vector{Union{Nothing,SubString{S}}}
    offset::Int
    offsets::Vector{Int}
    regex::Regex
end

function match(r::Regex, s::AbstractString, i::Integer = 1)
    i <= ncodeunits(s) + 1 || error("PCRE.exec error: bad offset value")
    return match_from(r, s, search_start(s, i), MATCH_ANYWHERE)
end

function match_from(r::Regex, s::AbstractString, from::Int, mode::Int)
    groups = r.groups
    spans = search_regex(r, s, from, mode, groups)
    spans === nothing && return nothing
    captures = Vector{Union{Nothing,SubString{String}}}(undef, groups)
    offsets = Vector{Int}(undef, groups)
    for group in 1:groups
        offsets[group] = buffer_get(spans, 2group) + 1
        captures[group] = offsets[group] == 0 ? nothing : group_text(s, spans, group)
    end
    return new(RegexMatch{String}, group_text(s, spans, 0), captures, buffer_get(spans, 0) + 1, offsets, r)
end

group_text(s::AbstractString, spans::Buffer{Int}, group::Int) = slice(s, buffer_get(spans, 2group), buffer_get(spans, 2group + 1))

length(m::RegexMatch) = length(m.captures)
eltype(m::RegexMatch) = eltype(m.captures)
iterate(m::RegexMatch, i::Int = 1) = i > length(m) ? nothing : (m.captures[i], i + 1)
getindex(m::RegexMatch, i::Integer) = m.captures[i]
haskey(m::RegexMatch, i::Integer) = 1 <= i <= length(m)
haskey(m::RegexMatch, name::Union{AbstractString,Symbol}) = group_number(m.regex, String(name)) !== nothing
keys(m::RegexMatch) = map(((i, name),) -> isempty(name) ? i : String(name), enumerate(group_names(m.regex)))
Dict(m::RegexMatch) = Dict(pairs(m))
NamedTuple(m::RegexMatch) = NamedTuple(Symbol(key) => m[key] for key in keys(m))

function getindex(m::RegexMatch, name::Union{AbstractString,Symbol})
    group = group_number(m.regex, String(name))
    return group === nothing ? error("no capture group named $name found in regex") : m.captures[group]
end

function show(io::IO, m::RegexMatch)
    print(io, "RegexMatch(")
    show(io, m.match)
    for (group, name) in enumerate(group_names(m.regex))
        print(io, ", ", isempty(name) ? string(group) : String(name), "=")
        show(io, m.captures[group])
    end
    print(io, ")")
end

struct RegexMatchIterator{S<:AbstractString}
    regex::Regex
    string::S
    overlap::Bool
end

eachmatch(r::Regex, s::AbstractString; overlap::Bool = false) = RegexMatchIterator(r, String(s), overlap)
eltype(::Type{<:RegexMatchIterator}) = RegexMatch
IteratorSize(::Type{<:RegexMatchIterator}) = SizeUnknown()

function iterate(matches::RegexMatchIterator, state::Tuple{Int,Bool} = (0, false))
    from, was_empty = state
    s = matches.string
    # After an empty match, a longer one may start at the same place.
    m = match_from(matches.regex, s, from, was_empty ? MATCH_NOT_EMPTY_AT_START : MATCH_ANYWHERE)
    if m === nothing
        return was_empty && from < ncodeunits(s) ? iterate(matches, (char_end(s, from), false)) : nothing
    end
    start = m.offset - 1
    size = ncodeunits(m.match)
    return (m, (matches.overlap && size > 0 ? char_end(s, start) : start + size, size == 0))
end

"A replacement in which `\\1` and `\\g<name>` stand for groups."
struct SubstitutionString{T<:AbstractString} <: AbstractString
    string::T
end

ncodeunits(s::SubstitutionString) = ncodeunits(s.string)
codeunit(s::SubstitutionString, i::Integer...) = codeunit(s.string, i...)
isvalid(s::SubstitutionString, i::Integer) = isvalid(s.string, i)
iterate(s::SubstitutionString, i::Int = 1) = iterate(s.string, i)

print(io::IO, s::SubstitutionString) = print(io, s.string)
show(io::IO, s::SubstitutionString) = (print(io, "s"); show_raw(io, s.string))

function write_replacement(io::IO, replacement::SubstitutionString, s::AbstractString, range, pattern)
    source = IOBuffer(replacement.string)
    whole = SubString(s, range)
    spans = pattern isa Regex ? search_regex(pattern, s, first(range) - 1, MATCH_ANYWHERE, pattern.groups) : nothing
    while !eof(source)
        byte = read(source, UInt8)
        if byte != UInt8('\\')
            write(io, byte)
        elseif eof(source)
            throw_bad_replacement(replacement.string)
        elseif isdigit(peek(source, Char)) || peek(source, Char) == 'g'
            group = read_group(source, pattern, replacement.string)
            if group == 0
                write(io, whole)
            elseif spans === nothing
                throw_bad_replacement("pattern is not a Regex")
            elseif 2group >= buffer_length(spans)
                error("PCRE error: unknown substring")
            elseif buffer_get(spans, 2group) >= 0
                write(io, group_text(s, spans, group))
            end
        else
            source.position = read_escape(io, replacement.string, source.position)
        end
    end
    return nothing
end

@noinline throw_bad_replacement(text::AbstractString) = error("Bad replacement string: " * text)

"The number of the group that follows a backslash."
function read_group(source::IOBuffer, pattern, text::AbstractString)
    group = 0
    if peek(source, Char) != 'g'
        while !eof(source) && isdigit(peek(source, Char))
            group = 10group + (read(source, Char) - '0')
        end
        return group
    end
    reference = readuntil(source, '>'; keep = true)
    startswith(reference, "g<") && endswith(reference, '>') || throw_bad_replacement(text)
    name = chop(reference; head = 2)
    all(isdigit, name) && return parse(Int, name)
    named = pattern isa Regex ? group_number(pattern, name) : nothing
    return named === nothing ? throw_bad_replacement("Group $name not found in regex $pattern") : named
end
