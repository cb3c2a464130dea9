# A name that two modules export means nothing, unless they mean the same by it.
module Left
import Base: length
export length, pick, LIMIT, promised, count
const LIMIT = 3
pick() = :left
count() = 0
end

module Right
export pick, LIMIT, promised
const LIMIT = 3
pick() = :right
promised() = :kept
end

using .Left, .Right
attempt(f) = try println(f()) catch failure; println(typeof(failure)) end
attempt(() -> pick())
attempt(() -> count())
attempt(() -> (Left.pick(), length("ab"), LIMIT, promised()))
