//! The ways of writing inline assembly, and the advice that differs between them.

use super::constraint::LETTERS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dialect {
    /// A statement of a C++ file, which nvcc is to compile.
    Cuda,
    /// A template that writes its operands as `%0`.
    Gcc,
    /// A template that writes its operands as `$0`.
    Llvm,
    /// An `asm!`, whose template has been rewritten with `$0` for `{0}`.
    Rust,
}

impl Dialect {
    /// What an operand's number follows in the template.
    pub fn sigil(self) -> char {
        match self {
            Self::Cuda | Self::Gcc => '%',
            Self::Llvm | Self::Rust => '$',
        }
    }

    /// Whether a statement without outputs is volatile by itself.
    pub fn follows_gcc(self) -> bool {
        self.sigil() == '%'
    }

    /// Rewrites the operands that a message quotes as the user has written them.
    pub fn reword(self, message: &str) -> String {
        if self != Self::Rust {
            return message.into();
        }
        let mut pieces = message.split("`$");
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| match piece.split_once('`') {
            Some((number, rest)) if number.trim_matches(['{', '}']).parse::<usize>().is_ok() => {
                format!("{text}`{{{}}}`{rest}", number.trim_matches(['{', '}']))
            }
            _ => format!("{text}`${piece}"),
        })
    }

    /// How to make the output with this number and constraint letter an input too.
    pub fn make_inout(self, operand: usize, letter: &str) -> String {
        match self {
            Self::Cuda | Self::Gcc => format!("make it `+{letter}`"),
            Self::Llvm => format!("tie an input to it, with the constraint `{operand}`"),
            Self::Rust => "make it `inout`".into(),
        }
    }

    /// How to keep an output with this constraint from sharing the register of an input.
    pub fn make_early_clobber(self, constraint: &str) -> String {
        let letter = constraint.trim_start_matches(['=', '+']);
        match (self, constraint.contains('+')) {
            (Self::Rust, true) => "make it `inout`".into(),
            (Self::Rust, false) => "make it `out`".into(),
            (_, is_input) => format!("make it `{}&{letter}`", if is_input { '+' } else { '=' }),
        }
    }

    pub fn add_memory_clobber(self) -> &'static str {
        match self {
            Self::Cuda | Self::Gcc => "add `\"memory\"` after a third `:`",
            Self::Llvm => "add `~{memory}` to the constraints",
            Self::Rust => "remove the option `nomem`",
        }
    }

    pub fn make_volatile(self) -> &'static str {
        match self {
            Self::Cuda | Self::Gcc => "write `asm volatile`",
            Self::Llvm => "mark it as having side effects",
            Self::Rust => "remove the option `pure`",
        }
    }

    pub fn change_type(self) -> String {
        match self {
            Self::Rust => "its register class sets its width: `reg16`, `reg32` or `reg64`".into(),
            _ => format!("its constraint sets its type: {LETTERS}"),
        }
    }

    pub fn operand_order(self) -> &'static str {
        match self {
            Self::Rust => "operands count from 0, and each `{}` takes the next one",
            _ => "operands count from 0, first the outputs and then the inputs",
        }
    }

    /// The label for the place that a statement's text comes from.
    pub fn expansion_label(self) -> &'static str {
        if self == Self::Llvm { "with the arguments of this call" } else { "in this use of a macro" }
    }
}
