# The present, by the clock of the system's time zone.

now(::Type{UTC}) = from_count(DateTime, UNIX_EPOCH + read_clock(0) ÷ 1_000_000)
today() = Date(now())

"A Unix time, and the zone's offset then. Finding that means reading a file."
const LATEST_OFFSET = Ref((0, 0))

function now()
    universal = now(UTC)
    moment = (Dates.value(universal) - UNIX_EPOCH) ÷ 1000
    if LATEST_OFFSET[][1] != moment
        LATEST_OFFSET[] = (moment, zone_offset(moment))
    end
    return universal + Second(LATEST_OFFSET[][2])
end

"The seconds by which local time is ahead of UTC, at a Unix time."
function zone_offset(moment::Int)
    name = lstrip(get(ENV, "TZ", "/etc/localtime"), ':')
    name in ("", "UTC", "UTC0") && return 0
    path = joinpath("/usr/share/zoneinfo", name)
    isfile(path) && return offset_in_zone_file(IOBuffer(read(path)), moment)
    return name == "/etc/localtime" ? 0 : unsupported("the time zone " * name)
end

"Reads a header of the format TZif, and gives its numbers of changes and of offsets, and the size of what else follows."
function read_zone_header(file::IOBuffer, time_size::Int)
    skip(file, 20)
    universal, standard, leaps, changes, offsets, letters = ntuple(_ -> Int(ntoh(read(file, Int32))), 6)
    return (changes, offsets, letters + (time_size + 4) * leaps + standard + universal)
end

function offset_in_zone_file(file::IOBuffer, moment::Int)
    # The file has everything twice: with times of four bytes, and then of eight.
    changes, offsets, rest = read_zone_header(file, 4)
    skip(file, 5changes + 6offsets + rest)
    changes, offsets, rest = read_zone_header(file, 8)
    passed = count(_ -> ntoh(read(file, Int64)) <= moment, 1:changes)
    choices = read(file, changes)
    table = position(file)
    rule = read(skip(file, 6offsets + rest), String)
    passed == changes && ',' in rule && unsupported("a time zone whose file gives summer time only as a rule")
    return Int(ntoh(read(seek(file, table + 6 * (passed == 0 ? 0 : choices[passed])), Int32)))
end
