# Linux's system calls on x86-64, and their errors. A call gives an error's number negated.

const SYS_READ = 0
const SYS_OPEN = 2
const SYS_CLOSE = 3
const SYS_STAT = 4
const SYS_FSTAT = 5
const SYS_LSTAT = 6
const SYS_LSEEK = 8
const SYS_IOCTL = 16
const SYS_ACCESS = 21
const SYS_DUP = 32
const SYS_DUP2 = 33
const SYS_GETPID = 39
const SYS_UNAME = 63
const SYS_FTRUNCATE = 77
const SYS_GETCWD = 79
const SYS_CHDIR = 80
const SYS_RENAME = 82
const SYS_MKDIR = 83
const SYS_RMDIR = 84
const SYS_UNLINK = 87
const SYS_SYMLINK = 88
const SYS_READLINK = 89
const SYS_CHMOD = 90
const SYS_UTIME = 132
const SYS_GETDENTS = 217
const SYS_CLOCK_GETTIME = 228

const O_RDONLY = 0
const O_WRONLY = 1
const O_RDWR = 2
const O_CREAT = 64
const O_EXCL = 128
const O_TRUNC = 512
const O_DIRECTORY = 65536
const O_PATH = 2097152

const SEEK_SET = 0
const SEEK_CUR = 1
const SEEK_END = 2

const TCGETS = 21505

const ENOENT = 2
const EFAULT = 14
const EEXIST = 17
const EXDEV = 18
const ENOTDIR = 20

# The `code` of an IOError.
const UV_ENOENT = -2
const UV_EACCES = -13
const UV_EEXIST = -17
const UV_ENOTDIR = -20
const UV_ENOTEMPTY = -39

system_call(call::Int, a::Int = 0, b::Int = 0, c::Int = 0) = runtime(:system_call, call, a, b, c)

"A system call whose first argument is a path."
path_call(call::Int, path::AbstractString, b::Integer = 0, c::Integer = 0) = runtime(:system_call_on_array, call, c_string(path), Int(b), Int(c))

"The text's bytes, and then a zero."
function c_string(text::AbstractString)
    s = String(text)
    size = ncodeunits(s)
    find_byte(s.bytes, 0x00, 0, size) == size || throw_argument_error("embedded NULs are not allowed in C strings: " * repr(s))
    bytes = buffer_new(UInt8, size + 1)
    buffer_copy!(bytes, 0, s.bytes, 0, size)
    buffer_set!(bytes, size, 0x00)
    return bytes
end

"The text that starts at `offset` and ends before a zero."
from_c_string(bytes::Buffer{UInt8}, offset::Int) = copy_string(bytes, offset, find_byte(bytes, 0x00, offset, buffer_length(bytes)) - offset)

struct EOFError <: Exception end

struct SystemError <: Exception
    prefix::String
    errnum::Int32
    extrainfo::Nothing
end

SystemError(prefix::AbstractString, errnum::Integer = 0) = SystemError(prefix, errnum, nothing)

struct IOError <: Exception
    msg::String
    code::Int32
end

showerror(io::IO, ::EOFError) = print(io, "EOFError: read end of file")
showerror(io::IO, e::SystemError) = print(io, "SystemError: ", e.prefix, ": ", error_field(Int(e.errnum), 2))
showerror(io::IO, e::IOError) = print(io, "IOError: ", e.msg)

@noinline throw_system_error(operation::String, number::Int) = throw(SystemError(operation, number))
Libc.strerror(number::Integer) = error_field(Int(number), 2)

"Throws the IOError for a call's negative result. `call` shows the call and its arguments."
@noinline function throw_io_error(call::String, result::Int)
    throw(IOError(string(call, ": ", error_field(-result, 3), " (", error_field(-result, 1), ")"), result))
end

# Each line has an error's number, its name, the C library's words for it, and libuv's.
const ERROR_TABLE = """
0;OK;Success;success;
1;EPERM;Operation not permitted;operation not permitted;
2;ENOENT;No such file or directory;no such file or directory;
5;EIO;Input/output error;i/o error;
6;ENXIO;No such device or address;no such device or address;
9;EBADF;Bad file descriptor;bad file descriptor;
12;ENOMEM;Cannot allocate memory;not enough memory;
13;EACCES;Permission denied;permission denied;
16;EBUSY;Device or resource busy;resource busy or locked;
17;EEXIST;File exists;file already exists;
18;EXDEV;Invalid cross-device link;cross-device link not permitted;
20;ENOTDIR;Not a directory;not a directory;
21;EISDIR;Is a directory;illegal operation on a directory;
22;EINVAL;Invalid argument;invalid argument;
23;ENFILE;Too many open files in system;file table overflow;
24;EMFILE;Too many open files;too many open files;
26;ETXTBSY;Text file busy;text file is busy;
27;EFBIG;File too large;file too large;
28;ENOSPC;No space left on device;no space left on device;
29;ESPIPE;Illegal seek;invalid seek;
30;EROFS;Read-only file system;read-only file system;
31;EMLINK;Too many links;too many links;
32;EPIPE;Broken pipe;broken pipe;
36;ENAMETOOLONG;File name too long;name too long;
39;ENOTEMPTY;Directory not empty;directory not empty;
40;ELOOP;Too many levels of symbolic links;too many symbolic links encountered;
122;EDQUOT;Disk quota exceeded;disk quota exceeded;
"""

"A column of the error's line in `ERROR_TABLE`, counted from 0. This works on bytes, to stay small."
function error_field(number::Int, column::Int)
    table = ERROR_TABLE.bytes
    size = buffer_length(table)
    key = string(number)
    start = 0
    while start < size && table_field(table, start, 0) != key
        start = find_byte(table, 0x0a, start, size) + 1
    end
    return start < size ? table_field(table, start, column) : "Unknown error " * key
end

function table_field(table::Buffer{UInt8}, start::Int, column::Int)
    stop = find_byte(table, 0x3b, start, buffer_length(table))
    return column == 0 ? copy_string(table, start, stop - start) : table_field(table, stop + 1, column - 1)
end
