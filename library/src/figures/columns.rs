//! [`Column`], which reduces one figure of a kernel to a number, for a table.

use std::fmt;
use std::str::FromStr;

use super::{Accesses, KernelFigures, Kind};
use crate::printable;

const NAMED: [(&str, Figure); 16] = [
    ("instrs", Figure::Instructions),
    ("live", Figure::Live),
    ("loops", Figure::Loops),
    ("shared", Figure::Shared),
    ("local", Figure::Local),
    ("loads", Figure::Loads(Filter::ALL)),
    ("stores", Figure::Stores(Filter::ALL)),
    ("mma", Figure::Kind(Kind::TensorCore)),
    ("copies", Figure::Kind(Kind::AsyncCopies)),
    ("barriers", Figure::Kind(Kind::Barriers)),
    ("fences", Figure::Kind(Kind::Fences)),
    ("atomics", Figure::Kind(Kind::Atomics)),
    ("f64", Figure::Kind(Kind::F64)),
    ("divs", Figure::Kind(Kind::SlowDivisions)),
    ("calls", Figure::Calls),
    ("callees", Figure::Callees),
];
/// The memories that can follow `loads.` and `stores.`. The first four are in [`Column::all`].
const SPACES: [&str; 10] =
    ["global", "shared", "local", "generic", "const", "param", "tensor", "texture", "surface", "fabric"];

/// One figure of a kernel as a number, under the name that `ptxtool info --columns` takes.
///
/// ```
/// use ptx_instr::figures::{self, Column, Options};
///
/// let module = ptx_instr::parse(".entry k() { ld.global.v4.f32 {a, b, c, d}, [p]; ld.global.f32 a, [p]; }")?;
/// let wide_loads: Column = "loads.global.16".parse()?;
/// assert_eq!(wide_loads.value(&figures::of(&module, Options::default())[0]), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    name: String,
    figure: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Figure {
    Instructions,
    Live,
    Loops,
    Shared,
    Local,
    Loads(Filter),
    Stores(Filter),
    Kind(Kind),
    Calls,
    Callees,
}

/// Which loads or stores a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Filter {
    /// The memory. `None` stands for every memory except `param`.
    space: Option<&'static str>,
    bytes: Option<u64>,
}

/// The error for a text that names no [`Column`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseColumnError(String);

impl Column {
    /// The usual columns of a table: few enough for a terminal, and quick to compute.
    pub fn usual() -> Vec<Self> {
        let is_rare = |column: &Self| matches!(column.figure, Figure::Kind(Kind::Fences) | Figure::Callees);
        Self::named().filter(|column| !column.needs_flow() && !is_rare(column)).collect()
    }

    /// Every named figure, and the loads and stores of the four main spaces.
    pub fn all() -> Vec<Self> {
        let by_space = ["loads", "stores"].iter().flat_map(|of| SPACES[..4].iter().map(move |it| format!("{of}.{it}")));
        Self::named().chain(by_space.map(|name| name.parse().expect("it is a column"))).collect()
    }

    fn named() -> impl Iterator<Item = Self> {
        NAMED.into_iter().map(|(name, figure)| Self { name: name.into(), figure })
    }

    /// The column's name, such as `instrs` or `loads.global`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the figure is one that [`Options::skip_flow`](super::Options::skip_flow) leaves out.
    pub fn needs_flow(&self) -> bool {
        matches!(self.figure, Figure::Live | Figure::Loops)
    }

    /// Whether ptxas has the last word on the figure, as it has on registers.
    pub fn is_estimate(&self) -> bool {
        self.figure == Figure::Live
    }

    /// The figure of this kernel, with its callees. Shared memory that is too large to count is `u64::MAX`.
    ///
    /// # Panics
    /// If the column [needs the flow](Self::needs_flow), and that was skipped.
    pub fn value(&self, kernel: &KernelFigures) -> u64 {
        let flow = || kernel.flow.as_ref().expect("this column needs the figures that were skipped");
        let count = match self.figure {
            Figure::Shared => return kernel.shared_bytes.unwrap_or(u64::MAX),
            Figure::Local => return kernel.local_bytes,
            Figure::Instructions => kernel.counts.instructions,
            Figure::Live => flow().live_registers,
            Figure::Loops => flow().loops.len() + flow().loops_in_callees,
            Figure::Loads(filter) => filter.count(&kernel.counts.loads),
            Figure::Stores(filter) => filter.count(&kernel.counts.stores),
            Figure::Kind(kind) => kernel.counts.total(kind),
            Figure::Calls => kernel.counts.calls,
            Figure::Callees => kernel.callees,
        };
        count as u64
    }

    /// Whether the column is a size of memory to which `kernel` adds more at run time.
    pub fn grows(&self, kernel: &KernelFigures) -> bool {
        match self.figure {
            Figure::Shared => kernel.dynamic_shared,
            Figure::Local => kernel.dynamic_local,
            _ => false,
        }
    }
}

impl Filter {
    const ALL: Self = Self { space: None, bytes: None };

    /// Parses the end of a column's name, such as `global` or `global.16`.
    fn read(text: &str) -> Result<Self, String> {
        let (space, bytes) = text.split_once('.').map_or((text, None), |(space, bytes)| (space, Some(bytes)));
        let Some(space) = SPACES.into_iter().find(|known| *known == space) else {
            return Err(format!("`{}` is none of the spaces {}", printable(space), SPACES.join(", ")));
        };
        let bytes = bytes.map(str::parse).transpose().map_err(|_| "expected a width in bytes after the space")?;
        Ok(Self { space: Some(space), bytes })
    }

    fn count(self, all: &[Accesses]) -> usize {
        let in_space = all.iter().filter(|it| self.space.map_or(it.space != "param", |space| it.space == space));
        in_space.filter(|it| self.bytes.is_none() || it.bytes == self.bytes).map(|it| it.count).sum()
    }
}

impl FromStr for Column {
    type Err = ParseColumnError;

    fn from_str(name: &str) -> Result<Self, ParseColumnError> {
        let name = name.trim();
        let figure = match name.split_once('.') {
            Some(("loads", rest)) => Figure::Loads(Filter::read(rest).map_err(ParseColumnError)?),
            Some(("stores", rest)) => Figure::Stores(Filter::read(rest).map_err(ParseColumnError)?),
            _ => {
                let unknown =
                    || ParseColumnError(format!("the columns are {}", NAMED.map(|(name, _)| name).join(", ")));
                return Self::named().find(|column| column.name == name).ok_or_else(unknown);
            }
        };
        Ok(Self { name: name.into(), figure })
    }
}

impl fmt::Display for ParseColumnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseColumnError {}
