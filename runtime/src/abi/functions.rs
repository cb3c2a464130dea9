//! The table of runtime functions, and the other symbols that generated code names.

/// How a parameter or a result travels. Arguments take the System V registers in order (`rdi rsi
/// rdx rcx r8 r9`, `xmm0 xmm1 xmm2`); a result is in `rax`, in `rax` and `rdx`, or in `xmm0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Also a tag or a length.
    Int,
    Float,
    /// Zero-extended to 64 bits.
    Bool,
    /// Zero-extended to 64 bits.
    Char,
    /// A pointer to an object, never null. The runtime keeps its own arguments alive.
    Object,
    /// Two registers: the tag, then the payload.
    Tagged,
    /// The address of constant bytes outside the heap.
    Data,
}

/// What a call may do besides giving its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effects {
    pub reads_heap: bool,
    /// Changes the elements of an array that it is given.
    pub writes_heap: bool,
    /// Reads or changes the outside world or the string being built, so such calls stay in order.
    pub io: bool,
    /// Allocates, and so may move every object and change `r15`.
    pub may_collect: bool,
    /// May stop the program with a back trace, if only for lack of memory.
    pub may_fail: bool,
}

impl Effects {
    pub const PURE: Effects =
        Effects { reads_heap: false, writes_heap: false, io: false, may_collect: false, may_fail: false };

    pub fn is_pure(self) -> bool {
        self == Effects::PURE
    }

    /// Whether the call needs a [`Site`](super::Site).
    pub const fn needs_site(self) -> bool {
        self.may_collect || self.may_fail
    }
}

macro_rules! runtime_functions {
    ($($(#[$doc:meta])* $variant:ident = $name:ident($($parameter:ident),*) $(-> $result:ident)?
        [$($effect:ident),*];)*) => {
        /// A function that generated code calls. None checks what the language checks (types,
        /// indices, domains, negative lengths). All preserve `rbx`, `rbp` and `r12` to `r14`, which
        /// may hold roots only if the call cannot collect.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum RuntimeFn {
            $($(#[$doc])* $variant,)*
        }

        impl RuntimeFn {
            pub const ALL: &[RuntimeFn] = &[$(RuntimeFn::$variant),*];

            /// The name to show in the IR.
            pub const fn name(self) -> &'static str {
                match self {
                    $(RuntimeFn::$variant => stringify!($name),)*
                }
            }

            pub const fn symbol(self) -> &'static str {
                match self {
                    $(RuntimeFn::$variant => concat!("pjl_", stringify!($name)),)*
                }
            }

            pub const fn parameters(self) -> &'static [Kind] {
                match self {
                    $(RuntimeFn::$variant => &[$(Kind::$parameter),*],)*
                }
            }

            pub const fn result(self) -> Option<Kind> {
                match self {
                    $(RuntimeFn::$variant => <[Kind]>::first(&[$(Kind::$result)?]).copied(),)*
                }
            }

            pub const fn effects(self) -> Effects {
                match self {
                    $(RuntimeFn::$variant => Effects { $($effect: true,)* ..Effects::PURE },)*
                }
            }
        }
    };
}

runtime_functions! {
    PrintInt = print_int(Int) [io];
    PrintFloat = print_float(Float) [io];
    PrintChar = print_char(Char) [io];
    PrintString = print_string(Object) [io, reads_heap];
    /// Prints UTF-8 text, given its address and its length in bytes.
    PrintText = print_text(Data, Int) [io];
    PrintValue = print_value(Tagged) [io, reads_heap];
    /// Sends what the `Print` functions write to a new string, until `FinishString`. Does not nest.
    BeginString = begin_string() [io];
    FinishString = finish_string() -> Object [io, may_collect, may_fail];

    /// From the array's tag, its length and the value of every element, which has the element type.
    NewArray = new_array(Int, Int, Tagged) -> Object [may_collect, may_fail];
    /// From the array's tag, its length and the binary logarithm of the size of an element.
    NewZeroedArray = new_zeroed_array(Int, Int, Int) -> Object [may_collect, may_fail];
    /// The same for an array of numbers, which are arbitrary.
    NewBlankArray = new_blank_array(Int, Int, Int) -> Object [may_collect, may_fail];
    /// To an array and an index, from another pair, so many elements; barrier included.
    CopyElements = copy_elements(Object, Int, Object, Int, Int) [reads_heap, writes_heap];
    /// To an address, from another, so many bytes that hold no pointer. The two may overlap.
    MoveBytes = move_bytes(Int, Int, Int) [reads_heap, writes_heap];
    /// From the array's tag, its packed elements (no pointers into the heap) and their number.
    ArrayFromData = array_from_data(Int, Data, Int) -> Object [may_collect, may_fail];
    /// Reads an array of any type, at an index in `0..length`.
    LoadElement = load_element(Object, Int) -> Tagged [reads_heap];
    /// Writes an array of any type, barrier included. The value has the element type.
    StoreElement = store_element(Object, Int, Tagged) [writes_heap];
    /// From the result's tag and two arrays, each of which has that tag or is empty.
    Concat = concat(Int, Object, Object) -> Object [reads_heap, may_collect, may_fail];
    /// The language's `==`. Like Julia's, it overflows the stack on arrays that contain themselves.
    Equal = equal(Tagged, Tagged) -> Bool [reads_heap, may_fail];

    /// Resumes the innermost call that catches, or returns if there is none.
    Unwind = unwind() [io, may_fail];
    /// Whether the latest unwinding came of an overflow of the stack. It says so once.
    TakeOverflow = take_overflow() -> Bool [io];
    /// Ends the program with a back trace, as a failure whose message has been written.
    Abort = abort() [io, may_fail];

    /// -1, 0 or 1 as the integer is less, equal or greater; 2 if the float is NaN.
    CompareIntFloat = compare_int_float(Int, Float) -> Int [];
    /// The exponent may be negative only if the base is 1 or -1.
    IntPow = int_pow(Int, Int) -> Int [];
    /// The quotient of a high and a low word by a third, all unsigned. The high one is less than that.
    DivideWords = divide_words(Int, Int, Int) -> Int [];
    FloatPow = float_pow(Float, Float) -> Float [];
    FloatPowInt = float_pow_int(Float, Int) -> Float [];
    FloatRem = float_rem(Float, Float) -> Float [];
    Floor = floor(Float) -> Float [];
    Ceil = ceil(Float) -> Float [];
    Round = round(Float) -> Float [];
    FloatMin = float_min(Float, Float) -> Float [];
    FloatMax = float_max(Float, Float) -> Float [];
    Exp = exp(Float) -> Float [];
    Log = log(Float) -> Float [];
    Sin = sin(Float) -> Float [];
    Cos = cos(Float) -> Float [];
    Tan = tan(Float) -> Float [];
    Atan = atan(Float) -> Float [];
    /// From `y` and `x`.
    Atan2 = atan2(Float, Float) -> Float [];
    Trunc = trunc(Float) -> Float [];
    Asin = asin(Float) -> Float [];
    Acos = acos(Float) -> Float [];
    Sinh = sinh(Float) -> Float [];
    Cosh = cosh(Float) -> Float [];
    Tanh = tanh(Float) -> Float [];
    Asinh = asinh(Float) -> Float [];
    Acosh = acosh(Float) -> Float [];
    Atanh = atanh(Float) -> Float [];
    Log2 = log2(Float) -> Float [];
    Log10 = log10(Float) -> Float [];
    Log1p = log1p(Float) -> Float [];
    Expm1 = expm1(Float) -> Float [];
    Exp2 = exp2(Float) -> Float [];
    Exp10 = exp10(Float) -> Float [];
    Cbrt = cbrt(Float) -> Float [];
    Hypot = hypot(Float, Float) -> Float [];
    FusedMultiplyAdd = fused_multiply_add(Float, Float, Float) -> Float [];

    /// These need x86-64-v3. Each takes the address of four lanes of each operand, and leaves its results in the first.
    ExpLanes = exp_lanes(Data) [reads_heap, writes_heap];
    TanhLanes = tanh_lanes(Data) [reads_heap, writes_heap];
    LogLanes = log_lanes(Data) [reads_heap, writes_heap];
    Log2Lanes = log2_lanes(Data) [reads_heap, writes_heap];
    SinLanes = sin_lanes(Data) [reads_heap, writes_heap];
    CosLanes = cos_lanes(Data) [reads_heap, writes_heap];
    HypotLanes = hypot_lanes(Data) [reads_heap, writes_heap];
    FloatRemLanes = float_rem_lanes(Data) [reads_heap, writes_heap];
    FloatPowLanes = float_pow_lanes(Data) [reads_heap, writes_heap];
    FloatPowIntLanes = float_pow_int_lanes(Data) [reads_heap, writes_heap];

    /// For a program that is compiled while it runs: the Symbol named by so many bytes from an offset.
    SymbolNumber = symbol_number(Object, Int, Int) -> Int [io, reads_heap];
    /// The reverse. Gives the length of the name, and copies it if the bytes are that many.
    SymbolName = symbol_name(Int, Object) -> Int [io, writes_heap];

    InputInt = input_int() -> Int [io, may_fail];
    InputString = input_string() -> Object [io, may_collect, may_fail];
    InputEof = input_eof() -> Bool [io];
    /// Sleeps this many seconds; not at all if they are negative or NaN.
    Delay = delay(Float) [io];
    Timestamp = timestamp() -> Int [io];

    /// To descriptor 1 or 2, from an array of bytes, an offset and a count.
    WriteStandard = write_standard(Int, Object, Int, Int) [io, reads_heap];
    WriteStandardByte = write_standard_byte(Int, Int) [io];
    FlushOutput = flush_output() [io];
    /// The same for a file, through a buffer. These give 0, or an error's number negated.
    WriteFile = write_file(Int, Object, Int, Int) -> Int [io, reads_heap];
    WriteFileByte = write_file_byte(Int, Int) -> Int [io];
    FlushFile = flush_file(Int) -> Int [io];
    /// Ends the program quietly, with this status.
    Exit = exit(Int) [io];
    /// A Linux system call, by its number. The result is the kernel's, negative for an error.
    SystemCall = system_call(Int, Int, Int, Int) -> Int [io];
    /// One whose first argument is the address of an array's elements.
    SystemCallOnArray = system_call_on_array(Int, Object, Int, Int) -> Int [io, reads_heap, writes_heap];
    /// One whose first two arguments are.
    SystemCallOnArrays = system_call_on_arrays(Int, Object, Object, Int) -> Int [io, reads_heap, writes_heap];
    /// One like `read`, with a descriptor, an array, an offset in bytes and a size. It waits if it must.
    SystemTransfer = system_transfer(Int, Int, Object, Int, Int) -> Int [io, reads_heap, writes_heap];
    /// Copies what fits of an argument, or if the Bool is true of an entry of the environment, into
    /// an array of bytes. Gives its length, or -1 for the index after the last.
    ProcessText = process_text(Bool, Int, Object) -> Int [io, reads_heap, writes_heap];
    RandomSeed = random_seed() -> Int [io];
    AllocatedBytes = allocated_bytes() -> Int [io];

    /// These write at an offset of an array of bytes, with room for 40, and give the length.
    FormatInt = format_int(Int, Object, Int) -> Int [reads_heap, writes_heap];
    FormatFloat = format_float(Float, Object, Int) -> Int [reads_heap, writes_heap];
    /// The float is a Float32's value.
    FormatSingle = format_single(Float, Object, Int) -> Int [reads_heap, writes_heap];
    /// With six digits at most. The Bool says that the float is a Float32's value.
    FormatCompact = format_compact(Float, Bool, Object, Int) -> Int [reads_heap, writes_heap];
    /// These write a finite magnitude with so many decimals at the start of an array with room for it.
    FormatFixed = format_fixed(Float, Int, Object) -> Int [reads_heap, writes_heap];
    FormatScientific = format_scientific(Float, Int, Object) -> Int [reads_heap, writes_heap];
    /// From an array of bytes, an offset, a count and whether to round to a Float32. Text that is
    /// no float gives the NaN whose bits are all set.
    ParseFloat = parse_float(Object, Int, Int, Bool) -> Float [reads_heap];

    /// From an array of bytes, an offset, a count, and a base plus 256 times a type's bits, into two Ints: see `text`.
    ParseInteger = parse_integer(Object, Int, Int, Int, Object) -> Int [reads_heap, writes_heap];
    /// From a text, the characters to mark and to keep, and flags: 1 for only ASCII, 2 for all hex digits.
    /// Writes into an array four times as long, and gives the length.
    EscapeText = escape_text(Object, Object, Object, Int, Object) -> Int [reads_heap, writes_heap];
    /// From an array of bytes, an offset and a count.
    TextWidth = text_width(Object, Int, Int) -> Int [reads_heap];
    IsValidText = is_valid_text(Object, Int, Int) -> Bool [reads_heap];
    /// From the same and a byte: how many bytes come before it, or the count if it is not there.
    FindByte = find_byte(Object, Int, Int, Int) -> Int [reads_heap];
    /// Likewise for the last such byte, or -1.
    FindLastByte = find_last_byte(Object, Int, Int, Int) -> Int [reads_heap];
    /// From two arrays of bytes, each with an offset, and a count: how many of those bytes start alike.
    CommonLength = common_length(Object, Int, Object, Int, Int) -> Int [reads_heap];
    /// The number that the bits of a Julia Char spell, or -1.
    DecodeChar = decode_char(Int) -> Int [];

    /// These take a code point.
    CharCategory = char_category(Int) -> Int [];
    CharWidth = char_width(Int) -> Int [];
    CharUpper = char_upper(Int) -> Int [];
    CharLower = char_lower(Int) -> Int [];
    CharTitle = char_title(Int) -> Int [];
    CharIsUpper = char_is_upper(Int) -> Bool [];
    CharIsLower = char_is_lower(Int) -> Bool [];
    /// From an array of UTF-8, and one as long in which to set the bytes that start graphemes to 1.
    MarkGraphemes = mark_graphemes(Object, Object) [reads_heap, writes_heap];
    /// From a form and an array of UTF-8. Copies what fits of the result into the other array, and
    /// gives its length, or -1 if the text is not valid.
    NormalizeText = normalize_text(Int, Object, Object) -> Int [reads_heap, writes_heap];

    /// A BigInt is an Int and an array of limbs, and the last array gets the result: see `big`.
    BigCompare = big_compare(Int, Object, Int, Object) -> Int [reads_heap];
    BigAdd = big_add(Int, Object, Int, Object, Object) -> Bool [reads_heap, writes_heap];
    BigMultiply = big_multiply(Int, Object, Int, Object, Object) [reads_heap, writes_heap];
    BigDivide = big_divide(Int, Object, Int, Object, Object, Object) [reads_heap, writes_heap];
    BigShift = big_shift(Int, Object, Int, Object) [reads_heap, writes_heap];
    BigBitwise = big_bitwise(Int, Int, Object, Int, Object, Object) -> Bool [reads_heap, writes_heap];
    BigGcd = big_gcd(Int, Object, Int, Object, Object) [reads_heap, writes_heap];
    BigCofactor = big_cofactor(Int, Object, Int, Object, Object) -> Bool [reads_heap, writes_heap];
    BigSquareRoot = big_square_root(Int, Object, Object) [reads_heap, writes_heap];
    BigPowerModulo = big_power_modulo(Int, Object, Int, Object, Object) [reads_heap, writes_heap];
    BigFormat = big_format(Int, Object, Int, Object) -> Int [reads_heap, writes_heap];
    BigParse = big_parse(Object, Int, Object) [reads_heap, writes_heap];

    /// Adds to an array of Float64 the product of two more. An array of Ints says where they lie: see `products`.
    AddProduct = add_product(Object, Object, Object, Object) [reads_heap, writes_heap];

    /// From a pattern's bytes and its flags, the number that names it in the next two: see `regex`.
    RegexCompile = regex_compile(Object, Int) -> Int [io, reads_heap];
    RegexGroups = regex_groups(Int, Object) -> Int [io, reads_heap, writes_heap];
    /// From a number, a mode, an array of bytes with an offset and a count, and an array of spans.
    RegexSearch = regex_search(Int, Int, Object, Int, Int, Object) -> Int [io, reads_heap, writes_heap];
}

impl RuntimeFn {
    /// The function that does the same on four lanes at once, if there is one.
    pub fn on_lanes(self) -> Option<RuntimeFn> {
        use RuntimeFn::*;
        Some(match self {
            Exp => ExpLanes,
            Tanh => TanhLanes,
            Log => LogLanes,
            Log2 => Log2Lanes,
            Sin => SinLanes,
            Cos => CosLanes,
            Hypot => HypotLanes,
            FloatRem => FloatRemLanes,
            FloatPow => FloatPowLanes,
            FloatPowInt => FloatPowIntLanes,
            _ => return None,
        })
    }
}

/// Everything in the runtime that generated code can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    Function(RuntimeFn),
    /// The words at the offsets in [`state`](super::state).
    State,
    /// The slow path of allocation. Preserves the general registers and the low 64 bits of the
    /// `xmm` ones, and updates the roots.
    Collect,
    /// The slow path of the barrier, for a pointer slot. Preserves the same registers.
    RememberPointer,
    /// The same for a tagged slot.
    RememberTagged,
    /// Reports the failure that its site describes, and does not return.
    Fail,
}

impl Symbol {
    pub(crate) const SPECIAL: [Symbol; 5] =
        [Symbol::State, Symbol::Collect, Symbol::RememberPointer, Symbol::RememberTagged, Symbol::Fail];

    /// Every symbol, in the order of [`Symbol::index`].
    pub fn all() -> impl Iterator<Item = Symbol> {
        (0..Symbol::SPECIAL.len() + RuntimeFn::ALL.len()).map(Symbol::at)
    }

    pub(crate) const fn at(index: usize) -> Symbol {
        match index.checked_sub(Symbol::SPECIAL.len()) {
            None => Symbol::SPECIAL[index],
            Some(function) => Symbol::Function(RuntimeFn::ALL[function]),
        }
    }

    pub const fn index(self) -> usize {
        match self {
            Symbol::State => 0,
            Symbol::Collect => 1,
            Symbol::RememberPointer => 2,
            Symbol::RememberTagged => 3,
            Symbol::Fail => 4,
            Symbol::Function(function) => Symbol::SPECIAL.len() + function as usize,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Symbol::Function(function) => function.symbol(),
            Symbol::State => "pjl_state",
            Symbol::Collect => "pjl_collect",
            Symbol::RememberPointer => "pjl_remember_pointer",
            Symbol::RememberTagged => "pjl_remember_tagged",
            Symbol::Fail => "pjl_fail",
        }
    }
}
