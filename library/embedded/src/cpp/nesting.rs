//! Follows the braces and parentheses of C++ just far enough to tell what kind of place an `asm` stands in.

use super::lexer::{Kind, Token};

#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    braces: usize,
    /// How many braces are open at a `__device__` or `__global__`, while its function lasts.
    device_braces: Option<usize>,
    parentheses: usize,
    /// How many parentheses are open at an `if`, `for` or `while`, until its condition ends.
    condition_parentheses: Option<usize>,
    /// Whether the last token can end a declarator, as the `)` of `int f(int)` does.
    pub follows_declarator: bool,
}

impl Nesting {
    pub fn is_in_device_function(self) -> bool {
        self.device_braces.is_some()
    }

    pub fn pass(&mut self, token: &Token<'_>) {
        self.follows_declarator = token.is("]") || token.kind == Kind::Name && !token.is("else") && !token.is("do");
        match (token.kind, &*token.text) {
            (Kind::Punctuation, "{") => self.braces += 1,
            (Kind::Punctuation, end @ ("}" | ";")) => {
                self.braces = self.braces.saturating_sub(usize::from(end == "}"));
                self.device_braces.take_if(|braces| *braces >= self.braces);
            }
            (Kind::Punctuation, "(") => self.parentheses += 1,
            (Kind::Punctuation, ")") => {
                self.parentheses = self.parentheses.saturating_sub(1);
                let ended = self.condition_parentheses.take_if(|open| *open >= self.parentheses);
                self.follows_declarator = ended.is_none();
            }
            (Kind::Name, "if" | "for" | "while") => self.condition_parentheses = Some(self.parentheses),
            // Projects wrap the mark in a macro such as `CUTLASS_DEVICE`.
            (Kind::Name, name) if matches!(name, "__device__" | "__global__") || name.contains("_DEVICE") => {
                self.device_braces.get_or_insert(self.braces);
            }
            _ => {}
        }
    }
}
