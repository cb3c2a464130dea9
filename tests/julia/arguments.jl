# The words after the program are its arguments.
println(ARGS, " ", readline())
