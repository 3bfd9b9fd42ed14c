//! The static description that `ptx_instr!` emits for each form.

use super::{
    Declared, IndirectAccess, MAX_MODIFIERS, Place, Position, Presence, RegisterCount, Requirement, Role, Rule, Shapes,
    StatedEffect, Term, Vocabulary, lanes,
};

/// What each modifier of a form holds: 0 if it is absent, and else its choice, counted from 1.
pub type Values = [u16; MAX_MODIFIERS];

/// The forms of an instruction set, nested as its enums are.
pub enum Table {
    Form(&'static Syntax),
    /// The forms of a block, with their first words.
    Block(&'static [&'static str], &'static [&'static Table]),
    Set(&'static [&'static Table]),
    /// Those of the spec that the text is parsed with.
    Loaded,
}

/// One form.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// Of its struct.
    pub name: &'static str,
    /// The module that its struct is in.
    pub module: &'static str,
    /// Whether it is a form of `ptx_instr::isa`.
    pub is_builtin: bool,
    /// The instruction's dotted name, unless the first word is one of several.
    pub opcode: &'static str,
    /// The manual's line.
    pub line: &'static str,
    /// Whether the enum of forms holds it in a `Box`.
    pub is_boxed: bool,
    /// The first is the opcode. After the mnemonic's come those that stand on operands.
    pub modifiers: &'static [Modifier],
    pub operands: &'static [Slot],
    pub requirements: &'static [Requirement],
    pub rules: &'static [Rule],
    /// The modifiers whose set must have the same member throughout a function.
    pub uniform: &'static [u8],
    /// How it bears on its kernel's budget of registers.
    pub registers: &'static [RegisterCount],
    /// `None` if none are stated.
    pub effects: Option<&'static [StatedEffect]>,
    pub indirect_accesses: &'static [IndirectAccess],
    /// What its block declares.
    pub vocabulary: &'static Vocabulary,
}

pub struct Modifier {
    /// Empty for a fixed word.
    pub field: &'static str,
    /// The field's type as Rust spells it.
    pub rust_type: &'static str,
    /// The set's name in the manual's line, if it is a set.
    pub placeholder: &'static str,
    pub choices: Choices,
    pub presence: Presence,
    pub position: Position,
}

#[derive(Clone, Copy)]
pub enum Choices {
    /// Each is one or more words with their dots: `.relaxed.sys`. Then, for a set, its enum's variants in Rust.
    Words(&'static [&'static str], &'static str),
    Lanes {
        prefix: char,
        digits: u8,
        radix: u8,
    },
}

/// One operand of a form. Members of tuples, pairs and vectors are slots of their own.
#[derive(Clone, Copy)]
pub struct Slot {
    /// Empty for `_` and for a number.
    pub field: &'static str,
    /// As the manual spells it.
    pub name: &'static str,
    pub place: Place,
    pub presence: Presence,
    /// What the notation allows. Declarations narrow it.
    pub shapes: Shapes,
    /// The only values that it can have, if any.
    pub values: &'static [i64],
    /// The indices of its modifiers.
    pub selector: Option<u8>,
    pub minus: Option<u8>,
    /// When an optional operand is there.
    pub present: Option<&'static Term>,
    /// The role without a declaration.
    pub role: Role,
    pub declarations: &'static [Declared],
}

impl Modifier {
    pub const fn fixed(words: &'static [&'static str], position: Position) -> Self {
        let choices = Choices::Words(words, "");
        Self { field: "", rust_type: "", placeholder: "", choices, presence: Presence::Required, position }
    }

    /// The choices, unless they are too many to list.
    pub fn words(&self) -> &'static [&'static str] {
        match self.choices {
            Choices::Words(words, _) => words,
            Choices::Lanes { .. } => &[],
        }
    }

    /// The chosen words. Empty if absent.
    pub fn word(&self, value: u16) -> &'static str {
        self.words().get(usize::from(value).wrapping_sub(1)).unwrap_or(&"")
    }

    pub fn count(&self) -> u16 {
        match self.choices {
            Choices::Words(words, _) => words.len() as u16,
            Choices::Lanes { digits, radix, .. } => u16::from(radix).pow(digits.into()),
        }
    }

    /// Whether its field is a `bool`.
    pub(crate) fn is_flag(&self) -> bool {
        self.rust_type == "bool"
    }

    pub(crate) fn find(&self, text: &str) -> Option<u16> {
        let index = match self.choices {
            Choices::Words(words, _) => words.iter().position(|word| *word == text)? as u16,
            Choices::Lanes { prefix, digits, radix } => lanes::read(text, prefix, digits, radix)?,
        };
        Some(index + 1)
    }

    #[inline]
    pub fn write(&self, value: u16, out: &mut String) {
        match self.choices {
            _ if value == 0 => {}
            Choices::Words(words, _) => out.push_str(words[usize::from(value) - 1]),
            Choices::Lanes { prefix, digits, radix } => lanes::write(value - 1, prefix, digits, radix, out),
        }
    }

    pub(crate) fn text(&self, value: u16) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }
}

impl Slot {
    /// A required operand that takes any value.
    pub const VALUE: Self = Self {
        field: "",
        name: "",
        place: Place::Next,
        presence: Presence::Required,
        shapes: Shapes::VALUE,
        values: &[],
        selector: None,
        minus: None,
        present: None,
        role: Role::Read,
        declarations: &[],
    };
}

impl Syntax {
    /// Whether the module of this path holds a built-in instruction.
    pub const fn is_builtin_module(path: &str) -> bool {
        const ISA: &str = "ptx_instr::isa::";
        matches!(path.as_bytes().first_chunk::<{ ISA.len() }>(), Some(b"ptx_instr::isa::"))
    }

    /// The opcode and the modifiers that follow it.
    pub fn mnemonic(&self) -> &'static [Modifier] {
        let length = self.modifiers.iter().take_while(|modifier| modifier.position != Position::OnOperand).count();
        &self.modifiers[..length]
    }

    /// The mnemonic that has these values, in the order of the Syntax line. Fixed words need no value.
    pub(crate) fn spell(&self, values: &Values) -> String {
        let words = self.mnemonic().iter().zip(values);
        words.map(|(modifier, value)| modifier.word(if modifier.field.is_empty() { 1 } else { *value })).collect()
    }
}

/// The words of a choice, each with its dot.
pub(crate) fn split_words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let length = rest.bytes().skip(1).position(|byte| byte == b'.').map_or(rest.len(), |at| at + 1);
        let word;
        (word, rest) = rest.split_at(length);
        (!word.is_empty()).then_some(word)
    })
}

/// Words are short and mostly differ, so a call of `memcmp` would be most of the cost.
#[inline]
pub(crate) fn same(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b)
}

impl Modifier {
    pub(crate) fn has_word(&self, word: &str) -> bool {
        let is_in = |choice: &&str| {
            same(choice, word) || (choice.len() > word.len() + 1 && split_words(choice).any(|it| same(it, word)))
        };
        self.words().iter().any(is_in)
    }
}
