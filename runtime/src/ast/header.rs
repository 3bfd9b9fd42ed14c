//! The nodes of a module's header: `.version`, `.target` and `.address_size`.

use super::{Architecture, Identity, TargetSpecifier, Version, node};
use crate::text::Span;

node! {
    /// `.version 8.7`
    pub struct VersionDirective {
        /// The version.
        pub version: Version,
    }
}

node! {
    /// `.target sm_90, debug`
    pub struct TargetDirective {
        /// The target and the options, as written.
        pub specifiers: Vec<TargetSpecifier>,
    }
}

node! {
    /// `.address_size 64`
    pub struct AddressSize {
        /// The width of an address in bits.
        pub bits: u32,
    }
}

impl VersionDirective {
    /// `.version` with this number.
    pub fn new(version: Version) -> Self {
        Self { version, span: Span::default(), id: Identity::new() }
    }
}

impl TargetDirective {
    /// `.target` with this architecture, and no options.
    pub fn new(architecture: Architecture) -> Self {
        Self { specifiers: vec![TargetSpecifier::Sm(architecture)], span: Span::default(), id: Identity::new() }
    }
}

impl AddressSize {
    /// `.address_size bits`
    pub fn new(bits: u32) -> Self {
        Self { bits, span: Span::default(), id: Identity::new() }
    }
}
