//! The nodes of a function's body: instructions, labels, blocks and directives.

use super::{
    Alias, Comment, Declaration, Function, FunctionDirective, Identity, Loc, LocIntermediate, Name, NodeId, Parameter,
    Quoted, TargetDirective, node, node_enum, parts,
};
use crate::text::{SourceId, Span, Spanned, Token, tokens};

parts! {
    /// One statement of a body. `I` is the instruction set.
    ///
    /// ```
    /// use ptx_instr::Statement;
    ///
    /// let parsed: Vec<Statement> = Statement::parse_all(".reg .pred p; again: @p bra again;")?;
    /// let [Statement::Declaration(_), Statement::Label(label), Statement::Instruction(branch)] = &parsed[..] else {
    ///     panic!("expected three statements");
    /// };
    /// assert_eq!((label.name.as_str(), branch.opcode()), ("again", "bra"));
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub enum Statement<I> {
        /// `@%p1 add.s32 %r1, %r2, 1;`
        Instruction(Instruction<I>),
        /// `loop:`
        Label(Label),
        /// `.reg .b32 %r<8>;`
        Declaration(Declaration),
        /// `{ .. }`, a scope of its own.
        Block(Block<I>),
        /// `.loc 1 12 5`
        Loc(Loc),
        /// `.pragma "nounroll";`
        Pragma(Pragma),
        /// `name: .callprototype _ (.param .b32 _);`
        CallPrototype(CallPrototype),
        /// `name: .calltargets f, g;`
        CallTargets(TargetList),
        /// `name: .branchtargets a, b;`
        BranchTargets(TargetList),
        /// A function's prototype.
        Prototype(Box<Function<I>>),
        /// `.alias g, f;`
        Alias(Alias),
        /// `.target sm_90`, which ptxas also takes in a body.
        Target(TargetDirective),
        /// Text that lenient parsing could not read.
        Invalid(Invalid),
        /// `.loc_intermediate 2 23 6`
        LocIntermediate(LocIntermediate),
        /// `// text`, which an edit has added.
        Comment(Comment),
    }

    /// `@p` or `@!p`: the condition under which an instruction runs.
    #[derive(Eq, Hash)]
    pub struct Guard {
        /// The predicate register.
        pub predicate: Name,
        /// Whether the instruction runs where the predicate is false: `@!p`.
        pub negated: bool,
    }

    /// A member of a [`TargetList`].
    pub struct TargetName {
        /// A label or function, or the stem of a range.
        pub name: Name,
        /// 3 in `case<3>`, which stands for `case0` to `case2`.
        pub count: Option<u32>,
    }
}

node_enum!(Statement {
    Instruction(from Instruction<I>),
    Label(from Label),
    Declaration(from Declaration),
    Block(from Block<I>),
    Loc(from Loc),
    Pragma(from Pragma),
    CallPrototype(from CallPrototype),
    CallTargets,
    BranchTargets,
    Prototype,
    Alias,
    Target,
    Invalid,
    LocIntermediate(from LocIntermediate),
    Comment(from Comment),
});

/// An instruction with its guard.
///
/// The field [`op`](Self::op) has the exact type of the instruction's form. The methods work on an instruction of any
/// form.
///
/// ```
/// use ptx_instr::{Inst, Instruction, ScalarType};
///
/// let add: Instruction = "@!p add.s32 sum, a, 1;".parse()?;
/// assert!(matches!(add.op, Inst::Add(_)));
/// assert!(add.types().eq([ScalarType::S32]));
/// assert_eq!(add.field_text("d").as_deref(), Some("sum"));
/// assert!(add.guard.is_some_and(|guard| guard.negated));
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Instruction<I> {
    /// The condition under which the instruction runs. Few instructions have a guard, so it is boxed.
    #[cfg_attr(feature = "serde", serde(default))]
    pub guard: Option<Box<Guard>>,
    /// The opcode, modifiers and operands.
    pub op: I,
    /// The instruction's place in the source, with its guard.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub span: Span,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) id: Identity,
}

impl<I: PartialEq> PartialEq for Instruction<I> {
    fn eq(&self, other: &Self) -> bool {
        self.guard == other.guard && self.op == other.op
    }
}

impl<I> Spanned for Instruction<I> {
    fn span(&self) -> Span {
        self.span
    }
}

node! {
    /// Statements in braces.
    pub struct Block<I> {
        /// The statements, in order.
        #[cfg_attr(feature = "serde", serde(serialize_with = "super::comment::serialize_without_comments"))]
        #[cfg_attr(feature = "serde", serde(bound(serialize = "I: serde::Serialize")))]
        pub statements: Vec<Statement<I>>,
        #[cfg_attr(feature = "serde", serde(skip))]
        pub(crate) source: SourceId,
    }
}

node! {
    /// A place to branch to.
    pub struct Label {
        /// The name, without its colon.
        pub name: Name,
    }
}

node! {
    /// `.pragma "nounroll";`
    pub struct Pragma {
        /// The strings, which only ptxas interprets.
        pub strings: Vec<Quoted>,
    }
}

node! {
    /// The signature of an indirect call.
    pub struct CallPrototype {
        /// The label by which a call names the prototype.
        pub name: Name,
        /// What the callee returns.
        pub results: Vec<Parameter>,
        /// What the callee takes.
        pub parameters: Vec<Parameter>,
        /// `.noreturn` and the ABI directives.
        pub directives: Vec<FunctionDirective>,
    }
}

node! {
    /// The possible targets of an indirect call or branch. The list prints as its targets alone; the [`Statement`]
    /// around it adds the name and the directive.
    pub struct TargetList {
        /// The label by which an instruction names the list.
        pub name: Name,
        /// The functions or labels.
        pub targets: Vec<TargetName>,
    }
}

node! {
    /// A statement or item that does not parse. Lenient parsing keeps its text, which prints unchanged.
    pub struct Invalid {
        pub(crate) text: String,
    }
}

impl<I> Statement<I> {
    /// Whether the statement only says where the code comes from, as `.loc` does.
    pub(crate) fn is_line_information(&self) -> bool {
        matches!(self, Self::Loc(_) | Self::LocIntermediate(_))
    }
}

impl Invalid {
    /// The statement's source.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the text may have been meant as a declaration or a label.
    pub(crate) fn may_declare(&self) -> bool {
        let mut words = self.text.split_whitespace();
        let first = words.next().unwrap_or_default();
        // A label may lack its colon, and a state space its dot.
        let is_label = !self.text.contains(';') || words.next().is_some_and(|it| it.starts_with(".call"));
        let is_space = matches!(first, "reg" | "param" | "local" | "shared" | "const" | "global");
        first.starts_with('.') || is_space || (is_label && !first.contains(['.', '@']))
    }

    /// The words of the text that may be names which it declares or uses.
    pub(crate) fn possible_names(&self) -> impl Iterator<Item = &str> {
        let words =
            tokens(&self.text, 0..self.text.len()).filter(|(token, _)| matches!(token, Token::Name | Token::Mnemonic));
        words.filter_map(|(_, span)| self.text[span.range()].split('.').next())
    }
}

impl<I> Instruction<I> {
    /// An instruction without a guard, from a form's struct or from any enum that holds one.
    pub fn new(op: impl Into<I>) -> Self {
        Self { guard: None, op: op.into(), span: Span::default(), id: Identity::new() }
    }

    /// The instruction's identity, which a move keeps and a clone does not.
    #[inline]
    pub fn id(&self) -> NodeId {
        self.id.get()
    }
}

impl Guard {
    /// `@predicate`
    pub fn new(predicate: Name) -> Self {
        Self { predicate, negated: false }
    }
}

impl<I> Block<I> {
    /// `{ statements }`
    pub fn new(statements: Vec<Statement<I>>) -> Self {
        Self { statements, source: SourceId::default(), span: Span::default(), id: Identity::new() }
    }
}

impl<I> Default for Block<I> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl Label {
    /// `name:`
    pub fn new(name: Name) -> Self {
        Self { name, span: Span::default(), id: Identity::new() }
    }
}

impl Pragma {
    /// `.pragma "string";`
    pub fn new(string: Quoted) -> Self {
        Self { strings: vec![string], span: Span::default(), id: Identity::new() }
    }
}

impl CallPrototype {
    /// A prototype without parameters or results.
    pub fn new(name: Name) -> Self {
        Self {
            name,
            results: Vec::new(),
            parameters: Vec::new(),
            directives: Vec::new(),
            span: Span::default(),
            id: Identity::new(),
        }
    }
}

impl TargetList {
    /// The list `name` of these labels or functions.
    pub fn new(name: Name, targets: Vec<TargetName>) -> Self {
        Self { name, targets, span: Span::default(), id: Identity::new() }
    }
}

impl From<Name> for TargetName {
    fn from(name: Name) -> Self {
        Self { name, count: None }
    }
}
