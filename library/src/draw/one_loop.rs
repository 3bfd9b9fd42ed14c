//! Narrows a [`Graph`] to one of its loops.

use foldhash::HashSet;

use super::graph::{Block, Edge, EdgeKind, Graph, Loop};

impl Graph {
    /// The graph of one loop, with the loops inside it. An empty first block stands for all code before the loop, and
    /// an empty last one for all code after it.
    ///
    /// `index` is the loop's position in [`Loops::iter`](crate::flow::Loops::iter). `None` if there is no such loop.
    ///
    /// ```
    /// use ptx_instr::draw::Graph;
    ///
    /// let module = ptx_instr::parse(".entry k() { membar.gl; again: @p bra again; ret; }")?;
    /// let whole = Graph::new(&module.control_flows()[0], &module.source_map());
    /// let dot = whole.only_loop(0).unwrap().to_dot();
    /// assert!(dot.contains("bra again") && !dot.contains("membar"));
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn only_loop(&self, index: usize) -> Option<Self> {
        let chosen = self.loops.get(index)?;
        let inner_loops = self.loops[index + 1..].iter().take_while(|it| it.depth > chosen.depth).count();
        let kept_loops = index..=index + inner_loops;

        let mut new_ids = vec![None; self.blocks.len()];
        let mut blocks = vec![Block::empty(0)];
        for block in &self.blocks {
            if let Some(innermost) = block.innermost_loop.filter(|it| kept_loops.contains(it)) {
                new_ids[block.id] = Some(blocks.len());
                blocks.push(Block { id: blocks.len(), innermost_loop: Some(innermost - index), ..block.clone() });
            }
        }
        let after = blocks.len();
        blocks.push(Block::empty(after));

        let entering = |to| Edge { from: 0, to, kind: EdgeKind::Always, back: false };
        let new_id = |header: usize| new_ids[header].expect("a header is in its loop");
        let others = self.edges.iter().filter_map(|edge| match (new_ids[edge.from], new_ids[edge.to]) {
            (Some(from), Some(to)) => Some(Edge { from, to, ..*edge }),
            (Some(from), None) => Some(Edge { from, to: after, back: false, ..*edge }),
            (None, Some(to)) if self.blocks[edge.from].reachable => Some(entering(to)),
            (None, _) => None,
        });
        // No edge enters a loop that starts the function.
        let edges = [entering(new_id(chosen.header))].into_iter().chain(others);
        let mut seen = HashSet::default();
        let edges = edges.filter(|edge| seen.insert(*edge)).collect();

        let loops = self.loops[kept_loops].iter().map(|it| Loop {
            id: it.id - index,
            header: new_id(it.header),
            parent: it.parent.and_then(|parent| parent.checked_sub(index)),
            depth: it.depth - chosen.depth + 1,
            ..it.clone()
        });
        let (name, title) = (self.name.clone(), self.title.clone());
        Some(Self { name, title, blocks, edges, loops: loops.collect(), fold: self.fold, is_one_loop: true })
    }
}

impl Block {
    fn empty(id: usize) -> Self {
        Self { id, label: None, reachable: true, innermost_loop: None, source: Vec::new(), instructions: Vec::new() }
    }
}
