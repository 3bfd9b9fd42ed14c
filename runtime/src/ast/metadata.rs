//! `.metadata_section`: data that ptxas passes on to tools, such as the names of `trace.mark` events.

use super::{Identity, Quoted, node, parts};
use crate::text::Span;
use crate::vocabulary::ScalarType;

node! {
    /// `.metadata_section { .metadata_domain 1 .metadata 0 { "event", .b32 7 } }`
    pub struct MetadataSection {
        /// The number of the tool that the data is for. 1 stands for `trace.mark`.
        pub domain: Option<u32>,
        /// The data.
        pub nodes: Vec<MetadataNode>,
    }
}

node! {
    /// `.metadata 0 { "event", .b32 7 }`
    pub struct MetadataNode {
        /// The number by which later nodes refer to this node.
        pub index: u32,
        /// The first string.
        pub name: Quoted,
        /// What follows the name. There is at least one value.
        pub values: Vec<MetadataValue>,
    }
}

parts! {
    /// A value in a [`MetadataNode`].
    pub enum MetadataValue {
        /// `"text"`
        String(Quoted),
        /// `.b32 7`. The number has 32 bits, whatever the type.
        Integer(ScalarType, u32),
        /// `.metadata_index 0`, an earlier node.
        Index(u32),
        /// `.metadata_label "name"`, a label in the code.
        Label(Quoted),
    }
}

impl MetadataSection {
    /// A section of these nodes.
    pub fn new(domain: Option<u32>, nodes: Vec<MetadataNode>) -> Self {
        Self { domain, nodes, span: Span::default(), id: Identity::new() }
    }

    /// The labels that the section's nodes name.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &Quoted> {
        let values = self.nodes.iter().flat_map(|node| &node.values);
        values.filter_map(|value| if let MetadataValue::Label(label) = value { Some(label) } else { None })
    }
}

impl MetadataNode {
    /// `.metadata index { "name", values }`
    pub fn new(index: u32, name: Quoted, values: Vec<MetadataValue>) -> Self {
        Self { index, name, values, span: Span::default(), id: Identity::new() }
    }
}
