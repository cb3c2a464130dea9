# An outer iteration must see what earlier ones stored, even if their sums could be computed together.
function multiply(a, b, c, n)
    for i = 0:n - 1
        for j = 0:n - 1
            sum = 0.0
            for k = 0:n - 1 sum += a[i][k] * b[k][j] end
            c[i][j] = sum
        end
    end
end
function smooth(from, to, first, n)
    for i = first:n - 1
        i % 7 == 5 || (sum = 0.5; for k = 0:n - 1 sum += from[i - k] end; to[i] = sum)
    end
end
function matrix(n)
    m = newarray(n, [0.0])
    for i = 0:n - 1
        m[i] = newarray(n, 0.0)
        for j = 0:n - 1 m[i][j] = (i * 3 + j) % 5 - 1.5 end
    end
    m
end
n = input_int()
a = matrix(n); b = matrix(n); c = matrix(n)
multiply(a, b, c, n); println(c[1])
multiply(a, b, a, n); println(a[1])
multiply(c, b, b, n); println(b[1])
smooth(c[2], c[3], 0, n); println(c[3])
smooth(c[4], c[4], -1, n); println(c[4])
