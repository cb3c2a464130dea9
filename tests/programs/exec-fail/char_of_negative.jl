# InexactError: char(-1) is not a Unicode character
println(char(-1))
