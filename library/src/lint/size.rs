//! The size of a thread block, as a user gives it and as a kernel's directives state it.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::ast::FunctionDirective;

const MAX_THREADS: u32 = 1024;

/// The number of threads of a block along x, y and z.
///
/// ```
/// use ptx_instr::lint::BlockSize;
///
/// assert_eq!("32,8".parse(), BlockSize::new(&[32, 8, 1]));
/// assert!("64,32".parse::<BlockSize>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockSize(pub(super) [u32; 3]);

/// The error for a size that no block can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockSizeError;

impl BlockSize {
    /// A size of one, two or three dimensions.
    ///
    /// # Errors
    /// For more dimensions, or for a block of no threads or of more than 1024.
    pub fn new(extents: &[u32]) -> Result<Self, BlockSizeError> {
        let threads = extents.iter().fold(1, |threads: u32, extent| threads.saturating_mul(*extent));
        if !(1..=3).contains(&extents.len()) || !(1..=MAX_THREADS).contains(&threads) {
            return Err(BlockSizeError);
        }
        Ok(Self([0, 1, 2].map(|axis| extents.get(axis).copied().unwrap_or(1))))
    }

    /// The number of threads.
    pub fn threads(self) -> u32 {
        self.0.iter().product()
    }

    /// The size with which to run a kernel, if that is known.
    ///
    /// `.maxntid 256` also allows a block of 16 by 16, so it says too little about a kernel that `reads_y_or_z`.
    pub(super) fn of(directives: &[FunctionDirective], given: Option<Self>, reads_y_or_z: bool) -> Option<Self> {
        let mut most = None;
        for directive in directives {
            match directive {
                FunctionDirective::Reqntid(extents) => return Self::new(extents).ok(),
                FunctionDirective::Maxntid(extents) => most = Self::new(extents).ok(),
                _ => {}
            }
        }
        given
            .filter(|given| most.is_none_or(|most| given.threads() <= most.threads()))
            .or(most.filter(|most| !reads_y_or_z || most.0[0] < most.threads()))
    }
}

impl FromStr for BlockSize {
    type Err = BlockSizeError;

    /// Reads `X`, `X,Y` or `X,Y,Z`.
    fn from_str(text: &str) -> Result<Self, BlockSizeError> {
        let extents: Result<Vec<_>, _> = text.split(',').map(|extent| extent.trim().parse()).collect();
        Self::new(&extents.map_err(|_| BlockSizeError)?)
    }
}

impl fmt::Display for BlockSize {
    /// Writes `128` or `32 x 8`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [x, 1, 1] => write!(f, "{x}"),
            [x, y, 1] => write!(f, "{x} x {y}"),
            [x, y, z] => write!(f, "{x} x {y} x {z}"),
        }
    }
}

impl fmt::Display for BlockSizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a block has one to three dimensions, such as `128` or `32,8`, and 1 to {MAX_THREADS} threads")
    }
}

impl Error for BlockSizeError {}
