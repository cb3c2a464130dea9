# FieldError: type Nothing has no field `next`
mutable struct Node next end
node = Node(Node(nothing))
println(node.next.next)
println(node.next.next.next)
