//! Julia's operators, and how tightly each binds.

/// From the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Assignment,
    Pair,
    Conditional,
    Arrow,
    Or,
    And,
    Comparison,
    PipeLeft,
    PipeRight,
    Range,
    Plus,
    Times,
    Rational,
    Shift,
    /// Of the operators that only stand before an operand, such as `!`.
    Prefix,
    Power,
    /// `::`
    Declaration,
    /// Of a call, an index or a field.
    Postfix,
}

const ARROWS: &str = "←→↔↚↛↜↝↞↠↢↣↤↦↩↪↫↬↮↶↷↺↻↼↽⇀⇁⇄⇆⇇⇉⇋⇌⇍⇎⇏⇐⇒⇔⇚⇛⇜⇝⇠⇢⇴⇶⇷⇸⇹⇺⇻⇼⇽⇾⇿⟵⟶⟷⟹⟺\
    ⟻⟼⟽⟾⟿⤀⤁⤂⤃⤄⤅⤆⤇⤌⤍⤎⤏⤐⤑⤔⤕⤖⤗⤘⤝⤞⤟⤠⥄⥅⥆⥇⥈⥊⥋⥎⥐⥒⥓⥖⥗⥚⥛⥞⥟⥢⥤⥦⥧⥨⥩⥪⥫⥬⥭⥰⥷⥺⧴⬰\
    ⬱⬲⬳⬴⬵⬶⬷⬸⬹⬺⬻⬼⬽⬾⬿⭀⭁⭂⭃⭄⭇⭈⭉⭊⭋⭌￩￫";
const COMPARISONS: &str = "∈∉∊∋∌∍∝∥∦∷∺∻∽∾≁≂≃≄≅≆≇≈≉≊≋≌≍≎≐≑≒≓≖≗≘≙≚≛≜≝≞≟≠≡≢≣≤≥≦≧≨≩≪≫≬≭≮≯≰≱\
    ≲≳≴≵≶≷≸≹≺≻≼≽≾≿⊀⊁⊂⊃⊄⊅⊆⊇⊈⊉⊊⊋⊏⊐⊑⊒⊜⊢⊣⊩⊬⊮⊰⊱⊲⊳⊴⊵⊶⊷⋍⋐⋑⋕⋖⋗⋘⋙⋚⋛⋜⋝⋞⋟⋠⋡\
    ⋢⋣⋤⋥⋦⋧⋨⋩⋪⋫⋬⋭⋲⋳⋴⋵⋶⋷⋸⋹⋺⋻⋼⋽⋾⋿⟂⟈⟉⟒⦷⧀⧁⧡⧣⧤⧥⩦⩧⩪⩫⩬⩭⩮⩯⩰⩱⩲⩳⩵⩶⩷⩸⩹⩺⩻⩼⩽⩾⩿\
    ⪀⪁⪂⪃⪄⪅⪆⪇⪈⪉⪊⪋⪌⪍⪎⪏⪐⪑⪒⪓⪔⪕⪖⪗⪘⪙⪚⪛⪜⪝⪞⪟⪠⪡⪢⪣⪤⪥⪦⪧⪨⪩⪪⪫⪬⪭⪮⪯⪰⪱⪲⪳⪴⪵⪶⪷⪸⪹⪺⪻\
    ⪼⪽⪾⪿⫀⫁⫂⫃⫄⫅⫆⫇⫈⫉⫊⫋⫌⫍⫎⫏⫐⫑⫒⫓⫔⫕⫖⫗⫘⫙⫪⫫⫷⫸⫹⫺";
const RANGES: &str = "…⁝⋮⋯⋰⋱";
const PLUSES: &str = "¦±−∓∔∨∪∸≏⊎⊔⊕⊖⊞⊟⊻⊽⋎⋓⟇⧺⧻⨈⨢⨣⨤⨥⨦⨧⨨⨩⨪⨫⨬⨭⨮⨹⨺⩁⩂⩅⩊⩌⩏⩐⩒⩔⩖⩗⩛⩝⩡⩢⩣";
const TIMES: &str = "·×÷⅋∗∘∙∤∧∩≀⊍⊓⊗⊘⊙⊚⊛⊠⊡⊼⋄⋅⋆⋇⋉⋊⋋⋌⋏⋒⌿▷⟑⟕⟖⟗⦸⦼⦾⦿⧶⧷⨇⨝⨟⨰⨱⨲⨳⨴⨵⨶⨷⨸⨻⨼⨽⩀⩃\
    ⩄⩋⩍⩎⩑⩓⩕⩘⩚⩜⩞⩟⩠⫛\u{387}";
const POWERS: &str = "↑↓⇵⟰⟱⤈⤉⤊⤋⤒⤓⥉⥌⥍⥏⥑⥔⥕⥘⥙⥜⥝⥠⥡⥣⥥⥮⥯￪￬";

/// The precedence and the length of the operator that starts a text. Dots and colons are the lexer's.
pub fn longest_at_start(text: &str) -> Option<(Precedence, usize)> {
    use Precedence::*;
    Some(match text.as_bytes() {
        [b'>', b'>', b'>', b'=', ..] => (Assignment, 4),
        [b'<', b'-', b'-', b'>', ..] => (Arrow, 4),
        [b'<', b'-', b'-', ..] | [b'-', b'-', b'>', ..] => (Arrow, 3),
        [b'=' | b'!', b'=', b'=', ..] => (Comparison, 3),
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'/', b'/', b'=', ..] => (Assignment, 3),
        [b'>', b'>', b'>', ..] => (Shift, 3),
        [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'<' | b'>', b':', ..] => (Comparison, 2),
        [b'+' | b'-' | b'*' | b'/' | b'\\' | b'^' | b'%' | b'&' | b'|' | b'$', b'=', ..] => (Assignment, 2),
        [b'=', b'>', ..] => (Pair, 2),
        [b'|', b'|', ..] => (Or, 2),
        [b'&', b'&', ..] => (And, 2),
        [b'<', b'|', ..] => (PipeLeft, 2),
        [b'|', b'>', ..] => (PipeRight, 2),
        [b'+', b'+', ..] => (Plus, 2),
        [b'/', b'/', ..] => (Rational, 2),
        [b'<', b'<', ..] | [b'>', b'>', ..] => (Shift, 2),
        [b'=' | b'~', ..] => (Assignment, 1),
        [b'<' | b'>', ..] => (Comparison, 1),
        [b'+' | b'-' | b'|' | b'$', ..] => (Plus, 1),
        [b'*' | b'/' | b'\\' | b'%' | b'&', ..] => (Times, 1),
        [b'!', ..] => (Prefix, 1),
        [b'^', ..] => (Power, 1),
        [0x80..=0xff, ..] => return unicode_at_start(text),
        _ => return None,
    })
}

fn unicode_at_start(text: &str) -> Option<(Precedence, usize)> {
    let first = text.chars().next()?;
    let length = first.len_utf8();
    if matches!(first, '÷' | '⊻' | '−') && text[length..].starts_with('=') {
        return Some((Precedence::Assignment, length + 1));
    }
    let classes = [
        (Precedence::Times, TIMES),
        (Precedence::Comparison, COMPARISONS),
        (Precedence::Plus, PLUSES),
        (Precedence::Prefix, "¬√∛∜"),
        (Precedence::Arrow, ARROWS),
        (Precedence::Range, RANGES),
        (Precedence::Power, POWERS),
        (Precedence::Assignment, "≔≕⩴"),
    ];
    let (precedence, _) = classes.into_iter().find(|(_, members)| members.contains(first))?;
    Some((precedence, length))
}

/// The precedence of a name that is an operator.
pub fn precedence(name: &str) -> Option<Precedence> {
    match name {
        ":" | ".." => Some(Precedence::Range),
        "in" | "isa" => Some(Precedence::Comparison),
        _ => {
            let plain = undotted(name).unwrap_or(name);
            let (precedence, length) = longest_at_start(plain)?;
            (super::lexer::end_of_suffix(plain, length) == plain.len()).then_some(precedence)
        }
    }
}

/// `+` for `.+`.
pub fn undotted(name: &str) -> Option<&str> {
    name.strip_prefix('.').filter(|rest| !rest.is_empty() && !rest.starts_with('.'))
}

/// Whether an operator can stand before one operand, as a call.
pub fn is_prefix(name: &str) -> bool {
    let plain = undotted(name).unwrap_or(name);
    matches!(plain, "+" | "-" | "−" | "!" | "~" | "¬" | "√" | "∛" | "∜" | "⋆" | "±" | "∓")
}
