# Files that are empty, absent or oddly ended, and the streams of the process.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
println(withenv(() -> [Base.get_bool_env(name, true) for name in ("A", "B", "C")], "A" => "No", "B" => "x", "C" => ""))
cd(mktempdir())
for text in ("", "a", "\ufeffa\r\n\r\n", "\xff\n\r")
    write("file", text)
    report(readlines("file"), readline("file"), collect(eachline("file", keep = true)), read("file"), filesize("file"), open(eof, "file"))
    report(last(eachline("file"), 1), String(take!(copyline(IOBuffer(), "file"))), open(io -> startswith(io, "a"), "file"))
end
report(readdir(), isreadable("file"), isexecutable("file"), uperm("file"), ischardev("/dev/null"), basename("a/b/"), basename(""), filesize("none"))
fails(() -> open("none"))
fails(() -> open("file", "x"))
fails(() -> readdir("none"))
fails(() -> open(io -> write(io, 'a'), "file"))
fails(() -> read(IOBuffer(), UInt8))
fails(() -> ENV["no such name"])
fails(() -> sleep(-1))
buffer = IOBuffer()
print(buffer, "aé")
report(buffer.size, buffer isa IO, readline(IOContext(IOBuffer("a\n"))), ARGS, readline(stdin), stdout isa Base.TTY, time() > 0, @elapsed(sleep(0)) >= 0)
mktemp() do path, io
    redirect_stdout(() -> (@time 1; @show 1 + 1), io)
    close(io)
    report(io isa IOStream, readlines(path)[2])
end
original = stdout
reader, writer = redirect_stdout()
println("captured")
redirect_stdout(original)
close(writer)
report(read(reader, String), redirect_stdio(readline, stdin = "file", stdout = devnull), Base.prompt(IOBuffer("\n"), stdout, "name", default = "x"))
exit()
println("not reached")
