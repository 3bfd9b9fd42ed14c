//! Debug information about the intermediate language, such as Tile IR, that a module was compiled through.

use super::{EmbeddedSource, Identity, Position, Quoted, node};
use crate::text::Span;

node! {
    /// `.loc_intermediate 2 23 6`: where the next instruction comes from in the intermediate language.
    pub struct LocIntermediate {
        /// The place in the intermediate source.
        pub position: Position,
    }
}

node! {
    /// `.nv_intermediate_source_section { .. }`: intermediate source files, embedded for debuggers and profilers.
    pub struct SourceSection {
        /// One block for each file.
        pub blocks: Vec<CodeBlock>,
    }
}

node! {
    /// `.code_block { .. }`: one embedded file.
    pub struct CodeBlock {
        /// The language, such as `TileIR`.
        pub ir_name: Quoted,
        /// The index of the `.file` that has the embedded file's path.
        pub file: u32,
        /// The embedded file's text.
        pub source: EmbeddedSource,
    }
}

impl LocIntermediate {
    /// `.loc_intermediate` for this place.
    pub fn new(position: Position) -> Self {
        Self { position, span: Span::default(), id: Identity::new() }
    }
}

impl SourceSection {
    /// A section of these files.
    pub fn new(blocks: Vec<CodeBlock>) -> Self {
        Self { blocks, span: Span::default(), id: Identity::new() }
    }
}

impl CodeBlock {
    /// The `source` of the `.file` with the index `file`, in the language `ir_name`.
    pub fn new(ir_name: Quoted, file: u32, source: EmbeddedSource) -> Self {
        Self { ir_name, file, source, span: Span::default(), id: Identity::new() }
    }
}
