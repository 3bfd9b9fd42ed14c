//! A form's Syntax line as data: its modifiers and operands, with the facts that apply to it.

use super::{
    Computation, Declaration, IndirectAccess, Order, RegisterCount, Requirement, Role, Rule, Shapes, StatedEffect,
    Term, lanes,
};
use crate::MAX_MODIFIERS;
use crate::vocabulary::Vocabulary;

/// The modifiers of one statement: for each modifier of its form, 0 if it is absent, or else its choice from 1 on.
pub type Values = [u16; MAX_MODIFIERS];

/// The table of one form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Syntax {
    /// The name of the form's struct: `FmaF32`.
    pub name: &'static str,
    /// The path of the Rust module that has the struct. Empty for a form of a spec.
    pub module: &'static str,
    /// Whether it is a form of `ptx_instr::isa`, whose facts are complete.
    pub is_builtin: bool,
    /// The instruction's opcode: `cp.async`. Empty if the line begins with a set of opcodes.
    pub opcode: &'static str,
    /// The manual's line, evenly spaced.
    pub line: &'static str,
    /// Whether the enum of forms holds the struct in a `Box`.
    pub is_boxed: bool,
    /// The opcode, then the other words of the mnemonic, then the selectors and signs of operands.
    pub modifiers: &'static [Modifier],
    /// The operands. Each member of a tuple, a pair or a vector that the line spells out is one.
    pub operands: &'static [Slot],
    /// The `requires(..)` facts.
    pub requirements: &'static [Requirement],
    /// The `rule(..)` facts.
    pub rules: &'static [Rule],
    /// The modifiers that `uniform(..)` names: each must have the same choice throughout a function.
    pub uniform: &'static [u8],
    /// The `registers(..)` facts.
    pub registers: &'static [RegisterCount],
    /// The `effects(..)` facts. `None` if the form has no such fact, not even `effects(none)`.
    pub effects: Option<&'static [StatedEffect]>,
    /// The accesses in `effects(..)`, to memory that a descriptor or a handle leads to.
    pub indirect_accesses: &'static [IndirectAccess],
    /// The `computes(..)` facts. For each result, the first whose condition holds applies.
    pub computations: &'static [Computation],
    /// The `orders(..)` facts. `None` if the form has no such fact, not even `orders(none)`.
    pub orders: Option<&'static [Order]>,
    /// The types and special registers that the form's block or spec declares.
    pub vocabulary: &'static Vocabulary,
}

/// The opcode, a modifier, or the selector or sign of an operand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Modifier {
    /// The name of its field in the form's struct. Empty for a fixed word, which has none.
    pub field: &'static str,
    /// The field's type as Rust spells it: `bool`, `Rnd` or `Option<Rnd>`.
    pub rust_type: &'static str,
    /// The name of its set in the Syntax line: `.rnd`. Empty for a fixed word and for a flag.
    pub placeholder: &'static str,
    /// What can be written for it.
    pub choices: Choices,
    /// Whether it must be written.
    pub presence: Presence,
    /// Where it can stand.
    pub position: Position,
}

/// What can be written for a modifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choices {
    /// The spellings, each of one or more words with their dots: `.relaxed.sys`. An opcode has no dot.
    Words(&'static [&'static str]),
    /// A [lane selector](lanes), which has too many spellings to list.
    Lanes {
        /// The letter after the dot.
        prefix: char,
        /// How many digits follow the letter.
        digits: u8,
        /// How many values each digit has.
        radix: u8,
    },
}

/// Whether a modifier or an operand must be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It must be written.
    Required,
    /// It may be left out.
    Optional,
    /// It is written exactly when the one before is, as `.scope` is in `{.sem.scope}`.
    WithPrevious,
}

/// Where a modifier stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// In the opcode or directly after it, where it cannot move.
    Head,
    /// Anywhere after the head.
    Free,
    /// On an operand, as a selector or a minus sign.
    OnOperand,
}

/// The place of one operand in a form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// The name of its field in the form's struct. Empty for a literal `_` or number, which has none.
    pub field: &'static str,
    /// Its name in the Syntax line.
    pub name: &'static str,
    /// The punctuation that joins it to the operand before.
    pub place: Place,
    /// Whether it must be written.
    pub presence: Presence,
    /// How the Syntax line lets it be written. Declarations narrow that.
    pub shapes: Shapes,
    /// The only numbers that it can be, if the block lists any.
    pub values: &'static [i64],
    /// The index of the modifier that follows it, as `.asel` does in `a{.asel}`.
    pub selector: Option<u8>,
    /// The index of the modifier that is its minus sign, as in `{-}a`.
    pub minus: Option<u8>,
    /// For an optional operand, the condition under which it is written, if that is known.
    pub present: Option<&'static Term>,
    /// Its role where no declaration applies, inferred from the Syntax line.
    pub role: Role,
    /// What `operands(..)` says about it. The first declaration whose condition holds applies.
    pub declarations: &'static [Declaration],
}

/// How an operand is joined to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// After a comma, or as the first.
    Next,
    /// `p` in `d|p`.
    AfterPipe,
    /// `a` in `[a, b]`.
    TupleFirst,
    /// `b` in `[a, b]`.
    TupleNext,
    /// `a` in `{a, b}`.
    VectorFirst,
    /// `b` in `{a, b}`.
    VectorNext,
}

impl Syntax {
    /// The opcode and the modifiers that follow it, without those on operands.
    #[inline]
    pub fn mnemonic(&self) -> &'static [Modifier] {
        let length = self.modifiers.iter().take_while(|modifier| modifier.position != Position::OnOperand).count();
        &self.modifiers[..length]
    }

    /// The mnemonic that has these values, in the order of the Syntax line. Fixed words need no value.
    pub fn spell(&self, values: &Values) -> String {
        let words = self.mnemonic().iter().zip(values);
        words.map(|(modifier, value)| modifier.word(if modifier.field.is_empty() { 1 } else { *value })).collect()
    }
}

impl Modifier {
    /// A word that every statement of the form has. `words` holds just that word.
    pub const fn fixed(words: &'static [&'static str], position: Position) -> Self {
        let choices = Choices::Words(words);
        Self { field: "", rust_type: "", placeholder: "", choices, presence: Presence::Required, position }
    }

    /// The spellings. Empty for a lane selector.
    #[inline]
    pub fn words(&self) -> &'static [&'static str] {
        match self.choices {
            Choices::Words(words) => words,
            Choices::Lanes { .. } => &[],
        }
    }

    /// The spelling of a [value](Values). Empty for an absent modifier, and for a lane selector.
    #[inline]
    pub fn word(&self, value: u16) -> &'static str {
        self.words().get(usize::from(value).wrapping_sub(1)).unwrap_or(&"")
    }

    /// The number of choices.
    pub fn count(&self) -> u16 {
        match self.choices {
            Choices::Words(words) => words.len() as u16,
            Choices::Lanes { digits, radix, .. } => u16::from(radix).pow(digits.into()),
        }
    }

    /// Whether it is an optional word, whose field is a `bool`.
    #[inline]
    pub fn is_flag(&self) -> bool {
        self.rust_type == "bool"
    }

    /// The name of its set's type in Rust, without any `Option`. `None` for a fixed word and for a flag.
    pub fn set_type(&self) -> Option<&'static str> {
        let name = self.rust_type.strip_prefix("Option<").map_or(self.rust_type, |rest| rest.trim_end_matches('>'));
        if name.is_empty() || self.is_flag() { None } else { Some(name) }
    }

    /// The [value](Values) that is spelled `text`.
    #[inline]
    pub fn find(&self, text: &str) -> Option<u16> {
        let index = match self.choices {
            Choices::Words(words) => words.iter().position(|word| *word == text)? as u16,
            Choices::Lanes { prefix, digits, radix } => lanes::read(text, prefix, digits, radix)?,
        };
        Some(index + 1)
    }

    /// Whether any choice has this single word, with its dot.
    #[inline]
    pub fn has_word(&self, word: &str) -> bool {
        let is_in = |choice: &&str| {
            same(choice, word) || (choice.len() > word.len() + 1 && split_words(choice).any(|it| same(it, word)))
        };
        self.words().iter().any(is_in)
    }

    /// Appends the spelling of a [value](Values), even that of a lane selector.
    #[inline]
    pub fn write(&self, value: u16, out: &mut String) {
        match self.choices {
            _ if value == 0 => {}
            Choices::Words(words) => out.push_str(words[usize::from(value) - 1]),
            Choices::Lanes { prefix, digits, radix } => lanes::write(value - 1, prefix, digits, radix, out),
        }
    }

    /// What [`write`](Self::write) appends.
    pub fn text(&self, value: u16) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }
}

/// The Rust type of an operand's field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    /// `Operand`
    Value,
    /// `Option<Operand>`
    OptionalValue,
    /// `Address`
    Address,
    /// `Option<Address>`
    OptionalAddress,
    /// `Vec<Operand>`, which is empty for an absent list.
    List,
}

impl Slot {
    /// The type of its field. `None` for a literal `_` or number, which has no field.
    pub fn field_type(&self) -> Option<FieldType> {
        Some(match (self.shapes, self.presence) {
            _ if self.field.is_empty() => return None,
            (Shapes::LIST, _) => FieldType::List,
            (Shapes::ADDRESS, Presence::Required) => FieldType::Address,
            (Shapes::ADDRESS, _) => FieldType::OptionalAddress,
            (_, Presence::Required) => FieldType::Value,
            _ => FieldType::OptionalValue,
        })
    }
}

impl Choices {
    /// Whether a field that holds one of these takes two bytes, and not one.
    pub fn is_wide(self) -> bool {
        match self {
            Self::Words(words) => needs_two_bytes(words.len()),
            Self::Lanes { .. } => true,
        }
    }
}

/// Whether the enum of a set with this many members takes two bytes, and not one.
pub fn needs_two_bytes(members: usize) -> bool {
    members > usize::from(u8::MAX)
}

/// Splits a mnemonic or a choice into its words, each with its dot.
#[inline]
pub fn split_words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let length = rest.bytes().skip(1).position(|byte| byte == b'.').map_or(rest.len(), |at| at + 1);
        let word;
        (word, rest) = rest.split_at(length);
        (!word.is_empty()).then_some(word)
    })
}

/// `a == b`, without calling `memcmp`. Words are short and mostly differ, so that call would be most of the cost.
#[inline]
pub fn same(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b)
}
