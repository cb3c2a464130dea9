# Paths, folders and delimited files.
using DelimitedFiles
report(xs...) = println(join(map(repr, xs), " | "))
attempt(f) = println(try repr(f()) catch e; sprint(showerror, e) end)

for path in ("", "/", "a", "a/", "//a//b.c.d", ".rc", "a/..", "../../x/./y/../", "/../a.", "é/..x", "a.b/c", "..")
    report(splitdir(path), splitext(path), splitpath(path), normpath(path), isdirpath(path), joinpath(path, "z"))
end
report(joinpath("a", "/b", ""), joinpath(["a", "b"]), relpath("/a/b/c", "/a/d"), relpath("a", "a"), abspath("/a/./b"))

mktempdir() do folder
    cd(folder) do
        report(mkpath("d/e/f"), touch("d/t"), write("a", "xyz"), cp("a", "d/b"), cp("d", "copy"), mv("copy", "moved"))
        symlink("a", "link")
        report(readdir(), readdir("d", join = true), collect(walkdir("moved")), readlink("link"), basename(realpath("link")))
        report(isfile("link"), islink("link"), isdir("d", "e"), ispath("a/b"), filesize("d/b"), filemode(chmod("a", 0o640)) & 0o777)
        for f in (() -> rm("absent"), () -> rm("d"), () -> readdir("absent"), () -> mkdir("a"), () -> cp("a", "d"), () -> mv("absent", "b"))
            attempt(f)
        end
        rm("d", recursive = true)
        rm("d", force = true)
        report(readdir(), mktemp((path, io) -> (write(io, "abc"); flush(io); read(path, String))))
        writedlm("table.csv", [1 2.5; 3 4], ',')
        report(read("table.csv", String), readdlm("table.csv", ','))
    end
end
writedlm(stdout, Any["a\tb" 1; "say \"x\"" :c])
writedlm(stdout, zip(1:2, ["p", "q"]), ';')
writedlm(stdout, [1, 2])
report(readdlm(IOBuffer("1 2\n\n 3\t4 \r\n"), Int), readdlm(IOBuffer("a,\"b,\"\"c\",1\n2.5,,true\nz"), ','))
report(readdlm(IOBuffer("skip\nx;y\n1;2 # c\n"), ';', header = true, skipstart = 1, comments = true))
report(readdlm(IOBuffer("a b\nc d"), String))
