# Writing and reading files of 100 bytes and of 100 MB. Single values go through a tenth of that.

include("harness.jl")

const FOLDER = mktempdir()

function sample(n, seed)
    text = prose(min(n, 10^5), seed)^cld(n, 10^5)
    path = joinpath(FOLDER, "$n-$seed.txt")
    write(path, text)
    (; path, text)
end

const FILES = inputs(sample, 100, 10^8)
const SHORTER_FILES = inputs(sample, 100, 10^7)
const OUTPUT = joinpath(FOLDER, "output")

function write_each(put, items)
    open(OUTPUT, "w") do io
        foreach(item -> put(io, item), items)
    end
    filesize(OUTPUT)
end

function sum_bytes(io)
    total = 0
    while !eof(io)
        total += read(io, UInt8)
    end
    total
end

case(file -> write(OUTPUT, file.text), "write string", FILES)
case(file -> sizeof(read(file.path, String)), "read string", FILES)
case(file -> length(read(file.path)), "read bytes", FILES)
case(file -> sum(sizeof, eachline(file.path)), "eachline", FILES)
case(file -> countlines(file.path), "countlines", FILES)
case(file -> length(readlines(file.path)), "readlines", SHORTER_FILES)
case(file -> open(sum_bytes, file.path), "read each byte", SHORTER_FILES)
case(file -> write_each(write, codeunits(file.text)), "write each byte", SHORTER_FILES)
case(file -> write_each(println, 1:sizeof(file.text)÷8), "println integers", SHORTER_FILES)
