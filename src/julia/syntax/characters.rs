//! Which characters make up names, and the one spelling of each name.

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;
use pjuliac_specialise::Name;

use super::token::Token;

/// The characters that start a name although they are not letters.
const LETTER_LIKE: &str = "⁺⁻⁼⁽⁾₊₋₌₍₎℘⅀⅁⅂⅃⅄∀∂∃∄∅∆∇∎∏∐∑∞∟∠∡∢∫∬∭∮∯∰∱∲∳∿⊤⊥⊾⊿⋀⋁⋂⋃◸◹◺◻◼◽◾◿♯⟀\
    ⟁⟘⟙⦛⦜⦝⦞⦟⦠⦡⦢⦣⦤⦥⦦⦧⦨⦩⦪⦫⦬⦭⦮⦯⦰⦱⦲⦳⦴⨀⨁⨂⨃⨄⨅⨆⨉⨊⨋⨌⨍⨎⨏⨐⨑⨒⨓⨔⨕⨖⨛⨜゛゜𝛁𝛛𝛻𝜕𝜵𝝏\
    𝝯𝞉𝞩𝟃𝟎𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖𝟗𝟘𝟙𝟚𝟛𝟜𝟝𝟞𝟟𝟠𝟡";

/// Superscripts, subscripts and primes.
const OPERATOR_SUFFIXES: &str = "²³¹ʰʲʳʷʸˡˢˣᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵃᵇᵈᵉᵍᵏᵐᵒᵖᵗᵘᵛᵝᵞᵟᵠᵡᵢᵣᵤᵥᵦᵧᵨᵩᵪᶜᶠᶥᶦᶫ\
    ᶰᶸᶻᶿ′″‴‵‶‷⁗⁰ⁱ⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜⱼⱽꜛꜜꜝ";

fn category(character: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(character)
}

pub fn starts_name(character: char) -> bool {
    use GeneralCategory::*;
    if character.is_ascii() {
        return character.is_ascii_alphabetic() || character == '_';
    }
    match category(character) {
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter => true,
        LetterNumber | CurrencySymbol => true,
        OtherSymbol => !matches!(character, '←'..='⇿' | '¦' | '⌿' | '\u{fffc}' | '\u{fffd}'),
        _ => LETTER_LIKE.contains(character),
    }
}

/// For a character outside ASCII.
pub fn continues_name(character: char) -> bool {
    use GeneralCategory::*;
    starts_name(character)
        || is_operator_suffix(character)
        || matches!(category(character), DecimalNumber | ConnectorPunctuation | ModifierSymbol | OtherNumber)
}

pub fn is_operator_suffix(character: char) -> bool {
    use GeneralCategory::*;
    matches!(category(character), NonspacingMark | SpacingMark | EnclosingMark)
        || OPERATOR_SUFFIXES.contains(character)
}

/// Whether a text can be written as a variable, with no `var"..."`.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(starts_name)
        && super::lexer::end_of_name(text, 0) == text.len()
        && !matches!(Token::of_word(text), Token::Keyword(_) | Token::Bool(_))
}

/// The name that a text spells. Julia composes accents, and takes some look-alikes for one another.
pub fn normalised(text: &str) -> Name {
    if text.is_ascii() {
        return Name::new(text);
    }
    let usual = |character| match character {
        '\u{25b}' => 'ε',
        '\u{b5}' => 'μ',
        '\u{b7}' | '\u{387}' => '⋅',
        '\u{2212}' => '-',
        '\u{210f}' => 'ħ',
        other => other,
    };
    let composed = ComposingNormalizerBorrowed::new_nfc().normalize_iter(text.chars().map(usual));
    Name::new(&composed.collect::<String>())
}

/// Whether `show` writes the character itself, and not an escape.
pub fn is_printable(character: char) -> bool {
    use GeneralCategory::*;
    !matches!(
        category(character),
        Control | Format | Surrogate | PrivateUse | Unassigned | LineSeparator | ParagraphSeparator
    )
}
