//! The columns of `info`'s table: each names one figure of a kernel, to show, sort or filter by.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::str::FromStr;

use ptx_instr::figures::{Accesses, KernelFigures, Kind};

use super::style::printable;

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
/// The memories that can follow `loads.` and `stores.`. The first four have default columns in a CSV.
const SPACES: [&str; 10] =
    ["global", "shared", "local", "generic", "const", "param", "tensor", "texture", "surface", "fabric"];
/// The operators of `--where`, with the orderings that satisfy each. `>=` comes before its prefix `>`, and so on.
const COMPARISONS: [(&str, &[Ordering]); 7] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
];

#[derive(Clone, PartialEq)]
pub struct Column {
    pub name: String,
    figure: Figure,
}

#[derive(Clone, Copy, PartialEq)]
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
#[derive(Clone, Copy, PartialEq)]
struct Filter {
    /// The memory. `None` stands for every memory except `param`.
    space: Option<&'static str>,
    bytes: Option<u64>,
}

/// The argument of `--where`, such as `live>=128`.
#[derive(Clone)]
pub struct Condition {
    pub column: Column,
    allowed: &'static [Ordering],
    bound: u64,
}

impl Column {
    /// The default columns of the table: few enough for a terminal, and quick to compute.
    pub fn usual() -> Vec<Self> {
        let is_rare = |column: &Self| matches!(column.figure, Figure::Kind(Kind::Fences) | Figure::Callees);
        Self::named().filter(|column| !column.needs_flow() && !is_rare(column)).collect()
    }

    /// The default columns of a CSV.
    pub fn all() -> Vec<Self> {
        let by_space = ["loads", "stores"].iter().flat_map(|of| SPACES[..4].iter().map(move |it| format!("{of}.{it}")));
        Self::named().chain(by_space.map(|name| name.parse().expect("it is a column"))).collect()
    }

    fn named() -> impl Iterator<Item = Self> {
        NAMED.into_iter().map(|(name, figure)| Self { name: name.into(), figure })
    }

    pub fn needs_flow(&self) -> bool {
        matches!(self.figure, Figure::Live | Figure::Loops)
    }

    pub fn is_estimate(&self) -> bool {
        self.figure == Figure::Live
    }

    pub fn value(&self, kernel: &KernelFigures) -> u64 {
        let flow = || kernel.flow.as_ref().expect("it is worked out for a column that needs it");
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
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.trim();
        let figure = match name.split_once('.') {
            Some(("loads", rest)) => Figure::Loads(Filter::read(rest)?),
            Some(("stores", rest)) => Figure::Stores(Filter::read(rest)?),
            _ => {
                let unknown = || format!("the columns are {}", NAMED.map(|(name, _)| name).join(", "));
                return Self::named().find(|column| column.name == name).ok_or_else(unknown);
            }
        };
        Ok(Self { name: name.into(), figure })
    }
}

impl Condition {
    pub fn holds(&self, kernel: &KernelFigures) -> bool {
        self.allowed.contains(&self.column.value(kernel).cmp(&self.bound))
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, rest) = text.find(['<', '>', '=', '!']).map_or((text, ">0"), |at| text.split_at(at));
        let column = name.parse()?;
        let comparison = COMPARISONS.into_iter().find_map(|(sign, allowed)| {
            let bound = rest.strip_prefix(sign)?.trim().parse().ok()?;
            Some((allowed, bound))
        });
        let (allowed, bound) = comparison.ok_or("expected one of < <= = != >= > and a number after the column")?;
        Ok(Self { column, allowed, bound })
    }
}
