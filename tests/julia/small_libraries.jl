# Base64, SHA and Logging.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
using Base64, Logging, SHA
for text in ("", "a", "é\xff", "abcd", "x"^64)
    report(base64encode(text), String(base64decode(base64encode(text))), bytes2hex(sha1(text)), bytes2hex(sha256(IOBuffer(text))))
end
report(base64encode(0x0102, 'a'), base64encode(print, 1.5), base64decode("aG\nk="), base64decode("YQ==YQ=="), sha256([0x61]) == sha256("a"))
fails(() -> base64decode("a"))
with_logger(() -> @warn("dropped"), NullLogger())
with_logger(ConsoleLogger(stdout, Logging.Error)) do
    @info "below the level"
end
global_logger(ConsoleLogger(stdout))
@info "shown $(1 + 1)"
report(disable_logging(Logging.Info), Logging.Warn, Info < Warn, current_logger() isa ConsoleLogger)
@info "disabled"
