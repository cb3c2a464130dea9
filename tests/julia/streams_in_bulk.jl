# Reading more of a file than the stream reads ahead, and counting its lines.
mktempdir() do folder
    path = joinpath(folder, "numbers.txt")
    text = join(1:30000, '\n')
    write(path, text)
    println(read(path, String) == text, ' ', countlines(path), ' ', countlines(path; eol = '7'))
    open(path) do io
        println(readline(io), ' ', read(io, 70000) == codeunits(text)[3:70002], ' ', position(io))
        println(String(read(io, 6)) == text[70003:70008], ' ', length(read(io, 10^6)), ' ', eof(io))
    end
    open(path, "r+") do io
        write(io, "x")
        println(length(read(io, 40000)), ' ', write(io, "y"), ' ', length(read(io)))
    end
    println(findall(isletter, read(path, String)))
end
println([countlines(IOBuffer(text)) for text in ("", "a", "\n", "a\n\nb", "a\nb\n")])
