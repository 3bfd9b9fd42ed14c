//! The canonical print of `.file`, `.loc` and `@@DWARF`.

use super::{PtxUnparser, joined, number};
use crate::ast::{Dwarf, File, InlinedAt, Loc, Position};

impl PtxUnparser for File {
    fn unparse(&self, out: &mut String) {
        out.push_str(".file ");
        number(out, self.index);
        out.push(' ');
        self.path.unparse(out);
        for value in [&self.timestamp, &self.size].into_iter().map_while(Option::as_ref) {
            out.push_str(", ");
            value.unparse(out);
        }
    }
}

impl PtxUnparser for Position {
    fn unparse(&self, out: &mut String) {
        joined(out, &[self.file, self.line, self.column], " ", |value, out| number(out, *value));
    }
}

impl PtxUnparser for Loc {
    fn unparse(&self, out: &mut String) {
        out.push_str(".loc ");
        self.position.unparse(out);
        if let Some(inlined_at) = &self.inlined_at {
            out.push_str(", ");
            inlined_at.unparse(out);
        }
    }
}

impl PtxUnparser for InlinedAt {
    fn unparse(&self, out: &mut String) {
        out.extend(["function_name ", &self.function_name]);
        if self.offset > 0 {
            out.push('+');
            number(out, self.offset);
        }
        out.push_str(", inlined_at ");
        self.position.unparse(out);
    }
}

impl PtxUnparser for Dwarf {
    fn unparse(&self, out: &mut String) {
        out.extend(["@@DWARF ", &self.text]);
    }
}
