# Finds calls of one function after another that Julia accepts, by changing those that it has accepted.
# The arguments are the seed, the number of tries for each function, the percentage of extreme operands, and the functions' places.

const EXTREME_SHARE = parse(Int, ARGS[3])

function some_operand(rng)
    ordinary = length(OPERANDS) - EXTREMES
    return rand(rng, 1:100) <= EXTREME_SHARE ? ordinary + rand(rng, 1:EXTREMES) : rand(rng, 1:ordinary)
end

function changed(rng, places::Vector{Int})
    places = copy(places)
    choice = rand(rng, 1:10)
    if choice == 1
        places[2] = rand(rng, eachindex(KEYWORDS))
    elseif choice <= 3 && length(places) < 6
        insert!(places, rand(rng, 3:length(places)+1), some_operand(rng))
    else
        places[rand(rng, 3:length(places))] = some_operand(rng)
    end
    return places
end

function has_method(places::Vector{Int})
    places[2] > 1 && length(places) > 5 && return false
    return hasmethod(FUNCTIONS[places[1]], Tuple{OPERAND_TYPES[places[3:end]]...}, keys(KEYWORDS[places[2]]))
end
const OPERAND_TYPES = Any[Core.Typeof(make()) for make in OPERANDS]

function explore(rng, place::Int, tries::Int)
    tried = Set{Vector{Int}}()
    accepted = Vector{Int}[]
    for _ in 1:100*tries
        length(tried) < tries || break
        is_new = isempty(accepted) || rand(rng, 1:4) == 1
        places = is_new ? [place; 1; [some_operand(rng) for _ in 1:rand(rng, (1, 1, 2, 2, 3))]] : changed(rng, rand(rng, accepted))
        (places in tried || !has_method(places)) && continue
        push!(tried, places)
        text = report(() -> make_call(places), join(places, ' '))
        startswith(text, "throws ") || push!(accepted, places)
    end
end

let (seed, tries, _, functions...) = parse.(Int, ARGS)
    foreach(place -> explore(Xoshiro(1000seed + place), place, tries), functions)
end
