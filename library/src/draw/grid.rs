//! Gives each block a row and a column. A loop has its rows to itself, so that a rectangle can frame it.

use std::ops::Range;

use super::graph::Graph;
use crate::block_order::Visit;

/// A picture is easier to scroll down than across, so further branches go to later rows.
const MAX_COLUMNS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) row: usize,
    pub(super) column: usize,
}

pub(super) struct Grid {
    /// The cell of each block.
    pub(super) cells: Vec<Cell>,
    /// The rows of each loop.
    pub(super) loop_rows: Vec<Range<usize>>,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Grid {
    pub(super) fn new(graph: &Graph) -> Self {
        let mut predecessors = vec![Vec::new(); graph.blocks.len()];
        for edge in &graph.edges {
            predecessors[edge.to].push(edge.from);
        }
        let mut rows = Rows::default();
        let mut cells: Vec<Option<Cell>> = vec![None; graph.blocks.len()];
        let mut loop_rows = vec![0..0; graph.loops.len()];
        let mut open_loops = Vec::new();
        for visit in graph.visits() {
            match visit {
                Visit::EnterLoop(id) => open_loops.push((id, rows.close())),
                Visit::LeaveLoop => {
                    let (id, first) = open_loops.pop().expect("it was entered");
                    loop_rows[id] = first..rows.close();
                }
                Visit::Block(block) => {
                    let placed = predecessors[block].iter().filter_map(|from| cells[*from]);
                    let lowest = placed.max_by_key(|cell| (cell.row, MAX_COLUMNS - cell.column));
                    cells[block] = Some(match lowest {
                        Some(above) if block != graph.exit() => rows.take(Cell { row: above.row + 1, ..above }),
                        _ => rows.take(Cell { row: rows.taken.len(), column: 0 }),
                    });
                }
            }
        }
        let cells = cells.into_iter().map(|cell| rows.moved_left(cell.expect("each block has a step")));
        let cells: Vec<_> = cells.collect();
        let columns = cells.iter().map(|cell| cell.column + 1).max().unwrap_or(1);
        Self { cells, loop_rows, rows: rows.taken.len(), columns }
    }
}

/// The cells that are taken so far, while blocks are placed from the top down.
#[derive(Default)]
struct Rows {
    taken: Vec<[bool; MAX_COLUMNS]>,
    /// The rows before this take no more blocks.
    first_open: usize,
}

impl Rows {
    /// Closes the existing rows to further blocks, and returns their number.
    fn close(&mut self) -> usize {
        self.first_open = self.taken.len();
        self.first_open
    }

    /// Takes `wanted` if it is free, and else a cell beside or below it.
    fn take(&mut self, wanted: Cell) -> Cell {
        let mut row = wanted.row.max(self.first_open);
        loop {
            if row == self.taken.len() {
                self.taken.push([false; MAX_COLUMNS]);
            }
            let mut columns = (wanted.column..MAX_COLUMNS).chain(0..wanted.column);
            if let Some(column) = columns.find(|column| !self.taken[row][*column]) {
                self.taken[row][column] = true;
                return Cell { row, column };
            }
            row += 1;
        }
    }

    /// The cell, once the gaps in its row are closed.
    fn moved_left(&self, cell: Cell) -> Cell {
        Cell { column: self.taken[cell.row][..cell.column].iter().filter(|is_taken| **is_taken).count(), ..cell }
    }
}
