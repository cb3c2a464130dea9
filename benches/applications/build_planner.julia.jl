# Orders tasks by their dependencies, and finds the longest chain and all that each task needs.
struct Job
    name::String
    minutes::Int
    needs::Vector{String}
end

function jobs(count, seed)
    needs(i) = unique(["job$(mod1(i * k * seed + k^3, i - 1))" for k in 1:min(i - 1, 4)])
    return Dict("job$i" => Job("job$i", 1 + i * seed % 17, needs(i)) for i in 1:count)
end

function in_order(all)
    waiting = Dict(name => length(job.needs) for (name, job) in all)
    users = Dict(name => String[] for name in keys(all))
    for job in values(all), need in job.needs
        push!(users[need], job.name)
    end
    ready = sort([name for (name, count) in waiting if count == 0])
    order = String[]
    while !isempty(ready)
        name = popfirst!(ready)
        push!(order, name)
        for user in users[name]
            waiting[user] -= 1
            waiting[user] == 0 && push!(ready, user)
        end
    end
    length(order) == length(all) || error("the jobs form a cycle")
    return order
end

function main(n)
    longest = needed = 0
    for seed in 1:n
        all = jobs(800, seed)
        finish = Dict{String,Int}()
        beneath = Dict{String,Set{String}}()
        for name in in_order(all)
            job = all[name]
            finish[name] = job.minutes + maximum((finish[need] for need in job.needs); init = 0)
            beneath[name] = union(Set(job.needs), (beneath[need] for need in job.needs)...)
        end
        longest += maximum(values(finish))
        needed += sum(length, values(beneath))
    end
    println(longest, " ", needed)
end

main(parse(Int, readline()))
