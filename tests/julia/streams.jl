# IOBuffer, files and a program's own IO type, with their failures.
report(xs...) = println(join(map(repr, xs), " | "))
attempt(f) = println(try repr(f()) catch e; sprint(showerror, e) end)

io = IOBuffer()
report(write(io, "abc", 'é', 0x0102, true), position(io), take!(copy(io)))
seek(io, 1)
print(io, 7)
report(position(io), position(seek(io, 99)), take!(truncate(io, 4)), io)
queue = IOBuffer(append = true)
print(queue, 12, "\r\n", 3.5, '\r')
report(readline(queue), readline(queue), eof(queue))
source = IOBuffer("  # note\n  é\xe2\x88x--y--")
report(peek(skipchars(isspace, source, linecomment = '#'), Char), mark(source), read(source, Char), read(source, Char))
report(reset(source), readuntil(source, "--", keep = true), readuntil(source, 0x2d), collect(readeach(source, Char)))
report(read(IOBuffer(UInt8[1, 0, 0, 0x80]), Int32), read!(IOBuffer("abcd"), zeros(UInt16, 2)), countlines(IOBuffer("a\n\nb")))
attempt(() -> write(IOBuffer("fixed"), "x"))
attempt(() -> read(IOBuffer("a"), Int))
attempt(() -> reset(IOBuffer()))
attempt(() -> write(IOBuffer(), ["a"]))
attempt(() -> write(devnull, "gone", 1.5f0))

struct Shouting <: IO end
Base.write(::Shouting, byte::UInt8) = write(stdout, uppercase(Char(byte)))
println(Shouting(), "quiet ", 1.0e10, " ", -12)

cd(mktempdir())
write("long.txt", "\ufeffhead\r\n", "x"^100_000, "\n\xff\nend")
report(map(ncodeunits, readlines("long.txt")), first(eachline("long.txt")), countlines("long.txt"), filesize("long.txt"))
open("long.txt", "r+") do f
    readline(f)
    write(f, "AB")
    report(position(f), read(f, 2), String(read(seek(f, 9), 3)), read(skip(seekend(f), -3), String), f)
end
open(f -> print(f, position(f)), "long.txt"; append = true)
report(last(readlines("long.txt")), readchomp(IOBuffer("a\n")))
attempt(() -> write(open("long.txt"), "x"))
attempt(() -> open("long.txt", "z"))
attempt(() -> open("a\0"))
attempt(() -> read("absent", String))
attempt(() -> write("/dev/full", "x"))
open("captured.txt", "w") do f
    redirect_stdout(() -> println("inside"), f)
end
redirect_stdout(() -> println("lost"), devnull)
report(read("captured.txt", String))

ENV["PJULIAC_TEST_NAME"] = 5
report(withenv(() -> haskey(ENV, "PJULIAC_TEST_NAME"), "PJULIAC_TEST_NAME" => nothing), pop!(ENV, "PJULIAC_TEST_NAME"))
attempt(() -> ENV["PJULIAC_TEST_NAME"])
start = time_ns()
sleep(0.01)
report(time_ns() - start >= 10^7, time() > 1.7e9, Threads.nthreads(), Sys.WORD_SIZE, Sys.iswindows())
atexit(() -> println("registered first"))
atexit(status -> println("status ", status))
try
    exit()
finally
    println("never")
end
