# SplitMix64's first output from the seed 0 is e220a8397b1dcdaf.
assert random::rand() == 0.8833108082136426

random::init_seed()
first = random::randint(0, 1000000)
random::set_seed(42)
assert random::randint(0, 1000000) == first

counts = newarray(6, 0)
for i = 1:6000
    counts[random::randint(-3, 3) + 3] += 1
    assert 0.0 <= random::rand() < 1.0
    assert random::randint(-9223372036854775807, 9223372036854775807) != -9223372036854775808
end
for face = 0:5
    assert 880 < counts[face] < 1120
end
assert random::choice("aaa") == 'a'
cards = random::shuffle([1, 2, 4, 8, 16, 32])
assert cards != [1, 2, 4, 8, 16, 32] && cards[0] + cards[1] + cards[2] + cards[3] + cards[4] + cards[5] == 63
#! random::randint(3, 3) => low < high
#! random::choice([]) => not empty
