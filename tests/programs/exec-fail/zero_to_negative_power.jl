# DomainError: cannot raise the integer 0 to the negative power -1
println(0^-1)
