# Deals five-card hands from a shuffled deck, and counts each kind of hand.
using Random

@enum Suit clubs diamonds hearts spades

struct Card
    rank::Int
    suit::Suit
end

function classify(hand)
    ranks = sort([card.rank for card in hand])
    groups = sort([count(==(rank), ranks) for rank in unique(ranks)]; rev = true)
    is_flush = allequal(card.suit for card in hand)
    is_straight = all(==(1), diff(ranks)) || ranks == [2, 3, 4, 5, 14]
    is_flush && is_straight && return "straight flush"
    groups == [4, 1] && return "four of a kind"
    groups == [3, 2] && return "full house"
    is_flush && return "flush"
    is_straight && return "straight"
    groups[1] == 3 && return "three of a kind"
    groups[1:2] == [2, 2] && return "two pairs"
    return groups[1] == 2 ? "pair" : "high card"
end

function main(n)
    rng = Xoshiro(11)
    deck = [Card(rank, suit) for rank in 2:14 for suit in instances(Suit)]
    tally = Dict{String,Int}()
    for _ in 1:n÷10
        shuffle!(rng, deck)
        for hand in Iterators.partition(deck[1:50], 5)
            kind = classify(hand)
            tally[kind] = get(tally, kind, 0) + 1
        end
    end
    for (kind, times) in sort(collect(tally); by = last)
        println(rpad(kind, 16), times)
    end
end

main(parse(Int, readline()))
