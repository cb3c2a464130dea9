# Only the store into the older node needs its barrier.
mutable struct Node next end
old = Node(nothing)
young = Node(nothing)
young.next = old
old.next = young
println(old)
