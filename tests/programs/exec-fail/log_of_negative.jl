# DomainError: log was called with the negative number -1.0
println(log(-1))
