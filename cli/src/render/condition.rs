//! The conditions by which `info --where` chooses kernels.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::str::FromStr;

use ptx_instr::figures::{Column, KernelFigures, ParseColumnError};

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

/// The argument of `--where`, such as `live>=128`.
#[derive(Clone)]
pub struct Condition {
    pub column: Column,
    allowed: &'static [Ordering],
    bound: u64,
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
        let column = name.parse().map_err(|error: ParseColumnError| error.to_string())?;
        let comparison = COMPARISONS.into_iter().find_map(|(sign, allowed)| {
            let bound = rest.strip_prefix(sign)?.trim().parse().ok()?;
            Some((allowed, bound))
        });
        let (allowed, bound) = comparison.ok_or("expected one of < <= = != >= > and a number after the column")?;
        Ok(Self { column, allowed, bound })
    }
}
