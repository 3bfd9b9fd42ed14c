//! A walk over a borrowed tree, in the manner of `syn::visit`.
//!
//! Each method of [`Visit`] calls the free function of the same name, which visits the node's children. Override a
//! method, and call that function to descend further. `visit_name` sees both declarations and uses.

pub(crate) mod traversal;

use crate::ast::*;
use crate::table::{InstructionSet, OperandRef};

macro_rules! call {
    ($visitor:ident.$method:ident $_mutable:ident ($node:expr)) => {
        $visitor.$method($node)
    };
}

macro_rules! define {
    ($($method:ident $_mutable:ident ($visitor:ident, $node:ident: $ty:ident $(<$set:ident>)?) $body:block)+) => {
        /// Visits the nodes of a tree. `I` is its instruction set.
        ///
        /// ```
        /// use ptx_instr::Inst;
        /// use ptx_instr::ast::Label;
        /// use ptx_instr::visit::Visit;
        ///
        /// struct Labels<'ast>(Vec<&'ast str>);
        ///
        /// impl<'ast> Visit<'ast, Inst> for Labels<'ast> {
        ///     fn visit_label(&mut self, label: &'ast Label) {
        ///         self.0.push(&label.name);
        ///     }
        /// }
        ///
        /// let module = ptx_instr::parse(".entry k() { outer: { inner: ret; } }")?;
        /// let mut labels = Labels(Vec::new());
        /// labels.visit_module(&module);
        /// assert_eq!(labels.0, ["outer", "inner"]);
        /// # Ok::<(), ptx_instr::PtxParseError>(())
        /// ```
        pub trait Visit<'ast, I: InstructionSet> {$(
            #[doc = concat!("Called for each [`", stringify!($ty), "`].")]
            fn $method(&mut self, node: &'ast $ty $(<$set>)?) {
                $method(self, node);
            }
        )+}

        $(
            #[doc = concat!("Visits the children of a [`", stringify!($ty), "`].")]
            pub fn $method<'ast, I: InstructionSet, V: Visit<'ast, I> + ?Sized>($visitor: &mut V, $node: &'ast $ty $(<$set>)?) $body
        )+
    };
}

traversal::traversal!(define, operand, OperandRef, fields,);

/// A visitor that calls a closure with each name.
pub(crate) struct Names<F>(pub(crate) F);

impl<'ast, I: InstructionSet, F: FnMut(&'ast Name)> Visit<'ast, I> for Names<F> {
    fn visit_name(&mut self, name: &'ast Name) {
        self.0(name);
    }
}
