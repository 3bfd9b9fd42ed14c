//! A program that was written against release 0.1.0. It must compile and pass with every later release.
//!
//! Nobody edits these files: `SHA256SUMS` holds them. If one fails, the product has broken a promise. They pin names,
//! types, trait impls, notation and keys, and leave messages and the canonical layout free.

#![allow(deprecated, unused, missing_docs, clippy::all, reason = "frozen code cannot follow later lints")]

/// Compiles only if each type has all the traits.
macro_rules! implements {
    ($([$($bounds:tt)+] $($ty:ty),+;)+) => {$(
        const _: () = {
            fn has<T: ?Sized + $($bounds)+>() {}
            fn all() {
                $(has::<$ty>();)+
            }
        };
    )+};
}

mod facts;
mod globs;
mod isa;
mod nodes;
mod notation;
mod program;
mod signatures;
mod stored;
mod traits;
mod visitors;
mod vocabulary;

/// A valid module.
const SCALE: &str = "\
.version 9.0
.target sm_90
.address_size 64
.file 1 \"scale.cu\"
.global .align 4 .u32 table[] = {1, 2 + 3};
.func unused() { ret; }
.visible .entry scale(.param .f32 factor, .param .u64 data)
.maxntid 128, 1, 1
{
    .reg .b64 %rd<2>;
    .reg .f32 %f<3>;
    .reg .pred p;
    .shared .align 4 .b8 tile[64];
    .loc 1 2 3
    ld.param.u64   %rd1, [data];
    ld.param.f32   %f1, [factor];
    ld.global.f32  %f2, [%rd1+8];   // the value
    mul.rz.f32     %f2, %f2, %f1;
    @!p st.shared.f32  [tile], %f2;
}
";

/// Every kind of node. It does not assemble.
const NODES: &str = include_str!("../stored/nodes.ptx");

#[track_caller]
fn read<T: std::str::FromStr<Err = ptx_instr::PtxParseError>>(text: &str) -> T {
    text.parse().unwrap()
}

fn codes(faults: &ptx_instr::diagnostic::Diagnostics) -> Vec<&'static str> {
    faults.iter().map(|fault| fault.code().as_str()).collect()
}
