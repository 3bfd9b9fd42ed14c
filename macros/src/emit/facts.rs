//! Facts as constant expressions of the runtime's types.

use proc_macro2::TokenStream;
use ptx_instr_notation::model::{
    Access, Declaration, IndirectAccess, Kind, RegisterCount, Requirement, Rule, Run, Space, StatedEffect, Target,
    Term, TypeOf, Version, Written,
};
use quote::quote;

use super::Emitter;
use super::value::{Value, optional};

impl Emitter<'_> {
    pub(super) fn rule(&self, rule: &Rule) -> TokenStream {
        let when = rule.when.expression();
        let then = rule.then.expression();
        let message = optional(rule.message.as_ref().map(|message| self.origins.literal(message)));
        quote!(__::Rule { when: #when, then: #then, message: #message })
    }
}

impl Value for Requirement {
    fn expression(&self) -> TokenStream {
        let when = self.when.expression();
        let version = self.version.expression();
        let targets = self.targets.expression();
        quote!(__::Requirement { when: #when, version: #version, targets: #targets })
    }
}

impl Value for RegisterCount {
    fn expression(&self) -> TokenStream {
        let when = self.when.expression();
        let usage = self.usage.expression();
        let count = self.count.expression();
        quote!(__::RegisterCount { when: #when, usage: #usage, count: #count })
    }
}

impl Value for StatedEffect {
    fn expression(&self) -> TokenStream {
        let when = self.when.expression();
        let effect = self.effect.expression();
        quote!(__::StatedEffect { when: #when, effect: #effect })
    }
}

impl Value for IndirectAccess {
    fn expression(&self) -> TokenStream {
        let when = self.when.expression();
        let operand = self.operand;
        let access = self.access.expression();
        quote!(__::IndirectAccess { when: #when, operand: #operand, access: #access })
    }
}

impl Value for Version {
    fn expression(&self) -> TokenStream {
        let Self { major, minor } = self;
        quote!(__::Version::new(#major, #minor))
    }
}

impl Value for Target {
    fn expression(&self) -> TokenStream {
        let number = self.number;
        let features = self.features.expression();
        quote!(__::Architecture::new(#number, #features))
    }
}

impl Value for Declaration {
    fn expression(&self) -> TokenStream {
        let when = self.when.expression();
        let role = self.role.expression();
        let kinds = self.kinds.expression();
        quote!(__::Declared { when: #when, role: #role, kinds: #kinds })
    }
}

impl Value for Kind {
    fn expression(&self) -> TokenStream {
        let variant = match self {
            Self::Typed { ty, wider, register, constant } => {
                let ty = ty.expression();
                quote!(Typed { ty: #ty, wider: #wider, register: #register, constant: #constant })
            }
            Self::Integer(runs) => call(quote!(Integer), &[runs]),
            Self::Vector(elements, count) => call(quote!(Vector), &[elements, count]),
            Self::Opaque(ty) => call(quote!(Opaque), &[ty]),
            Self::Memory(access) => call(quote!(Memory), &[access]),
            Self::Sink => quote!(Sink),
            Self::Special => quote!(Special),
            Self::Symbol => quote!(Symbol),
            Self::Label => quote!(Label),
            Self::Targets => quote!(Targets),
            Self::Callee => quote!(Callee),
            Self::Signature => quote!(Signature),
            Self::Arguments => quote!(Arguments),
            Self::Results => quote!(Results),
            Self::Any => quote!(Any),
        };
        quote!(__::Kind::#variant)
    }
}

impl Value for Run {
    fn expression(&self) -> TokenStream {
        let Self { first, last, step } = self;
        quote!((#first, #last, #step))
    }
}

impl Value for TypeOf {
    fn expression(&self) -> TokenStream {
        let variant = match self {
            Self::Fixed(ty) => call(quote!(Fixed), &[ty]),
            Self::Declared(word) => quote!(Declared(#word)),
            Self::Modifier(index) => quote!(Modifier(#index)),
            Self::Wide(half) => {
                let half = half.expression();
                quote!(Wide(&#half))
            }
        };
        quote!(__::TypeOf::#variant)
    }
}

impl Value for Access {
    fn expression(&self) -> TokenStream {
        let kind = self.kind.expression();
        let space = self.space.expression();
        let within = self.within.expression();
        let bytes = self.bytes.expression();
        let width = self.width.expression();
        quote!(__::Access { kind: #kind, space: #space, within: #within, bytes: #bytes, width: #width })
    }
}

impl Value for Space {
    fn expression(&self) -> TokenStream {
        let variant = match self {
            Self::First => quote!(First),
            Self::Fixed(space) => call(quote!(Fixed), &[space]),
            Self::Modifier(index) => quote!(Modifier(#index)),
            Self::Generic => quote!(Generic),
            Self::TensorMemory => quote!(TensorMemory),
            Self::Texture => quote!(Texture),
            Self::Surface => quote!(Surface),
            Self::Fabric => quote!(Fabric),
        };
        quote!(__::Space::#variant)
    }
}

/// The runtime holds every term by reference.
impl Value for Term {
    fn expression(&self) -> TokenStream {
        let variant = match self {
            Self::Number(number) => quote!(Number(#number)),
            Self::Unknown => quote!(Unknown),
            Self::Is(index, values) => quote!(Is(#index, &[#(#values),*])),
            Self::Same(left, right) => quote!(Same(#left, #right)),
            Self::Count(index) => quote!(Count(#index)),
            Self::Extent(letter) => quote!(Extent(#letter)),
            Self::Bits(ty) => call(quote!(Bits), &[ty]),
            Self::IsFloat(ty) => call(quote!(IsFloat), &[ty]),
            Self::IsSigned(ty) => call(quote!(IsSigned), &[ty]),
            Self::Given(index) => quote!(Given(#index)),
            Self::HasShape(index, Written::Constant) => quote!(HasShape(#index, __::Shapes::CONSTANT)),
            Self::HasShape(index, Written::InBraces) => quote!(HasShape(#index, __::Shapes::BRACES)),
            Self::HasShape(index, Written::Sink) => quote!(HasShape(#index, __::Shapes::SINK)),
            Self::IsRegister(index) => quote!(IsRegister(#index)),
            Self::IsPredicate(index) => quote!(IsPredicate(#index)),
            Self::Value(index) => quote!(Value(#index)),
            Self::Length(index) => quote!(Length(#index)),
            Self::Sinks(index) => quote!(Sinks(#index)),
            Self::Version => quote!(Version),
            Self::Target(target) => call(quote!(Target), &[target]),
            Self::AddressSize => quote!(AddressSize),
            Self::TexmodeIndependent => quote!(TexmodeIndependent),
            Self::Not(inner) => call(quote!(Not), &[inner.as_ref()]),
            Self::Binary(op, left, right) => call(quote!(Binary), &[op, left.as_ref(), right.as_ref()]),
        };
        quote!(&__::Term::#variant)
    }
}

/// `Variant(field, field)`
fn call(variant: TokenStream, fields: &[&dyn Value]) -> TokenStream {
    let fields = fields.iter().map(|field| field.expression());
    quote!(#variant(#(#fields),*))
}
