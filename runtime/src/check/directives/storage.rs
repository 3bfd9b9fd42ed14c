//! Checks the state space, alignment and type that variables and parameters both have.

use super::feature::Feature;
pub(super) use crate::analysis::layout::is_unsized;
use crate::ast::Storage;
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::table::InstructionSet;
use crate::text::Span;
use crate::vocabulary::{ScalarType, StateSpace, TypeClass};

const MAX_VECTOR_BITS: u32 = 128;
const MAX_ARGUMENT_ALIGNMENT: u32 = 128;

pub(super) fn is_opaque(ty: ScalarType) -> bool {
    ty.class() == TypeClass::Opaque
}

/// The lengths of the dimensions, outermost first, with 0 for an open dimension.
pub(super) fn lengths(dimensions: &[Option<u64>]) -> impl Iterator<Item = u64> {
    dimensions.iter().map(|length| length.unwrap_or(0))
}

/// An `.align` can only raise the natural alignment.
pub(super) fn alignment(storage: &Storage) -> u32 {
    storage.element_bytes().max(storage.align.unwrap_or(1))
}

/// The type as it is written, such as `.v2 .u32[4]`.
pub(super) fn type_text(storage: &Storage, dimensions: &[Option<u64>]) -> String {
    let mut text = match storage.vector {
        Some(vector) => format!("{vector} {}", storage.ty),
        None => storage.ty.to_string(),
    };
    for length in dimensions {
        match length {
            Some(length) => text += &format!("[{length}]"),
            None => text += "[]",
        }
    }
    text
}

impl<I: InstructionSet> Checker<'_, I> {
    /// Checks the rules that hold everywhere, even in a prototype.
    #[inline]
    pub(super) fn check_storage(&mut self, storage: &Storage, span: Span) {
        self.check_alignment(storage.align, span);
        match storage.ty {
            ScalarType::B128 => self.require_feature(span, Feature::new("the type `.b128`", 8, 3).on(70)),
            ScalarType::F16x2 => self.require_feature(span, Feature::new("the type `.f16x2`", 4, 2).on(53)),
            ty if is_opaque(ty) => self.require_feature(span, Feature::new(ty.as_str(), 1, 5)),
            _ => {}
        }
        let Some(vector) = storage.vector else { return };
        let ty = storage.ty;
        let bits = 8 * storage.element_bytes();
        if ty == ScalarType::Pred || is_opaque(ty) {
            let error = Diagnostic::new(Code::Type, span, format!("there are no vectors of `{ty}`"));
            self.report(error.with_help(format!("remove `{vector}`, and declare each element by itself")));
        } else if bits > MAX_VECTOR_BITS {
            let message = format!("`{vector} {ty}` has {bits} bits, but a vector has at most {MAX_VECTOR_BITS}");
            self.report(Diagnostic::new(Code::Type, span, message).with_help("declare an array, or several variables"));
        }
    }

    pub(super) fn check_alignment(&mut self, align: Option<u32>, span: Span) {
        if let Some(bytes) = align
            && !bytes.is_power_of_two()
        {
            let message = format!("an alignment is a power of two, and {bytes} is not");
            let next = bytes.checked_next_power_of_two().unwrap_or(1 << 31);
            self.report(Diagnostic::new(Code::Value, span, message).with_help(format!("write `.align {next}`")));
        }
    }

    /// Checks that the state space can hold the type. ptxas checks this only where it allocates, so not in a prototype.
    #[inline]
    pub(super) fn check_allocation(&mut self, storage: &Storage, is_array: bool, span: Span) {
        let Storage { space, ty, vector, .. } = *storage;
        let (message, help): (String, String) = match space {
            StateSpace::Reg if is_array => {
                ("a register cannot be an array".into(), "declare a range such as `%r<4>`, or a `.local` array".into())
            }
            StateSpace::Reg => return,
            _ if ty == ScalarType::Pred => (
                format!("a `.pred` can only be in `.reg`, not in `{space}`"),
                "store it as an integer, with `selp` and `setp`".into(),
            ),
            StateSpace::Param if !is_array && (vector.is_some() || ty == ScalarType::F16x2) => (
                format!("a `.param` cannot have the type `{}`", type_text(storage, &[])),
                format!("declare it as bytes: `.param .align {0} .b8 name[{0}]`", storage.element_bytes()),
            ),
            _ => return,
        };
        self.report(Diagnostic::new(Code::Type, span, message).with_help(help));
    }

    /// Checks the alignment of a `.param` that is passed to or from a `.func`.
    pub(super) fn check_argument_alignment(&mut self, storage: &Storage, span: Span) {
        if storage.space == StateSpace::Param
            && let Some(bytes) = storage.align
            && bytes > MAX_ARGUMENT_ALIGNMENT
        {
            let message =
                format!("a call's `.param` is aligned to at most {MAX_ARGUMENT_ALIGNMENT} bytes, not {bytes}");
            self.report(Diagnostic::new(Code::Value, span, message).with_help("lower the `.align`, or pass a pointer"));
        }
    }

    pub(super) fn check_sampler_mode(&mut self, ty: ScalarType, span: Span) {
        if ty == ScalarType::Samplerref && self.header.texmode_independent == Some(false) {
            let error = Diagnostic::new(Code::Rule, span, "a `.samplerref` needs the independent texturing mode");
            self.report(error.with_help("add `texmode_independent` to `.target`"));
        }
    }
}
