# The autocorrelation of a signal at 500 lags, n times over.
autocorr(x, lag) = sum(x[i] * x[i+lag] for i in 1:length(x)-lag)

function main(n)
    x = [sin(0.01i) + (i * 7919 % 101) / 101 for i in 1:10000]
    t = 0.0
    for r in 1:n
        x[r] += 1
        ac = [autocorr(x, lag) for lag in 0:499]
        t += ac[100] / ac[1]
    end
    println(t)
end

main(parse(Int, readline()))
