//! Checks `.metadata_section`. How `trace.mark` relates to the section is not checked.

use foldhash::HashMap;

use crate::ast::{Architecture, FeatureSet, MetadataSection, MetadataValue, Version};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::table::InstructionSet;

/// The only domain, that of `trace.mark`.
const TRACE_DOMAIN: u32 = 1;

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn check_metadata_section(&mut self, section: &MetadataSection) {
        let keyword = self.word_in(section.span, ".metadata_section");
        if let Some(first) = self.directives.metadata_section.replace(keyword) {
            let error = Diagnostic::new(Code::Redeclared, keyword, "a module has only one `.metadata_section`");
            self.report(error.related_to(first, "the earlier one").with_help("put all nodes in one section"));
        }
        if let Some(domain) = section.domain {
            let span = self.word_in(section.span, ".metadata_domain");
            if domain == TRACE_DOMAIN {
                let targets = [Architecture::new(107, FeatureSet::Family)];
                self.require(span, || "`.metadata_domain 1`".into(), Some(Version::new(9, 5)), &targets);
            } else {
                let error = Diagnostic::new(Code::Value, span, format!("there is no metadata domain {domain}"));
                self.report(error.with_help("the only domain is 1, for `trace.mark`"));
            }
        }
        let mut earlier = HashMap::default();
        for node in &section.nodes {
            self.check_string(&node.name, node.span);
            for value in &node.values {
                match value {
                    MetadataValue::String(text) | MetadataValue::Label(text) => self.check_string(text, node.span),
                    MetadataValue::Index(index) if !earlier.contains_key(index) => {
                        let message = format!("no earlier `.metadata` has the index {index}");
                        let error = Diagnostic::new(Code::Undeclared, node.span, message);
                        self.report(error.with_help("a node can refer only to the nodes above it"));
                    }
                    MetadataValue::Index(_) | MetadataValue::Integer(..) => {}
                }
            }
            if let Some(first) = earlier.insert(node.index, node.span) {
                let message = format!("the metadata index {} is used twice", node.index);
                let error = Diagnostic::new(Code::Redeclared, node.span, message);
                self.report(error.related_to(first, "also used here").with_help("give each node its own number"));
            }
        }
    }
}
