# Version numbers, by the rules of semantic versioning.

"A version: three numbers, and the dot-separated names of a pre-release and a build."
struct VersionNumber
    major::UInt32
    minor::UInt32
    patch::UInt32
    # Each is `nothing` or the text after its `-` or `+`.
    prerelease_text::Union{Nothing,String}
    build_text::Union{Nothing,String}
end

VersionNumber(major::Integer, minor::Integer = 0, patch::Integer = 0) =
    VersionNumber(major, minor, patch, nothing, nothing)
VersionNumber(v::VersionNumber) = v
VersionNumber(s::AbstractString) = parse(VersionNumber, s)

@constprop function getproperty(v::VersionNumber, name::Symbol)
    name === :prerelease && return label_parts(getfield(v, :prerelease_text))
    name === :build && return label_parts(getfield(v, :build_text))
    return getfield(v, name)
end

label_parts(::Nothing) = ()
label_parts(text::String) = Tuple(Union{UInt64,String}[something(tryparse(UInt64, part; base = 10), String(part)) for part in split(text, '.')])

"The version of Julia whose behaviour pjuliac gives."
const VERSION = VersionNumber(1, 12, 5)

# The text before a mark, and that after it if it is there.
function cut_at(mark::Char, s::SubString{String})
    i = findfirst(mark, s)
    return i === nothing ? (s, nothing) : (slice(s, 0, i - 1), String(slice(s, i, ncodeunits(s))))
end

is_version_label(::Nothing) = true
is_version_label(s::String) = all(c -> isascii(c) && (isletter(c) || isdigit(c) || c in ".-"), s)

function tryparse(::Type{VersionNumber}, s::AbstractString)
    release, build = cut_at('+', chopprefix(s, "v"))
    # A pre-release that starts with a letter needs no dash.
    letter = findfirst(c -> isletter(c) || c == '-', release)
    is_dashless = letter !== nothing && release[letter] != '-'
    core, prerelease = is_dashless ? (slice(release, 0, letter - 1), String(release[letter:end])) : cut_at('-', release)
    parts = split(core, '.')
    length(parts) <= 3 && all(part -> !isempty(part) && all(isdigit, part), parts) || return nothing
    is_version_label(prerelease) && is_version_label(build) || return nothing
    number(i) = i <= length(parts) ? parse(UInt32, parts[i]) : 0x00000000
    return VersionNumber(number(1), number(2), number(3), prerelease, build)
end

function parse(::Type{VersionNumber}, s::AbstractString)
    version = tryparse(VersionNumber, s)
    return version === nothing ? throw_argument_error(string("invalid version string: ", s)) : version
end

function print(io::IO, v::VersionNumber)
    print(io, v.major, ".", v.minor, ".", v.patch)
    v.prerelease_text === nothing || print(io, "-", v.prerelease_text)
    v.build_text === nothing || print(io, "+", v.build_text)
    return nothing
end

show(io::IO, v::VersionNumber) = print(io, "v\"", v, "\"")
broadcastable(v::VersionNumber) = Ref(v)

# Numbers sort before words, and an empty name before both.
function label_key(name::AbstractString)
    number = tryparse(Int, name, base = 10)
    return isempty(name) ? (0, 0, name) : number === nothing ? (2, 0, name) : (1, number, name)
end

is_label_less(a::String, b::String) = isless(map(label_key, split(a, '.')), map(label_key, split(b, '.')))

# A pre-release comes before its release, a build after it, and the empty build after all others.
function isless(a::VersionNumber, b::VersionNumber)
    numbers = (a.major, a.minor, a.patch)
    others = (b.major, b.minor, b.patch)
    numbers == others || return numbers < others
    x, y = a.prerelease_text, b.prerelease_text
    x == y || return x !== nothing && (y === nothing || is_label_less(x, y))
    x, y = a.build_text, b.build_text
    return x != y && y !== nothing && (x === nothing || isempty(y) || (!isempty(x) && is_label_less(x, y)))
end
