# Paths as text. Nothing here asks the file system, but `abspath` asks for the current folder.

const path_separator = "/"

isabspath(path::AbstractString) = startswith(path, '/')
isdirpath(path::AbstractString) = basename(path) in ("", ".", "..")

joinpath(path::AbstractString) = String(path)
joinpath(path::AbstractString, more::AbstractString...) = foldl(join_two_paths, more; init = String(path))
function joinpath(paths::Union{Tuple,AbstractVector})
    isempty(paths) && throw_argument_error("collection of path components must be non-empty")
    all(path -> path isa AbstractString, paths) || throw_argument_error(roughly("path component is not a string"))
    return foldl(join_two_paths, paths; init = "")
end

function join_two_paths(left::String, right::AbstractString)
    isabspath(right) && return String(right)
    return isempty(left) || endswith(left, '/') ? left * right : left * "/" * right
end

"The folder, without the slashes that end it, and the last name."
function splitdir(text::AbstractString)
    path = String(text)
    slash = findlast('/', path)
    slash === nothing && return ("", path)
    folder = rstrip(slice(path, 0, slash), '/')
    return (isempty(folder) ? "/" : String(folder), String(slice(path, slash, ncodeunits(path))))
end

dirname(path::AbstractString) = splitdir(path)[1]
basename(path::AbstractString) = splitdir(path)[2]
splitdrive(path::AbstractString) = ("", String(path))

function splitext(text::AbstractString)
    path = String(text)
    name = basename(path)
    dot = findlast('.', name)
    if dot === nothing || dot == 1
        # Julia's pattern for a name with no extension ends before a last newline.
        return (length(name) > 1 && endswith(name, '\n') ? String(chop(path)) : path, "")
    end
    cut = ncodeunits(path) - ncodeunits(name) + dot - 1
    return (String(slice(path, 0, cut)), String(slice(path, cut, ncodeunits(path))))
end

function splitpath(path::AbstractString)
    names = String[name for name in eachsplit(path, '/'; keepempty = false)]
    isabspath(path) && pushfirst!(names, "/")
    return isempty(names) ? [""] : names
end

"The path without `.`, doubled slashes, or a name that `..` takes back."
function normpath(path::AbstractString)
    names = SubString{String}[]
    for name in eachsplit(path, '/'; keepempty = false)
        if name == ".." && !isempty(names) && names[end] != ".."
            pop!(names)
        elseif name != "." && !(name == ".." && isabspath(path))
            push!(names, name)
        end
    end
    isempty(names) && return isabspath(path) ? "/" : "."
    ending = isdirpath(path) && names[end] != ".." ? "/" : ""
    return (isabspath(path) ? "/" : "") * join(names, '/') * ending
end

normpath(first::AbstractString, second::AbstractString, more::AbstractString...) = normpath(joinpath(first, second, more...))
abspath(path::AbstractString, more::AbstractString...) = normpath(joinpath(isabspath(path) ? "" : pwd(), path, more...))

function relpath(path::AbstractString, start::AbstractString = ".")
    isempty(path) && throw_argument_error("`path` must be non-empty")
    isempty(start) && throw_argument_error("`startpath` must be non-empty")
    to = splitpath(abspath(path))
    from = splitpath(abspath(start))
    shared = 0
    while shared < min(length(to), length(from)) && to[shared+1] == from[shared+1]
        shared += 1
    end
    steps = append!(fill("..", length(from) - shared), to[shared+1:end])
    return isempty(steps) ? "." : join(steps, '/')
end

homedir() = get(() -> unsupported("homedir() when HOME is not set"), ENV, "HOME")

function expanduser(path::AbstractString)
    startswith(path, '~') || return path
    path == "~" || startswith(path, "~/") || throw_argument_error("~user tilde expansion not yet implemented")
    return homedir() * path[2:end]
end

"The path with `~` for the home folder, if it lies there."
function contractuser(path::AbstractString)
    path == homedir() && return "~"
    return startswith(path, homedir()) ? joinpath("~", relpath(path, homedir())) : path
end
