# A Monte Carlo estimate of pi.

include("random.jl")

"""An estimate of pi: four times the share of `n` random points of a square that fall in its quarter circle."""
function monte_carlo(n::Int64)::Float64
    n > 0 || error("pi::monte_carlo needs at least one point, but got ", n)
    inside = 0
    for i = 1:n
        x = random::rand()
        y = random::rand()
        inside += int(x^2 + y^2 < 1.0)
    end
    return div(4.0 * inside, n)
end
