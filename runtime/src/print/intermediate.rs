//! The canonical print of `.loc_intermediate` and `.nv_intermediate_source_section`.

use super::{INDENT, PtxUnparser, number};
use crate::ast::{CodeBlock, LocIntermediate, SourceSection};
use crate::text::embedded_source::{BEGIN, END};

impl PtxUnparser for LocIntermediate {
    fn unparse(&self, out: &mut String) {
        out.push_str(".loc_intermediate ");
        self.position.unparse(out);
    }
}

impl PtxUnparser for SourceSection {
    fn unparse(&self, out: &mut String) {
        out.push_str(".nv_intermediate_source_section\n{");
        for CodeBlock { ir_name, file, source, .. } in &self.blocks {
            out.extend(["\n", INDENT, ".code_block\n", INDENT, "{\n", INDENT, INDENT, ".ir_name: "]);
            ir_name.unparse(out);
            out.extend(["\n", INDENT, INDENT, ".sourceFileName: "]);
            number(out, *file);
            out.extend(["\n", INDENT, INDENT, BEGIN, "\n", source, INDENT, INDENT, END, "\n", INDENT, "}"]);
        }
        out.push_str("\n}");
    }
}
