# pjuliac does not support the size of Named
struct Named
    parts::Tuple{Int,String}
end
println(sizeof(Named))
