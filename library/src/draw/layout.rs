//! Turns the grid into pixels.
//!
//! All blocks are equally wide. An edge leaves the bottom of one and enters the top of another. It runs across in the
//! *gaps* between rows, and up or down in the *gutters* between columns, so it never crosses a block. Gap `n` is above
//! row `n`, and gutter `n` is left of column `n`. Edges that go up have gutter 0 to themselves.

use super::channel::{Channel, Tracks};
use super::graph::{Edge, Graph};
use super::grid::Grid;
use super::theme::Stroke;

/// The distance in pixels from one line or frame to the next.
const PITCH: i64 = 10;
/// The distance from a block to the nearest line.
const CLEARANCE: i64 = 15;
/// The height of the heading at the top of a loop's frame.
const LOOP_HEADING: i64 = 22;
/// The distances from a block's side to the first port where edges leave it, and to the first where they enter.
const OUT_INSET: i64 = 12;
const IN_INSET: i64 = OUT_INSET + PITCH * Stroke::ALL.len() as i64;
/// The least width of a block, which has room for those ports on both sides of its middle.
const MIN_WIDTH: i64 = 2 * (IN_INSET + PITCH * Stroke::ALL.len() as i64) + 40;

#[derive(Clone, Copy, Default)]
pub(super) struct Rectangle {
    pub(super) left: i64,
    pub(super) top: i64,
    pub(super) right: i64,
    pub(super) bottom: i64,
}

pub(super) struct Layout {
    pub(super) blocks: Vec<Rectangle>,
    pub(super) loops: Vec<Rectangle>,
    /// The corners of each edge, from its start to its tip.
    pub(super) edges: Vec<Vec<(i64, i64)>>,
}

impl Layout {
    /// Lays out `graph`, whose blocks all have this `width`. `heights` has the height of each block.
    pub(super) fn new(graph: &Graph, width: i64, heights: &[i64]) -> Self {
        let grid = Grid::new(graph);
        let horizontal = Horizontal::new(graph, &grid, width.max(MIN_WIDTH));
        let routes: Vec<_> = graph.edges.iter().map(|edge| horizontal.route(edge)).collect();
        let vertical = Vertical::new(&grid, &routes, heights);

        let mut blocks = Vec::new();
        for (cell, height) in grid.cells.iter().zip(heights) {
            let (left, top) = (horizontal.column_lefts[cell.column], vertical.row_tops[cell.row]);
            blocks.push(Rectangle { left, top, right: left + horizontal.width, bottom: top + height });
        }
        let mut edges = Vec::new();
        for (edge, route) in graph.edges.iter().zip(&routes) {
            let mut corners = vec![(route.start, blocks[edge.from].bottom)];
            for run in &route.runs {
                corners.extend([(run.from, vertical.height_of(run)), (run.to, vertical.height_of(run))]);
            }
            corners.push((route.runs.last().map_or(route.start, |run| run.to), blocks[edge.to].top));
            edges.push(corners);
        }
        let mut layout = Self { blocks, loops: vertical.loops, edges };
        layout.widen_frames(graph, &grid);
        layout
    }

    /// Lets each frame enclose its blocks, the edges between them, and the frames inside it.
    fn widen_frames(&mut self, graph: &Graph, grid: &Grid) {
        for (block, rectangle) in graph.blocks.iter().zip(&self.blocks) {
            if let Some(id) = block.innermost_loop {
                self.loops[id].enclose(rectangle.left - PITCH, rectangle.right + PITCH);
            }
        }
        for (edge, corners) in graph.edges.iter().zip(&self.edges) {
            let Some(id) = loop_around(graph, grid, edge) else { continue };
            for (x, _) in corners {
                self.loops[id].enclose(x - PITCH / 2, x + PITCH / 2);
            }
        }
        for (id, inner) in graph.loops.iter().enumerate().rev() {
            let Rectangle { left, right, .. } = self.loops[id];
            if let Some(parent) = inner.parent {
                self.loops[parent].enclose(left - PITCH, right + PITCH);
            }
        }
    }
}

impl Rectangle {
    fn enclose(&mut self, left: i64, right: i64) {
        self.left = self.left.min(left);
        self.right = self.right.max(right);
    }
}

/// The innermost loop that has both ends of an edge.
fn loop_around(graph: &Graph, grid: &Grid, edge: &Edge) -> Option<usize> {
    let (one, other) = (graph.blocks[edge.from].innermost_loop?, graph.blocks[edge.to].innermost_loop?);
    let shallower = if graph.loops[one].depth < graph.loops[other].depth { one } else { other };
    let mut outwards = std::iter::successors(Some(shallower), |id| graph.loops[*id].parent);
    outwards.find(|id| [edge.from, edge.to].iter().all(|end| grid.loop_rows[*id].contains(&grid.cells[*end].row)))
}

/// The edges that share a line in a gutter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bundle {
    /// The cases of one indexed branch.
    From(usize, Stroke),
    To(usize, Stroke),
}

/// The horizontal course of an edge: the x at which it starts, and its horizontal segments.
struct Route {
    start: i64,
    runs: Vec<Run>,
}

/// A horizontal segment of an edge.
struct Run {
    gap: usize,
    band: Band,
    from: i64,
    to: i64,
}

/// The parts of a gap, from the top. The frames of loops end after the first, and begin before the last.
#[derive(Clone, Copy)]
enum Band {
    Leaving,
    Between,
    Entering,
}

impl Run {
    const BANDS: usize = 3;

    fn channel(&self) -> usize {
        Self::BANDS * self.gap + self.band as usize
    }

    /// Runs merge where they leave or enter a block at the same place.
    fn key(&self) -> (i64, i64) {
        match self.band {
            Band::Leaving => (self.from, 0),
            Band::Between => (self.from, self.to),
            Band::Entering => (0, self.to),
        }
    }
}

/// The horizontal layout: the x of each column, and of the lines in the gutters.
struct Horizontal<'a> {
    grid: &'a Grid,
    width: i64,
    successor_counts: Vec<usize>,
    gutters: Vec<Tracks<Bundle>>,
    column_lefts: Vec<i64>,
}

impl<'a> Horizontal<'a> {
    fn new(graph: &Graph, grid: &'a Grid, width: i64) -> Self {
        let mut successor_counts = vec![0; graph.blocks.len()];
        for edge in &graph.edges {
            successor_counts[edge.from] += 1;
        }
        let mut horizontal = Self { grid, width, successor_counts, gutters: Vec::new(), column_lefts: vec![0] };
        let mut gutters = Channel::several(grid.columns + 1);
        for edge in &graph.edges {
            if let Some(gutter) = horizontal.gutter(edge) {
                let (first_gap, last_gap) = (grid.cells[edge.from].row + 1, grid.cells[edge.to].row);
                gutters[gutter].add(horizontal.bundle(edge), first_gap as i64, last_gap as i64);
            }
        }
        horizontal.gutters = gutters.into_iter().map(Channel::pack).collect();
        for column in 1..grid.columns {
            let gutter_width = 2 * CLEARANCE + PITCH * horizontal.gutters[column].count;
            horizontal.column_lefts.push(horizontal.column_lefts[column - 1] + width + gutter_width);
        }
        horizontal
    }

    /// The gutter in which an edge runs up or down. `None` for an edge to the next row, which needs none.
    fn gutter(&self, edge: &Edge) -> Option<usize> {
        let (from, to) = (self.grid.cells[edge.from], self.grid.cells[edge.to]);
        if to.row <= from.row {
            Some(0)
        } else if to.row == from.row + 1 {
            None
        } else if to.column == from.column {
            Some(from.column + 1)
        } else {
            Some(from.column.max(to.column))
        }
    }

    fn bundle(&self, edge: &Edge) -> Bundle {
        if self.successor_counts[edge.from] > 2 {
            Bundle::From(edge.from, Stroke::of(edge))
        } else {
            Bundle::To(edge.to, Stroke::of(edge))
        }
    }

    fn route(&self, edge: &Edge) -> Route {
        let (from, to) = (self.grid.cells[edge.from], self.grid.cells[edge.to]);
        let (from_left, to_left) = (self.column_lefts[from.column], self.column_lefts[to.column]);
        // The place on a block's top or bottom, on the side towards `x`.
        let port = |left: i64, inset: i64, x: i64| {
            let inset = inset + PITCH * Stroke::of(edge) as i64;
            if x < left { left + inset } else { left + self.width - inset }
        };
        let Some(gutter) = self.gutter(edge) else {
            if from.column == to.column {
                return Route { start: from_left + self.width / 2, runs: Vec::new() };
            }
            let (start, end) = (port(from_left, OUT_INSET, to_left), port(to_left, IN_INSET, from_left));
            return Route { start, runs: vec![Run { gap: to.row, band: Band::Between, from: start, to: end }] };
        };
        let distance = CLEARANCE + PITCH * self.gutters[gutter].of(&self.bundle(edge));
        let x = if gutter == 0 { -distance } else { self.column_lefts[gutter - 1] + self.width + distance };
        let (start, end) = (port(from_left, OUT_INSET, x), port(to_left, IN_INSET, x));
        let leaving = Run { gap: from.row + 1, band: Band::Leaving, from: start, to: x };
        Route { start, runs: vec![leaving, Run { gap: to.row, band: Band::Entering, from: x, to: end }] }
    }
}

/// The vertical layout: the y of each row, of the lines in the gaps, and of the tops and bottoms of frames.
struct Vertical {
    row_tops: Vec<i64>,
    /// The tracks of each band of each gap.
    bands: Vec<Tracks<(i64, i64)>>,
    band_tops: Vec<i64>,
    loops: Vec<Rectangle>,
}

impl Vertical {
    fn new(grid: &Grid, routes: &[Route], heights: &[i64]) -> Self {
        let gaps = grid.rows + 1;
        let mut bands = Channel::several(Run::BANDS * gaps);
        for run in routes.iter().flat_map(|route| &route.runs) {
            bands[run.channel()].add(run.key(), run.from, run.to);
        }
        let mut row_heights = vec![0; gaps];
        for (cell, height) in grid.cells.iter().zip(heights) {
            row_heights[cell.row] = row_heights[cell.row].max(*height);
        }
        let mut beginning = vec![Vec::new(); gaps];
        let mut ending = vec![Vec::new(); gaps];
        for (id, rows) in grid.loop_rows.iter().enumerate() {
            beginning[rows.start].push(id);
            ending[rows.end].push(id);
        }

        let mut vertical = Self {
            row_tops: Vec::new(),
            bands: bands.into_iter().map(Channel::pack).collect(),
            band_tops: Vec::new(),
            loops: vec![Rectangle::default(); grid.loop_rows.len()],
        };
        let mut y = 0;
        for gap in 0..gaps {
            y = vertical.add_band(y + PITCH);
            for id in ending[gap].iter().rev() {
                vertical.loops[*id].bottom = y;
                y += PITCH;
            }
            y = vertical.add_band(y);
            for id in &beginning[gap] {
                vertical.loops[*id].top = y;
                y += LOOP_HEADING;
            }
            y = vertical.add_band(y) + PITCH;
            vertical.row_tops.push(y);
            y += row_heights[gap];
        }
        vertical
    }

    /// Puts the next band at `top`, and returns its bottom.
    fn add_band(&mut self, top: i64) -> i64 {
        let tracks = self.bands[self.band_tops.len()].count;
        self.band_tops.push(top);
        top + PITCH * tracks
    }

    fn height_of(&self, run: &Run) -> i64 {
        let tracks = &self.bands[run.channel()];
        let track = tracks.of(&run.key());
        // Short runs are nearest to their block.
        let from_top = if let Band::Entering = run.band { tracks.count - 1 - track } else { track };
        self.band_tops[run.channel()] + PITCH * from_top
    }
}
