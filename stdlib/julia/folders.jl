# Listing, making, moving and removing files and folders.

"Passes on the result of an operation on some paths, unless it is an error."
function checked_path_result(result::Int, operation::String, paths::AbstractString...)
    result < 0 && throw_io_error(operation * "(" * join(map(repr, paths), ", ") * ")", result)
    return result
end

two_path_call(call::Int, a::AbstractString, b::AbstractString) = runtime(:system_call_on_arrays, call, c_string(a), c_string(b), 0)
octal_text(mode::Integer) = "0o" * string(mode; base = 8)

const LONGEST_PATH = 4096

function pwd()
    bytes = buffer_new(UInt8, LONGEST_PATH)
    checked_path_result(runtime(:system_call_on_array, SYS_GETCWD, bytes, LONGEST_PATH, 0), "pwd")
    return from_c_string(bytes, 0)
end

function cd(folder::AbstractString = homedir())
    checked_path_result(path_call(SYS_CHDIR, folder), "cd", folder)
    return nothing
end

function cd(f::Function, folder::AbstractString = homedir())
    original = pwd()
    cd(folder)
    try
        return f()
    finally
        cd(original)
    end
end

readdir(; join::Bool = false, sort::Bool = true) = readdir(join ? pwd() : "."; join, sort)

function readdir(folder::AbstractString; join::Bool = false, sort::Bool = true)
    descriptor = checked_path_result(path_call(SYS_OPEN, folder, O_DIRECTORY), "readdir", folder)
    names = String[]
    entries = buffer_new(UInt8, 8192)
    while (size = runtime(:system_transfer, SYS_GETDENTS, descriptor, entries, 0, 8192)) > 0
        # An entry has its length at offset 16, and its name at 19.
        start = 0
        while start < size
            name = from_c_string(entries, start + 19)
            name == "." || name == ".." || push!(names, join ? joinpath(folder, name) : name)
            start += Int(buffer_word(entries, start + 16) & 0xffff)
        end
    end
    system_call(SYS_CLOSE, descriptor)
    checked_path_result(size, "readdir", folder)
    return sort!(names)
end

"Each folder in a tree, with the names of its folders and of its files. All are read at once."
function walkdir(root::AbstractString = pwd(); topdown::Bool = true, follow_symlinks::Bool = false)
    found = Tuple{String,Vector{String},Vector{String}}[]
    walk_folder!(found, String(root), topdown, follow_symlinks)
    return Listed(found)
end

function walk_folder!(found::Vector, folder::String, topdown::Bool, follow_symlinks::Bool)
    folders = String[]
    files = String[]
    for name in readdir(folder)
        push!(isdir(follow_symlinks ? stat(folder, name) : lstat(folder, name)) ? folders : files, name)
    end
    topdown && push!(found, (folder, folders, files))
    for name in folders
        walk_folder!(found, joinpath(folder, name), topdown, follow_symlinks)
    end
    topdown || push!(found, (folder, folders, files))
    return nothing
end

function mkdir(path::AbstractString; mode::Integer = 0o777)
    result = path_call(SYS_MKDIR, path, mode)
    result < 0 && throw_io_error("mkdir($(repr(path)); mode=$(octal_text(mode)))", result)
    return path
end

function mkpath(path::AbstractString; mode::Integer = 0o777)
    folder = String(isdirpath(path) ? dirname(path) : path)
    if !isempty(folder) && !isdir(folder)
        mkpath(dirname(folder); mode)
        isdir(folder) || mkdir(folder; mode)
    end
    return path
end

function rm(path::AbstractString; force::Bool = false, recursive::Bool = false)
    is_folder = isdir(lstat(path))
    if is_folder && recursive
        for inner in readdir(path; join = true)
            rm(inner; force, recursive)
        end
    end
    result = path_call(is_folder ? SYS_RMDIR : SYS_UNLINK, path)
    force && result == -ENOENT || checked_path_result(result, is_folder ? "rm" : "unlink", path)
    return nothing
end

function touch(path::AbstractString)
    descriptor = path_call(SYS_OPEN, path, O_WRONLY | O_CREAT, 0o666)
    descriptor < 0 && throw_io_error("open($(repr(path)), 65, 438)", descriptor)
    system_call(SYS_CLOSE, descriptor)
    path_call(SYS_UTIME, path)
    return path
end

function chmod(path::AbstractString, mode::Integer; recursive::Bool = false)
    result = path_call(SYS_CHMOD, path, mode)
    result < 0 && throw_io_error("chmod($(repr(path)), $(octal_text(mode)))", result)
    if recursive && isdir(path)
        for inner in readdir(path; join = true)
            islink(inner) || chmod(inner, mode; recursive)
        end
    end
    return path
end

function symlink(target::AbstractString, link::AbstractString; dir_target = nothing)
    checked_path_result(two_path_call(SYS_SYMLINK, target, link), "symlink", target, link)
    return nothing
end

function readlink(path::AbstractString)
    bytes = buffer_new(UInt8, LONGEST_PATH)
    size = runtime(:system_call_on_arrays, SYS_READLINK, c_string(path), bytes, LONGEST_PATH)
    return copy_string(bytes, 0, checked_path_result(size, "readlink", path))
end

function realpath(path::AbstractString)
    descriptor = checked_path_result(path_call(SYS_OPEN, path, O_PATH), "realpath", path)
    resolved = readlink("/proc/self/fd/$descriptor")
    system_call(SYS_CLOSE, descriptor)
    return resolved
end

"Removes what is in the way of a copy or a move, if `force` allows it."
function clear_destination(source::AbstractString, destination::AbstractString, action::String, force::Bool)
    ispath(destination) || return nothing
    force || throw_argument_error("'$destination' exists. `force=true` is required to remove '$destination' before $action.")
    samefile(source, destination) && throw_argument_error(roughly("'src' and 'dst' refer to the same file/dir. This is not supported."))
    return rm(destination; recursive = true)
end

function cp(source::AbstractString, destination::AbstractString; force::Bool = false, follow_symlinks::Bool = false)
    clear_destination(source, destination, "copying", force)
    if islink(source) && !follow_symlinks
        symlink(readlink(source), destination)
    elseif isdir(source)
        names = readdir(source)
        mkdir(destination)
        for name in names
            cp(joinpath(source, name), joinpath(destination, name); force, follow_symlinks)
        end
    else
        ispath(source) || throw_io_error("open($(repr(source)), 0, 0)", -ENOENT)
        write(destination, read(source))
        chmod(destination, filemode(source) & 0o777)
    end
    return destination
end

function mv(source::AbstractString, destination::AbstractString; force::Bool = false)
    # A move that can replace its destination in one step loses nothing if the source is missing.
    force && two_path_call(SYS_RENAME, source, destination) == 0 && return destination
    ispath(lstat(source)) || checked_path_result(-ENOENT, "rename", source, destination)
    clear_destination(source, destination, "moving", force)
    result = two_path_call(SYS_RENAME, source, destination)
    if result == -EXDEV
        cp(source, destination)
        rm(source; recursive = true)
    else
        checked_path_result(result, "rename", source, destination)
    end
    return destination
end
