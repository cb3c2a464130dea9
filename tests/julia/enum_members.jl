# The members of an enumerated type are constants of a primitive type, and can be parameters of types.
@enum Color::UInt8 RED = 1 GREEN BLUE = 200
@enum Sign::Int8 NEGATIVE = -1 ZERO

rank(::Val{RED}) = 1
rank(::Val{other}) where {other} = 2

println(rank(Val(RED)), " ", rank(Val(BLUE)), " ", Val(GREEN))
println(Int(NEGATIVE), " ", NEGATIVE < ZERO, " ", Sign(-1) === NEGATIVE, " ", typemin(Sign), " ", Color(200))
println(sizeof(RED), " ", isprimitivetype(Color), " ", [RED, BLUE], " ", Dict(RED => 1)[RED])

const LIMIT = Int32(2)^4
const MODULUS = 10^9 + 7
struct Residue{P} end
println(Residue{MODULUS}, " ", Val(Int(LIMIT)))
