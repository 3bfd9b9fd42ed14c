//! Functions of any length, in the shapes on which analyses of control flow tend to become quadratic.

use std::fmt::Write;

/// A family of functions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Blocks that each skip a part of the next, and hand a value on.
    Chain,
    /// All values are made at the top, live through every block, and are used at the bottom.
    LongLived,
    /// Every block may leave to one label.
    EarlyExits,
    /// Loops within loops, each tested at its bottom.
    NestedDoWhile,
    /// Loops within loops, each tested at its top.
    NestedWhile,
    /// Loops within loops, of which the innermost is also entered from before each of them.
    Irreducible,
    /// One loop, in which a value moves one step against the text in each round.
    Pipeline,
    /// Every block ends in an indexed branch to all of them.
    Interpreter,
}

impl Shape {
    /// Every shape.
    pub const ALL: [Self; 8] = [
        Self::Chain,
        Self::LongLived,
        Self::EarlyExits,
        Self::NestedDoWhile,
        Self::NestedWhile,
        Self::Irreducible,
        Self::Pipeline,
        Self::Interpreter,
    ];

    /// A module with one kernel of `count` parts, which take turns with `registers` registers.
    pub fn module(self, count: usize, registers: usize) -> String {
        let mut top = String::new();
        let mut bottom = Vec::new();
        let mut middle = String::new();
        for part in 0..count {
            let (own, next) = (format!("%r{}", part % registers), format!("%r{}", (part + 1) % registers));
            let store = format!("st.global.u32 [a], {own};");
            let (opening, closing) = match self {
                Self::Chain => (format!("add.u32 {next}, {own}, 1; @p bra L{part}; {store} L{part}:"), String::new()),
                Self::LongLived => {
                    writeln!(top, "mov.u32 {own}, {part};").unwrap();
                    (format!("@p bra L{part}; add.u32 {own}, {own}, 1; L{part}:"), store)
                }
                Self::EarlyExits => (format!("add.u32 {next}, {own}, 1; @p bra end;"), store),
                Self::NestedDoWhile => {
                    (format!("L{part}: add.u32 {own}, {own}, 1;"), format!("{store} @p bra L{part};"))
                }
                Self::NestedWhile => (
                    format!("L{part}: {store} @p bra E{part};"),
                    format!("add.u32 {own}, {own}, 1; bra L{part}; E{part}:"),
                ),
                Self::Irreducible => {
                    writeln!(top, "@p bra inner;").unwrap();
                    (format!("L{part}: add.u32 {own}, {own}, 1;"), format!("{store} @p bra L{part};"))
                }
                Self::Pipeline => (format!("mov.u32 {own}, {next}; @p bra L{part}; L{part}:"), String::new()),
                Self::Interpreter => {
                    (format!("L{part}: add.u32 {next}, {own}, 1; brx.idx {next}, all;"), String::new())
                }
            };
            writeln!(middle, "{opening}").unwrap();
            bottom.push(closing);
        }
        bottom.reverse();
        let bottom = bottom.join("\n");
        let body = match self {
            Self::EarlyExits => format!("{middle}end:\n{bottom}"),
            Self::Pipeline => format!("again:\n{middle}st.global.u32 [a], %r0; @p bra again;"),
            Self::Interpreter => format!("all: .branchtargets L<{count}>;\n{middle}"),
            _ => format!("{top}{middle}inner:\n{bottom}"),
        };
        let header = ".version 9.0\n.target sm_90\n.address_size 64\n";
        format!("{header}.entry k() {{\n.reg .pred p; .reg .b64 a; .reg .b32 %r<4000000000>;\n{body}\nret;\n}}\n")
    }
}
