//! What each [`RuntimeFn`] does. One definition gives both its thunk and the interpreter's call.

use super::thunks::call_rust;
use super::{ProgramRoots, Stop, abandon, late, unwind};
use crate::abi::{RuntimeFn, Tag, Value};
use crate::fault::Fault;
use crate::heap::Roots;
use crate::io::{decimal, files, number};
use crate::move_bytes::move_bytes;
use crate::state::STATE;
use crate::text::{self, Escapes};
use crate::values::{Array, Style, View, arrays};
use crate::{Runtime, big, io, math, process, products, search, sys, unicode};

/// # Safety
///
/// The array holds bytes, and is not written while the result lives.
unsafe fn text_at<'a>(bytes: Array) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe { core::slice::from_raw_parts(bytes.address_of(0) as *const u8, bytes.len()) }
}

/// # Safety
///
/// The array holds limbs, and is not written while the result lives.
unsafe fn big_at<'a>(head: i64, limbs: Array) -> big::Big<'a> {
    // SAFETY: the caller's promise.
    big::Big::new(head, unsafe {
        core::slice::from_raw_parts(limbs.address_of(0) as *const u64, limbs.len())
    })
}

/// # Safety
///
/// The array holds bytes.
unsafe fn digits_at<'a>(array: Array, start: usize) -> &'a mut number::Digits {
    // SAFETY: the caller's promise.
    unsafe { array.elements(start) }.first_chunk_mut().expect("there is room for a number")
}

/// A parameter, as the interpreter passes it.
trait Parameter {
    /// # Safety
    ///
    /// The next words are a valid value of this type.
    unsafe fn take(words: &mut impl FnMut() -> u64) -> Self;
}

/// A result, as the interpreter gets it.
trait Outcome {
    fn into_words(self) -> [u64; 2];
}

macro_rules! conversions {
    ($($type:ty: |$next:ident| $take:expr, |$value:pat_param| $words:expr;)*) => {$(
        impl Parameter for $type {
            #[allow(unused_unsafe)]
            unsafe fn take($next: &mut impl FnMut() -> u64) -> Self {
                // SAFETY: the caller's promise.
                unsafe { $take }
            }
        }

        impl Outcome for $type {
            fn into_words(self) -> [u64; 2] {
                let $value = self;
                $words
            }
        }
    )*};
}

conversions! {
    (): |_next| (), |()| [0, 0];
    i64: |next| next() as i64, |int| [int as u64, 0];
    usize: |next| next() as usize, |size| [size as u64, 0];
    f64: |next| f64::from_bits(next()), |float| [float.to_bits(), 0];
    Tag: |next| Tag(next()), |tag| [tag.0, 0];
    Array: |next| Array::at(next() as usize), |array| [array.address() as u64, 0];
    Value: |next| Value { tag: Tag(next()), bits: next() }, |value| [value.tag.0, value.bits];
}

macro_rules! define {
    (|$runtime:ident, $roots:ident| $($variant:ident($($parameter:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {
        $(
            #[allow(non_snake_case)]
            pub(super) mod $variant {
                use super::*;

                #[inline(always)]
                #[allow(unused_variables, unused_unsafe, clippy::needless_question_mark, clippy::unit_arg)]
                #[allow(clippy::too_many_arguments)]
                pub unsafe fn perform($runtime: &mut Runtime, $roots: &mut dyn Roots, $($parameter: $type),*) -> Result<$result, Fault> {
                    // SAFETY: the caller passes what the function's entry in `abi` asks for.
                    Ok(unsafe { $body })
                }

                unsafe extern "C" fn serve($($parameter: $type),*) -> $result {
                    // SAFETY: generated code is running, so no other reference is live, and it keeps the contract.
                    let result = unsafe { perform(Runtime::get(), &mut ProgramRoots, $($parameter),*) };
                    result.unwrap_or_else(|fault| abandon(Stop::Fault(fault)))
                }

                #[unsafe(naked)]
                pub unsafe extern "C" fn thunk() {
                    call_rust!(serve, RuntimeFn::$variant.effects().io || RuntimeFn::$variant.effects().needs_site())
                }
            }
        )*

        pub(super) const fn thunk(function: RuntimeFn) -> *const () {
            match function {
                $(RuntimeFn::$variant => $variant::thunk as *const (),)*
            }
        }

        /// # Safety
        ///
        /// The words are arguments that the function's entry in `abi` allows.
        pub(crate) unsafe fn call(runtime: &mut Runtime, function: RuntimeFn, words: &[u64], roots: &mut dyn Roots) -> Result<[u64; 2], Fault> {
            let mut words = words.iter();
            let next = &mut || *words.next().expect("a word for each parameter");
            // SAFETY: the caller's promise.
            unsafe {
                match function {
                    $(RuntimeFn::$variant => $variant::perform(runtime, roots, $(<$type>::take(next)),*).map(Outcome::into_words),)*
                }
            }
        }
    };
}

define! { |runtime, roots|
    PrintInt(int: i64) -> () = runtime.output.int(int)?;
    PrintFloat(float: f64) -> () = runtime.output.float(float)?;
    PrintChar(code: i64) -> () = runtime.output.char(code as u32)?;
    PrintString(string: Array) -> () = runtime.output.chars(string.chars().unwrap_or_default())?;
    PrintText(text: usize, length: usize) -> () =
        runtime.output.bytes(core::slice::from_raw_parts(text as *const u8, length))?;
    PrintValue(value: Value) -> () =
        runtime.printer.print(View::of(value), Style::Plain, &runtime.heap.types, &mut runtime.output)?;
    BeginString() -> () = runtime.output.begin_string()?;
    FinishString() -> Array = runtime.output.finish_string(|text| arrays::string(&mut runtime.heap, text, roots))?;

    NewArray(tag: Tag, length: usize, value: Value) -> Array =
        arrays::filled(&mut runtime.heap, tag, length, value, roots)?;
    NewZeroedArray(tag: Tag, length: usize, logarithm: usize) -> Array =
        arrays::filled(&mut runtime.heap, tag, length, Value::NOTHING, roots)?;
    NewBlankArray(tag: Tag, length: usize, logarithm: usize) -> Array =
        arrays::allocate(&mut runtime.heap, tag, length, roots)?.0;
    CopyElements(to: Array, start: usize, from: Array, first: usize, count: usize) -> () =
        arrays::copy(&mut runtime.heap, (to, start), (from, first), count);
    MoveBytes(to: usize, from: usize, size: usize) -> () = move_bytes(to, from, size);
    ArrayFromData(tag: Tag, data: usize, length: usize) -> Array =
        arrays::from_data(&mut runtime.heap, tag, data as *const u8, length, roots)?;
    LoadElement(array: Array, index: usize) -> Value = array.load(index);
    StoreElement(array: Array, index: usize, value: Value) -> () = arrays::store(&mut runtime.heap, array, index, value);
    Concat(tag: Tag, a: Array, b: Array) -> Array = arrays::concat(&mut runtime.heap, tag, [a, b], roots)?;
    Equal(a: Value, b: Value) -> i64 = runtime.comparer.equal(View::of(a), View::of(b), &runtime.heap.types)?.into();

    Unwind() -> () = unwind();
    TakeOverflow() -> usize = STATE.overflowed.take();
    Abort() -> () = Err(Fault::Aborted)?;

    CompareIntFloat(int: i64, float: f64) -> i64 = math::compare_int_float(int, float);
    IntPow(base: i64, exponent: i64) -> i64 = math::int_pow(base, exponent);
    DivideWords(high: usize, low: usize, divisor: usize) -> usize = math::divide_words(high as u64, low as u64, divisor as u64) as usize;
    FloatPow(base: f64, exponent: f64) -> f64 = math::float_pow(base, exponent);
    FloatPowInt(base: f64, exponent: i64) -> f64 = math::float_pow_int(base, exponent);
    FloatRem(a: f64, b: f64) -> f64 = math::float_rem(a, b);
    Floor(x: f64) -> f64 = math::floor(x);
    Ceil(x: f64) -> f64 = math::ceil(x);
    Round(x: f64) -> f64 = math::round(x);
    FloatMin(a: f64, b: f64) -> f64 = math::float_min(a, b);
    FloatMax(a: f64, b: f64) -> f64 = math::float_max(a, b);
    Exp(x: f64) -> f64 = math::exp(x);
    Log(x: f64) -> f64 = math::log(x);
    Sin(x: f64) -> f64 = math::sin(x);
    Cos(x: f64) -> f64 = math::cos(x);
    Tan(x: f64) -> f64 = math::tan(x);
    Atan(x: f64) -> f64 = math::atan(x);
    Atan2(y: f64, x: f64) -> f64 = math::atan2(y, x);
    Trunc(x: f64) -> f64 = math::trunc(x);
    Asin(x: f64) -> f64 = math::asin(x);
    Acos(x: f64) -> f64 = math::acos(x);
    Sinh(x: f64) -> f64 = math::sinh(x);
    Cosh(x: f64) -> f64 = math::cosh(x);
    Tanh(x: f64) -> f64 = math::tanh(x);
    Asinh(x: f64) -> f64 = math::asinh(x);
    Acosh(x: f64) -> f64 = math::acosh(x);
    Atanh(x: f64) -> f64 = math::atanh(x);
    Log2(x: f64) -> f64 = math::log2(x);
    Log10(x: f64) -> f64 = math::log10(x);
    Log1p(x: f64) -> f64 = math::log1p(x);
    Expm1(x: f64) -> f64 = math::expm1(x);
    Exp2(x: f64) -> f64 = math::exp2(x);
    Exp10(x: f64) -> f64 = math::exp10(x);
    Cbrt(x: f64) -> f64 = math::cbrt(x);
    Hypot(x: f64, y: f64) -> f64 = math::hypot(x, y);
    FusedMultiplyAdd(x: f64, y: f64, z: f64) -> f64 = math::fma(x, y, z);

    ExpLanes(operands: usize) -> () = math::lanes::exp(&mut *(operands as *mut _));
    TanhLanes(operands: usize) -> () = math::lanes::tanh(&mut *(operands as *mut _));
    LogLanes(operands: usize) -> () = math::lanes::log(&mut *(operands as *mut _));
    Log2Lanes(operands: usize) -> () = math::lanes::log2(&mut *(operands as *mut _));
    SinLanes(operands: usize) -> () = math::lanes::sin(&mut *(operands as *mut _));
    CosLanes(operands: usize) -> () = math::lanes::cos(&mut *(operands as *mut _));
    HypotLanes(operands: usize) -> () = math::lanes::hypot(&mut *(operands as *mut _));
    FloatRemLanes(operands: usize) -> () = math::lanes::float_rem(&mut *(operands as *mut _));
    FloatPowLanes(operands: usize) -> () = math::lanes::float_pow(&mut *(operands as *mut _));
    FloatPowIntLanes(operands: usize) -> () = math::lanes::float_pow_int(&mut *(operands as *mut _));

    SymbolNumber(bytes: Array, offset: usize, count: usize) -> i64 =
        late::with_compiler(|compiler| compiler.symbol_number(&bytes.bytes()[offset..offset + count]));
    SymbolName(number: i64, bytes: Array) -> usize = late::with_compiler(|compiler| {
        let name = compiler.symbol_name(number);
        if name.len() == bytes.bytes().len() {
            bytes.elements::<u8>(0).copy_from_slice(name);
        }
        name.len()
    });

    InputInt() -> i64 = runtime.input.int(&mut runtime.output)?;
    InputString() -> Array = arrays::string(&mut runtime.heap, runtime.input.line(&mut runtime.output)?, roots)?;
    InputEof() -> i64 = runtime.input.at_end(&mut runtime.output)?.into();
    Delay(seconds: f64) -> () = io::delay(seconds, &mut runtime.output)?;
    Timestamp() -> i64 = core::arch::x86_64::_rdtsc() as i64;

    WriteStandard(descriptor: usize, bytes: Array, start: usize, count: usize) -> () =
        io::write_standard(descriptor, &bytes.elements(start)[..count], &mut runtime.output)?;
    WriteStandardByte(descriptor: usize, byte: usize) -> () = io::write_standard(descriptor, &[byte as u8], &mut runtime.output)?;
    FlushOutput() -> () = runtime.output.flush()?;
    WriteFile(descriptor: usize, bytes: Array, start: usize, count: usize) -> i64 =
        sys::signed(runtime.files.write(descriptor, &bytes.elements(start)[..count]).map(|()| 0));
    WriteFileByte(descriptor: usize, byte: usize) -> i64 = sys::signed(runtime.files.write(descriptor, &[byte as u8]).map(|()| 0));
    FlushFile(descriptor: usize) -> i64 = sys::signed(runtime.files.flush(descriptor).map(|()| 0));
    Exit(status: usize) -> () = runtime.output.flush().and(Err(Fault::Exit(status as u8)))?;
    SystemCall(call: usize, a: usize, b: usize, c: usize) -> i64 = sys::signed(sys::call_number(call, [a, b, c]));
    SystemCallOnArray(call: usize, a: Array, b: usize, c: usize) -> i64 = sys::signed(sys::call_number(call, [a.address_of(0), b, c]));
    SystemCallOnArrays(call: usize, a: Array, b: Array, c: usize) -> i64 =
        sys::signed(sys::call_number(call, [a.address_of(0), b.address_of(0), c]));
    SystemTransfer(call: usize, descriptor: usize, array: Array, start: usize, size: usize) -> i64 =
        sys::signed(files::transfer(call, descriptor, (array.address_of(0) + start) as *const u8, size));
    ProcessText(of_environment: usize, index: usize, out: Array) -> i64 = {
        let list = if of_environment != 0 { runtime.process.environment } else { runtime.process.arguments };
        process::copy_text(list, index, out.elements(0))
    };
    RandomSeed() -> i64 = process::random_seed();
    AllocatedBytes() -> usize = runtime.heap.allocated_bytes();

    FormatInt(int: i64, out: Array, start: usize) -> usize = number::int(int, digits_at(out, start));
    FormatFloat(x: f64, out: Array, start: usize) -> usize = number::float(x, digits_at(out, start));
    FormatSingle(x: f64, out: Array, start: usize) -> usize = number::single(x as f32, true, digits_at(out, start));
    FormatCompact(x: f64, is_single: usize, out: Array, start: usize) -> usize = decimal::compact(x, is_single != 0, digits_at(out, start));
    FormatFixed(x: f64, decimals: usize, out: Array) -> usize = decimal::fixed(x, decimals, out.elements(0));
    FormatScientific(x: f64, decimals: usize, out: Array) -> usize = decimal::scientific(x, decimals, out.elements(0));
    ParseFloat(bytes: Array, start: usize, count: usize, is_single: usize) -> f64 =
        decimal::parse(&bytes.elements(start)[..count], is_single != 0);

    ParseInteger(bytes: Array, start: usize, count: usize, format: usize, out: Array) -> usize =
        text::parse_integer(&bytes.elements(start)[..count], format as u8, format as u32 >> 8, out.elements(0));
    EscapeText(bytes: Array, marked: Array, kept: Array, flags: usize, out: Array) -> usize = {
        let escapes = Escapes { marked: text_at(marked), kept: text_at(kept), only_ascii: flags & 1 != 0, full_hex: flags & 2 != 0 };
        text::escape(text_at(bytes), &escapes, out.elements(0))
    };
    TextWidth(bytes: Array, start: usize, count: usize) -> usize = text::width(&bytes.elements(start)[..count]);
    IsValidText(bytes: Array, start: usize, count: usize) -> i64 = str::from_utf8(&bytes.elements(start)[..count]).is_ok().into();
    FindByte(bytes: Array, start: usize, count: usize, byte: usize) -> usize =
        search::find_byte(&bytes.elements(start)[..count], byte as u8);
    FindLastByte(bytes: Array, start: usize, count: usize, byte: usize) -> i64 =
        search::find_last_byte(&bytes.elements(start)[..count], byte as u8);
    CommonLength(a: Array, i: usize, b: Array, j: usize, count: usize) -> usize =
        search::common_length(&a.elements(i)[..count], &b.elements(j)[..count]);
    DecodeChar(bits: usize) -> i64 = text::decode(bits as u32);

    CharCategory(code: usize) -> usize = unicode::category(code);
    CharWidth(code: usize) -> usize = unicode::width(code);
    CharUpper(code: usize) -> usize = unicode::upper(code);
    CharLower(code: usize) -> usize = unicode::lower(code);
    CharTitle(code: usize) -> usize = unicode::title(code);
    CharIsUpper(code: usize) -> i64 = unicode::char_of(code).is_some_and(char::is_uppercase).into();
    CharIsLower(code: usize) -> i64 = unicode::char_of(code).is_some_and(char::is_lowercase).into();
    MarkGraphemes(text: Array, marks: Array) -> () = unicode::mark_graphemes(text.elements(0), marks.elements(0));
    NormalizeText(form: usize, text: Array, out: Array) -> i64 =
        unicode::normalize(form, text.elements(0)).map_or(-1, |text| process::copy_out(text.as_bytes(), out.elements(0)));

    BigCompare(a: i64, a_limbs: Array, b: i64, b_limbs: Array) -> i64 =
        big::compare_magnitudes(big_at(a, a_limbs), big_at(b, b_limbs));
    BigAdd(a: i64, a_limbs: Array, b: i64, b_limbs: Array, out: Array) -> i64 =
        big::add(big_at(a, a_limbs), big_at(b, b_limbs), out.elements(0)).into();
    BigMultiply(a: i64, a_limbs: Array, b: i64, b_limbs: Array, out: Array) -> () =
        big::multiply(big_at(a, a_limbs), big_at(b, b_limbs), out.elements(0));
    BigDivide(a: i64, a_limbs: Array, b: i64, b_limbs: Array, quotient: Array, out: Array) -> () =
        big::divide(big_at(a, a_limbs), big_at(b, b_limbs), quotient.elements(0), out.elements(0));
    BigShift(a: i64, a_limbs: Array, count: i64, out: Array) -> () = big::shift(big_at(a, a_limbs), count, out.elements(0));
    BigBitwise(operation: usize, a: i64, a_limbs: Array, b: i64, b_limbs: Array, out: Array) -> i64 =
        big::bitwise(operation, big_at(a, a_limbs), big_at(b, b_limbs), out.elements(0)).into();
    BigGcd(a: i64, a_limbs: Array, b: i64, b_limbs: Array, out: Array) -> () =
        big::gcd(big_at(a, a_limbs), big_at(b, b_limbs), out.elements(0));
    BigCofactor(a: i64, a_limbs: Array, b: i64, b_limbs: Array, out: Array) -> i64 =
        big::cofactor(big_at(a, a_limbs), big_at(b, b_limbs), out.elements(0)).into();
    BigSquareRoot(a: i64, a_limbs: Array, out: Array) -> () = big::square_root(big_at(a, a_limbs), out.elements(0));
    BigPowerModulo(a: i64, a_limbs: Array, b: i64, b_limbs: Array, out: Array) -> () =
        big::power_modulo(big_at(a, a_limbs), big_at(b, b_limbs), out.elements(0));
    BigFormat(a: i64, a_limbs: Array, base: usize, out: Array) -> usize = big::format(big_at(a, a_limbs), base, out.elements(0));
    BigParse(digits: Array, base: usize, out: Array) -> () = big::parse(digits.elements(0), base, out.elements(0));

    AddProduct(result: Array, left: Array, right: Array, layout: Array) -> () =
        products::add_product([result, left, right].map(|array| &*array.elements(0)), layout.elements(0));

    RegexCompile(pattern: Array, flags: usize) -> i64 = runtime.regexes.compile(pattern.elements(0), flags);
    RegexGroups(number: usize, spans: Array) -> usize = runtime.regexes.groups(number, spans.elements(0));
    RegexSearch(number: usize, mode: usize, text: Array, start: usize, count: usize, spans: Array) -> i64 =
        runtime.regexes.search(number, mode, &text.elements(start)[..count], spans.elements(0));
}
