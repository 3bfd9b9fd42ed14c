//! Writes the graph in the language of Graphviz.

use super::graph::{Block, Graph};
use super::theme::{LOOP, LOOP_FILL, Stroke};
use crate::block_order::Visit;

impl Graph {
    /// The graph in the DOT language, for Graphviz to lay out. Unlike [`to_svg`](Self::to_svg), this has no size limit.
    pub fn to_dot(&self) -> String {
        let mut dot = String::from("digraph {\n");
        dot += &format!("graph [fontname=monospace, labelloc=t, label=\"{}\"];\n", escaped(&self.heading()));
        dot += "node [fontname=monospace, shape=box, style=filled, fillcolor=white];\n";
        for visit in self.visits() {
            dot += &match visit {
                Visit::EnterLoop(id) => {
                    let look = format!("labeljust=l, color=\"{LOOP}\", bgcolor=\"{LOOP_FILL}\"");
                    let label = escaped(&self.loops[id].caption());
                    format!("subgraph cluster_{id} {{\ngraph [{look}, label=\"{label}\"];\n")
                }
                Visit::Block(id) => self.node(&self.blocks[id]),
                Visit::LeaveLoop => "}\n".into(),
            };
        }
        for edge in &self.edges {
            let stroke = Stroke::of(edge);
            let style = if stroke == Stroke::Possible { ", style=dashed" } else { "" };
            dot += &format!("b{} -> b{} [color=\"{}\"{style}];\n", edge.from, edge.to, stroke.color());
        }
        dot + "}\n"
    }

    fn node(&self, block: &Block) -> String {
        let caption = self.caption(block);
        let heading = format!("{}  {}", caption.name, caption.source);
        let lines = [heading.trim_end()].into_iter().chain(caption.lines.iter().map(|line| line.text.as_str()));
        let label: String = lines.map(|line| escaped(line) + "\\l").collect();
        format!("b{} [label=\"{label}\"];\n", block.id)
    }
}

/// Escapes a text for a label in quotes, where Graphviz also interprets `\N` and `&lt;`.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
