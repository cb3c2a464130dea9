function is_wet(picture, row, first, last)
    for column = first:last
        picture[row * (asciiFluid::WIDTH + 1) + column] != ' ' && return true
    end
    return false
end

start = asciiFluid::picture()
assert array_length(start) == asciiFluid::HEIGHT * (asciiFluid::WIDTH + 1)
assert is_wet(start, 8, 0, 20) && !is_wet(start, 21, 40, 77)
for i = 1:90
    asciiFluid::advance()
end
assert !is_wet(asciiFluid::picture(), 8, 0, 20) && is_wet(asciiFluid::picture(), 21, 40, 77)
asciiFluid::initiate()
assert asciiFluid::picture() == start
asciiFluid::simulation(2)
#> ESC[2JESC[HESC[H
