# Searches and comparisons go on in the runtime after their first bytes.
for n in (0, 7, 63, 64, 65, 127, 128, 129, 1000)
    text = "a"^n * "é" * "a"^70
    other = "a"^n * "e" * "a"^71
    print(findfirst('é', text), " ", findnext('e', other, 1), " ", findfirst('z', text), " ")
    println(text == other, " ", text < other, " ", text == "a"^n * "é" * "a"^70, " ", startswith(text * "z", text))
end
