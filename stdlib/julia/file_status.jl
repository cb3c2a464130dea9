# What the system knows of a file. One that is not there has zeros throughout.

struct StatStruct
    device::UInt64
    inode::UInt64
    mode::UInt64
    nlink::Int
    uid::UInt64
    gid::UInt64
    size::Int
    mtime::Float64
    ctime::Float64
end

"From the 18 words of the kernel's `struct stat`."
function status_from(words::Buffer{Int})
    word(i) = buffer_get(words, i) % UInt64
    seconds(i) = buffer_get(words, i) + buffer_get(words, i + 1) * 1.0e-9
    owner = word(3) >> 32
    return StatStruct(word(0), word(1), word(3) & 0xffffffff, word(2), owner, word(4) & 0xffffffff, word(6), seconds(11), seconds(13))
end

function status_by(call::Int, path::AbstractString)
    words = buffer_new(Int, 18)
    result = runtime(:system_call_on_arrays, call, c_string(path), words, 0)
    result < 0 && result != -ENOENT && result != -ENOTDIR && throw_io_error("stat(" * repr(path) * ")", result)
    return status_from(words)
end

stat(status::StatStruct) = status
stat(path::AbstractString, more::AbstractString...) = status_by(SYS_STAT, joinpath(path, more...))
lstat(status::StatStruct) = status
lstat(path::AbstractString, more::AbstractString...) = status_by(SYS_LSTAT, joinpath(path, more...))

function stat(io::IOStream)
    words = buffer_new(Int, 18)
    runtime(:system_transfer, SYS_FSTAT, io.descriptor, words, 0, 0)
    return status_from(words)
end

show(io::IO, ::StatStruct) = unsupported("showing the result of stat")

file_kind(status::StatStruct) = status.mode & 0xf000
ispath(file...) = file_kind(stat(file...)) != 0x0000
isfifo(file...) = file_kind(stat(file...)) == 0x1000
isdir(file...) = file_kind(stat(file...)) == 0x4000
isfile(file...) = file_kind(stat(file...)) == 0x8000
islink(file...) = file_kind(lstat(file...)) == 0xa000
ischardev(file...) = file_kind(stat(file...)) == 0x2000
isblockdev(file...) = file_kind(stat(file...)) == 0x6000
issocket(file...) = file_kind(stat(file...)) == 0xc000

"The permissions of the owner, of the group and of the others, each as three bits."
uperm(file...) = UInt8(filemode(file...) >> 6 & 7)
gperm(file...) = UInt8(filemode(file...) >> 3 & 7)
operm(file...) = UInt8(filemode(file...) & 7)

isreadable(path::AbstractString) = path_call(SYS_ACCESS, path, 4) == 0
iswritable(path::AbstractString) = path_call(SYS_ACCESS, path, 2) == 0
isexecutable(path::AbstractString) = path_call(SYS_ACCESS, path, 1) == 0

filemode(file...) = stat(file...).mode
filesize(file...) = stat(file...).size
mtime(file...) = stat(file...).mtime
ctime(file...) = stat(file...).ctime

function samefile(a::AbstractString, b::AbstractString)
    first = stat(a)
    second = stat(b)
    return ispath(first) && first.device == second.device && first.inode == second.inode
end
