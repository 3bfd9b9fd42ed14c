//! A block's own types and special registers as constant expressions of the runtime's types.

use proc_macro2::TokenStream;
use ptx_instr_notation::model::{DeclaredRegister, DeclaredType, Vocabulary};
use quote::quote;

use super::value::Value;

impl Value for Vocabulary {
    fn expression(&self) -> TokenStream {
        if self.is_empty() {
            return quote!(&__::Vocabulary::EMPTY);
        }
        let types = self.types.expression();
        let registers = self.registers.expression();
        quote!(&__::Vocabulary { types: #types, registers: #registers })
    }
}

impl Value for DeclaredType {
    fn expression(&self) -> TokenStream {
        let Self { word, bits, .. } = self;
        let class = self.class.expression();
        quote!(__::DeclaredType { word: #word, bits: #bits, class: #class })
    }
}

impl Value for DeclaredRegister {
    fn expression(&self) -> TokenStream {
        let Self { name, is_vector, .. } = self;
        let ty = self.ty.expression();
        let version = self.version.expression();
        let targets = self.targets.expression();
        quote! {
            __::DeclaredRegister { name: #name, ty: #ty, is_vector: #is_vector, version: #version, targets: #targets }
        }
    }
}
