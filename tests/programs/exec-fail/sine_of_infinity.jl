# DomainError: sin is not defined at Inf
println(sin(div(1.0, 0)))
