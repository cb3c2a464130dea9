# Regular expressions. The runtime compiles each once, and knows it by a number.

abstract type AbstractPattern end

struct Regex <: AbstractPattern
    pattern::String
    flags::Int
    number::Int
    groups::Int
    has_word_boundary::Bool
    Regex(pattern::AbstractString) = compile_regex(String(pattern), 0)
end

"A flag's bit is its place here."
const REGEX_FLAGS = "imsxa"

function Regex(pattern::AbstractString, letters::AbstractString)
    flags = 0
    for letter in letters
        place = findfirst(letter, REGEX_FLAGS)
        place === nothing && throw_argument_error("unknown regex flag: " * letter)
        flags |= 1 << (place - 1)
    end
    return compile_regex(String(pattern), flags)
end

function compile_regex(pattern::String, flags::Int)
    number = runtime(:regex_compile, pattern.bytes, flags)
    number < 0 && refuse_regex(pattern, number)
    groups = runtime(:regex_groups, number, buffer_new(Int, 0))
    has_word_boundary = occursin("\\b", pattern) || occursin("\\B", pattern)
    return new(Regex, pattern, flags, number, groups, has_word_boundary)
end

@noinline function refuse_regex(pattern::String, code::Int)
    code == -1 && unsupported("the regular expression " * pattern)
    mistakes = "missing closing parenthesis;unmatched closing parenthesis;missing terminating ] for character class;\
        \\ at end of pattern;quantifier does not follow a repeatable item;range out of order in character class;"
    offset, mistake = divrem(-2 - code, 8)
    error("PCRE compilation error: " * table_field(mistakes.bytes, 0, mistake) * " at offset " * string(offset))
end

is_bytewise(r::Regex) = isodd(r.flags >> 4)

flag_letters(flags::Int) = join(letter for (i, letter) in enumerate(REGEX_FLAGS) if isodd(flags >> (i - 1)))

==(a::Regex, b::Regex) = a.number == b.number
hash(r::Regex, h::UInt) = hash(r.pattern, hash(r.flags, h))
broadcastable(r::Regex) = Ref(r)

function show(io::IO, r::Regex)
    write(io, "r")
    show_raw(io, r.pattern)
    print(io, flag_letters(r.flags))
end

"Writes the text in quotes, as a string macro reads it."
function show_raw(io::IO, text::AbstractString)
    write(io, '"')
    backslashes = 0
    for c in text
        c == '"' && write_repeated(io, UInt8('\\'), backslashes + 1)
        backslashes = c == '\\' ? backslashes + 1 : 0
        write(io, c)
    end
    write_repeated(io, UInt8('\\'), backslashes)
    print(io, '"')
end

*(r::Regex) = r
*(a::Regex, b::Union{Regex,AbstractString,AbstractChar}, more::Union{Regex,AbstractString,AbstractChar}...) = join_regexes((a, b, more...))
*(a::Union{AbstractString,AbstractChar}, b::Regex, more::Union{Regex,AbstractString,AbstractChar}...) = join_regexes((a, b, more...))
^(r::Regex, n::Integer) = compile_regex("(?:$(r.pattern)){$n}", r.flags)

function join_regexes(parts)
    shared = mapreduce(part -> part isa Regex ? part.flags : -1, &, parts)
    return compile_regex(join(map(part -> regex_part(part, shared), parts)), shared)
end

regex_part(text, shared::Int) = "\\Q" * replace(string(text), "\\E" => "\\\\E\\QE") * "\\E"

function regex_part(r::Regex, shared::Int)
    own = flag_letters(r.flags & ~shared)
    'a' in own && throw_argument_error("cannot multiply regexes: incompatible options")
    return "(?$own:$(r.pattern))"
end

# Where a search may match.
const MATCH_ANYWHERE = 0
const MATCH_AT_START = 1
const MATCH_NOT_EMPTY_AT_START = 2
const MATCH_AT_END = 3

"The runtime's flag for a slow `\\b` that has PCRE's word characters."
const EXACT_BOUNDARIES = 32

"The pattern's number for a search of `s`."
@inline function number_for_text(r::Regex, s::AbstractString)
    r.has_word_boundary && has_disputed_letters(String(text_bytes(s))) || return r.number
    number = runtime(:regex_compile, r.pattern.bytes, r.flags | EXACT_BOUNDARIES)
    return number < 0 ? refuse_regex(r.pattern, number) : number
end

const EXAMINED_TEXTS = RecentTexts{Bool}(false)

"Whether the engine and PCRE may disagree on a character's being part of a word, as they do on `²`."
@noinline function has_disputed_letters(text::String)
    is_agreed(c) = c < '²' || '¿' <= c <= '\u0487' || '\u2010' <= c <= '\u205e' || '\u4e00' <= c <= '\u9fff'
    return remembered(s -> !isascii(s) && !all(is_agreed, s), EXAMINED_TEXTS, text)
end

"The positions around the match and around each of the first `groups`, or nothing."
function search_regex(r::Regex, s::AbstractString, from::Int, mode::Int, groups::Int)
    spans = buffer_new(Int, 2 * groups + 2)
    gaps = is_bytewise(r) ? nothing : invalid_offsets(String(text_bytes(s)))
    is_found = gaps === nothing ? search_piece!(spans, r, s, from, mode) : search_between!(spans, r, s, from, mode, gaps)
    return is_found ? spans : nothing
end

function search_piece!(spans::Buffer{Int}, r::Regex, s::AbstractString, from::Int, mode::Int)
    buffer_set!(spans, 0, from)
    outcome = runtime(:regex_search, number_for_text(r, s), mode, text_bytes(s), text_offset(s), ncodeunits(s), spans)
    outcome < 0 && unsupported("so much backtracking in the regular expression " * r.pattern)
    return outcome > 0
end

function find_span(r::Regex, s::AbstractString, from::Int)
    spans = from > ncodeunits(s) ? nothing : search_regex(r, s, from, MATCH_ANYWHERE, 0)
    return spans === nothing ? no_span(s) : (buffer_get(spans, 0), buffer_get(spans, 1))
end

found_at(::Regex, s::AbstractString, from::Int, to::Int) = span_range(s, from, to)
findfirst(r::Regex, s::AbstractString) = search_forward(r, s, 0)
function findnext(r::Regex, s::AbstractString, i::Integer)
    i <= ncodeunits(s) + 1 || throw_bounds_error(s, i)
    return search_forward(r, s, search_start(s, i))
end

"The offset of the first character that starts at index `i` or later."
search_start(s::AbstractString, i::Integer) = (from = Int(UInt(i - 1)); is_boundary(s, from) ? from : nextind(s, from + 1) - 1)

occursin(r::Regex, s::AbstractString; offset::Integer = 0) =
    sure_outcome(search_regex(r, s, Int(offset), MATCH_ANYWHERE, 0) !== nothing, s)
startswith(s::AbstractString, r::Regex) = search_regex(r, s, 0, MATCH_AT_START, 0) !== nothing
endswith(s::AbstractString, r::Regex) = search_regex(r, s, 0, MATCH_AT_END, 0) !== nothing

function chopprefix(s::AbstractString, r::Regex)
    spans = search_regex(r, s, 0, MATCH_AT_START, 0)
    return slice(s, spans === nothing ? 0 : buffer_get(spans, 1) - buffer_get(spans, 0), ncodeunits(s))
end

function chopsuffix(s::AbstractString, r::Regex)
    spans = search_regex(r, s, 0, MATCH_AT_END, 0)
    is_kept = spans === nothing || buffer_get(spans, 0) == buffer_get(spans, 1)
    return slice(s, 0, is_kept ? ncodeunits(s) : buffer_get(spans, 0))
end

"The groups' names, with an empty one for a group that has none."
function group_names(r::Regex)
    spans = buffer_new(Int, 2 * r.groups)
    count = runtime(:regex_groups, r.number, spans)
    return [slice(r.pattern, buffer_get(spans, 2i), buffer_get(spans, 2i + 1)) for i in 0:count-1]
end

group_number(r::Regex, name::AbstractString) = isempty(name) ? nothing : findfirst(==(name), group_names(r))
