//! The traits that nodes share.

use std::any::Any;
use std::fmt::{self, Debug};

use crate::syntax::Forms;
use crate::view::Form;
use crate::{PtxParseError, PtxToken, PtxTokenStream, Span};

/// A node that can be read from tokens. Each also implements `FromStr`, for text that holds nothing else.
pub trait PtxParser: Sized {
    /// Reads one node, and leaves the stream just after it.
    ///
    /// # Errors
    /// If the next tokens are not such a node.
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError>;
}

/// A node that can be written as PTX from the tree alone, in the canonical layout.
///
/// `Display` gives the same text, except that a module's keeps the source of all that is unchanged.
pub trait PtxUnparser {
    /// Appends the node's text.
    fn unparse(&self, out: &mut String);

    /// The node's text.
    fn to_ptx(&self) -> String {
        let mut out = String::new();
        self.unparse(&mut out);
        out
    }

    /// The node's tokens. Their spans are places in [`to_ptx`](Self::to_ptx).
    fn to_tokens(&self) -> Vec<PtxToken> {
        PtxTokenStream::new(&self.to_ptx()).collect()
    }
}

/// A node that knows where it was parsed from.
pub trait Spanned {
    /// Its place in the source, from its first token to its last.
    fn span(&self) -> Span;
}

/// A choice of instruction forms: one form, the enum of a `ptx_instr!` block, or an `instruction_set!`.
///
/// Only those macros implement it.
pub trait InstructionSet: Forms + Clone + Debug + PartialEq + Send + Sync + 'static {
    /// Every form of the set, in the order in which they are tried.
    fn forms() -> Vec<Form> {
        let mut forms = Vec::new();
        Self::TABLE.for_each(None, &mut |syntax, _| forms.push(Form(syntax)));
        forms
    }

    /// The form's struct, if it is an `F`. This looks through every enum and box on the way.
    fn downcast_ref<F: Any>(&self) -> Option<&F> {
        (self.fields() as &dyn Any).downcast_ref()
    }

    /// The form's struct, to change it, if it is an `F`.
    fn downcast_mut<F: Any>(&mut self) -> Option<&mut F> {
        (self.fields_mut() as &mut dyn Any).downcast_mut()
    }
}

impl<I: Forms + Clone + Debug + PartialEq + Send + Sync + 'static> InstructionSet for I {}

impl<I: InstructionSet> Spanned for I {
    fn span(&self) -> Span {
        self.fields().span()
    }
}

/// `Display` for a node.
pub fn display(node: &dyn PtxUnparser, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.pad(&node.to_ptx())
}

/// `FromStr` for a node.
pub fn from_str<T: PtxParser>(text: &str) -> Result<T, PtxParseError> {
    let mut stream = PtxTokenStream::new(text);
    let node = T::parse(&mut stream)?;
    stream.finish(PtxTokenStream::end_of_input)?;
    Ok(node)
}
