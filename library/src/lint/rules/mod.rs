//! The lints. A run calls on them at each access to memory, each use of a register and each collective instruction.
//!
//! A lint reports only on lanes that surely execute the step, and only on numbers that are not assumed.

mod addresses;
mod divergence;
mod global;
mod races;
mod registers;
mod shared;
mod tensor;

pub use global::GlobalMemory;
pub use shared::SharedMemory;
pub use tensor::TensorMemory;
