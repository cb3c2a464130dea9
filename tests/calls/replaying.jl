# Makes the calls that standard input lists.

for line in eachline(stdin)
    report(() -> make_call(parse.(Int, split(line))), line)
end
