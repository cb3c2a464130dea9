//! PCRE's named sets of characters, each as the inside of a bracket in the engine's syntax.

/// The set of an escape such as `\d`, by its lower-case letter.
pub fn of_escape(letter: char, is_ascii: bool) -> Option<&'static str> {
    Some(match (letter, is_ascii) {
        ('d', _) => r"\d",
        ('s', false) => r"\s\x{180E}",
        ('s', true) => r"\s",
        ('w', false) => r"\p{L}\p{N}\p{Mn}\p{Pc}",
        ('w', true) => r"\w",
        ('h', false) => r"\t\p{Zs}\x{180E}",
        ('h', true) => r"\t ",
        ('v', false) => r"\n-\r\x{85}\x{2028}\x{2029}",
        ('v', true) => r"\n-\r",
        _ => return None,
    })
}

/// The set of a name such as `[:alpha:]`, for Unicode text. For ASCII the engine knows the names.
pub fn of_posix_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "alnum" => r"\p{L}\p{N}",
        "alpha" => r"\p{L}",
        "ascii" => r"\x00-\x7F",
        "blank" => return of_escape('h', false),
        "cntrl" => r"\p{Cc}",
        "digit" => r"\d",
        "graph" => r"\p{L}\p{M}\p{N}\p{P}\p{S}[\p{Cf}&&[^\x{61C}\x{180E}\x{2066}-\x{2069}]]",
        "lower" => r"\p{Ll}",
        "print" => r"\p{L}\p{M}\p{N}\p{P}\p{S}\p{Zs}[\p{Cf}&&[^\x{61C}\x{2066}-\x{2069}]]",
        "punct" => r"\p{P}[\p{S}&&\x00-\x7F]",
        "space" => return of_escape('s', false),
        "upper" => r"\p{Lu}",
        "word" => return of_escape('w', false),
        "xdigit" => r"0-9A-Fa-f\x{FF10}-\x{FF19}\x{FF21}-\x{FF26}\x{FF41}-\x{FF46}",
        _ => return None,
    })
}
