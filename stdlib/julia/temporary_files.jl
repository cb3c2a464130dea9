# Files and folders with fresh names, which are removed when the program ends.

function tempdir()
    for name in ("TMPDIR", "TMP", "TEMP", "TEMPDIR")
        folder = get(ENV, name, "")
        isempty(folder) || return folder == "/" ? folder : String(chopsuffix(folder, "/"))
    end
    return "/tmp"
end

function random_name(size::Int)
    letters = buffer_new(UInt8, size)
    for i in 0:size-1
        buffer_set!(letters, i, digit_byte(mod(runtime(:random_seed), 62), 62))
    end
    return new(String, letters)
end

remove_quietly(path::String) = rm(path; force = true, recursive = true)

function remove_at_exit(path::String)
    whole = abspath(path)
    return atexit(() -> remove_quietly(whole))
end

function tempname(parent::AbstractString = tempdir(); cleanup::Bool = true, suffix::AbstractString = "")
    isdir(parent) || throw_argument_error("$(repr(parent)) is not a directory")
    path = joinpath(parent, "jl_" * random_name(10) * suffix)
    cleanup && remove_at_exit(path)
    return path
end

"Tries fresh names until `create` does not find one taken. Returns that name and the result."
function create_fresh(create, parent::AbstractString, prefix::AbstractString)
    while true
        path = joinpath(parent, prefix * random_name(6))
        result = create(path)
        result == -EEXIST || return (path, result)
    end
end

function mktemp(parent::AbstractString = tempdir(); cleanup::Bool = true)
    path, descriptor = create_fresh(path -> path_call(SYS_OPEN, path, O_RDWR | O_CREAT | O_EXCL, 0o600), parent, "jl_")
    checked_result("mktemp", descriptor)
    cleanup && remove_at_exit(path)
    return (path, stream_on(descriptor, "<fd $descriptor>", true, true))
end

function mktempdir(parent::AbstractString = tempdir(); prefix::AbstractString = "jl_", cleanup::Bool = true)
    path, result = create_fresh(path -> path_call(SYS_MKDIR, path, 0o700), parent, prefix)
    checked_path_result(result, "mktempdir", parent)
    cleanup && remove_at_exit(path)
    return path
end

function mktemp(f::Function, parent::AbstractString = tempdir())
    path, io = mktemp(parent; cleanup = false)
    try
        return f(path, io)
    finally
        close(io)
        remove_quietly(path)
    end
end

function mktempdir(f::Function, parent::AbstractString = tempdir(); prefix::AbstractString = "jl_")
    path = mktempdir(parent; prefix, cleanup = false)
    try
        return f(path)
    finally
        remove_quietly(path)
    end
end
