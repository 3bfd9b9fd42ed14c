//! The canonical print of `.metadata_section`.

use super::{INDENT, PtxUnparser, joined, number};
use crate::ast::{MetadataNode, MetadataSection, MetadataValue};

impl PtxUnparser for MetadataSection {
    fn unparse(&self, out: &mut String) {
        out.push_str(".metadata_section\n{");
        if let Some(domain) = self.domain {
            out.extend(["\n", INDENT, ".metadata_domain "]);
            number(out, domain);
        }
        for node in &self.nodes {
            out.extend(["\n", INDENT]);
            node.unparse(out);
        }
        out.push_str("\n}");
    }
}

impl PtxUnparser for MetadataNode {
    fn unparse(&self, out: &mut String) {
        out.push_str(".metadata ");
        number(out, self.index);
        out.push_str(" { ");
        self.name.unparse(out);
        out.push_str(", ");
        joined(out, &self.values, ", ", MetadataValue::unparse);
        out.push_str(" }");
    }
}

impl PtxUnparser for MetadataValue {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::String(text) => text.unparse(out),
            Self::Integer(ty, value) => {
                out.extend([ty.as_str(), " "]);
                number(out, *value);
            }
            Self::Index(index) => {
                out.push_str(".metadata_index ");
                number(out, *index);
            }
            Self::Label(label) => {
                out.push_str(".metadata_label ");
                label.unparse(out);
            }
        }
    }
}
