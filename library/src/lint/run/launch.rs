//! What a run assumes about the launch: the values of parameters, of uniform loads and of special registers.
//!
//! An assumed value steers branches as a real one would, so that a run follows a path which the kernel can take. No
//! finding rests on an address that is computed from one.

use super::Execution;
use super::value::{Lanes, Value, WARP_SIZE};
use crate::ast::{Component, SpecialRegister};
use crate::lint::program::Type;

pub struct Launch {
    /// The value of every integer that is the same in all threads, and not known.
    number: i128,
    /// The value of every such byte or predicate.
    flag: bool,
    /// The number of blocks in the grid.
    blocks: i128,
}

/// A few tiles of work for each block, many tiles, and less than one tile.
pub const LAUNCHES: [Launch; 3] = [
    Launch { number: 512, flag: false, blocks: 512 },
    Launch { number: 1 << 16, flag: true, blocks: 2 },
    Launch { number: 64, flag: false, blocks: 1 },
];

/// The width that is assumed for a block of unknown size.
const ASSUMED_THREADS: i128 = 256;

/// The width that is assumed for a cluster.
const ASSUMED_CLUSTER: i128 = 2;

impl Launch {
    pub fn assume(&self, ty: Type) -> Value {
        Value::assumed(if ty.bits <= u8::BITS { self.flag.into() } else { self.number })
    }

    /// The value at an address in global memory. Neighbours ascend, so that a table of offsets has no empty range.
    pub fn assume_element(&self, ty: Type, address: i128) -> Value {
        const PERIOD: i128 = 4;
        match ty.bits / u8::BITS {
            0 | 1 => self.assume(ty),
            bytes => Value::assumed(self.number * (1 + (address / i128::from(bytes)).rem_euclid(PERIOD))),
        }
    }
}

impl Execution<'_, '_> {
    /// The value of a special register in the first block of the grid.
    pub(super) fn special(&self, register: SpecialRegister) -> Value {
        use SpecialRegister::*;
        let size = self.kernel.block.map(|block| block.0.map(i128::from));
        let along_x = |axis: usize, extent| Value::assumed(if axis == 0 { extent } else { 1 });
        let lanes = |mask: fn(Lanes) -> Lanes| Value::per_lane(|lane| mask(1 << lane).into());
        match (register, register.axis().map(Component::index)) {
            (Tid(_), Some(axis @ 0..3)) => {
                let size = size.unwrap_or([1; 3]);
                let stride: i128 = size[..axis].iter().product();
                let first = (self.warp.index * WARP_SIZE) as i128;
                let is_uniform = self.kernel.block.is_some() && size[axis] == 1;
                let mut value = Value::per_lane(|lane| (first + lane as i128) / stride % size[axis]);
                value.is_uniform = is_uniform;
                value
            }
            (Ntid(_), Some(axis @ 0..3)) => {
                size.map_or_else(|| along_x(axis, ASSUMED_THREADS), |size| Value::constant(size[axis]))
            }
            (Ctaid(_) | Clusterid(_) | ClusterCtaid(_), Some(_)) | (ClusterCtarank, _) => Value::constant(0),
            (Nctaid(_) | Nclusterid(_), Some(axis)) => along_x(axis, self.block.launch.blocks),
            (ClusterNctaid(_), Some(axis)) => along_x(axis, ASSUMED_CLUSTER),
            (ClusterNctarank, _) => Value::assumed(ASSUMED_CLUSTER),
            (Laneid, _) => Value::per_lane(|lane| lane as i128),
            (LanemaskEq, _) => lanes(|own| own),
            (LanemaskLt, _) => lanes(|own| own - 1),
            (LanemaskLe, _) => lanes(|own| own | (own - 1)),
            (LanemaskGt, _) => lanes(|own| !(own | (own - 1))),
            (LanemaskGe, _) => lanes(|own| !(own - 1)),
            _ => Value::UNKNOWN,
        }
    }
}
