//! Pictures of a function's control flow: SVG that needs no other program, and DOT for Graphviz.
//!
//! A [`Graph`] is made from a [`ControlFlow`](crate::flow::ControlFlow), and holds its own text. `docs/drawing.md` says
//! how to read the picture.

// `graph` and `source` collect what is shown, `one_loop` narrows it, and `caption` turns it into lines of text. `order`
// groups the blocks, `grid` gives each a row and a column, and `layout` turns those into pixels and routes the edges
// through the tracks of `channel`. `svg` and `dot` write the result, in the colours of `theme`.
mod caption;
mod channel;
mod dot;
mod graph;
mod grid;
mod layout;
mod one_loop;
mod order;
mod source;
mod svg;
mod theme;

use std::error::Error;
use std::fmt;

pub use graph::Graph;

/// The most blocks that [`Graph::to_svg`] lays out.
pub const MAX_BLOCKS: usize = 20_000;
/// The most edges that [`Graph::to_svg`] lays out.
pub const MAX_EDGES: usize = 60_000;

/// The error for a graph with more than [`MAX_BLOCKS`] or [`MAX_EDGES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    blocks: usize,
    edges: usize,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { blocks, edges } = self;
        write!(f, "it has {blocks} blocks and {edges} edges, and a picture holds at most {MAX_BLOCKS} and {MAX_EDGES}")
    }
}

impl Error for TooLarge {}
