# pjuliac does not support subtypes of `AbstractChar`
struct Letter <: AbstractChar
    code::UInt32
end
