# InexactError: char(55296) is not a Unicode character
println(int(char(55295)))
println(char(55296))
