function word() "ab" end
function numbers() [1, 2] end
for i = 1:2
    s = word()
    t = "cd" @ ""
    a = numbers()
    println(s, t, a, s == "ab")
    s[0] = 'x'
    t[0] = 'y'
    a[0] = 9
end
