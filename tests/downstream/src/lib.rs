//! What a user's crate does with `ptx_instr!`. It must compile without a warning.

#![deny(warnings)]
#![forbid(unsafe_code)]

/// The manual's Syntax blocks, pasted unchanged.
#[allow(deprecated, reason = "the tests of the notation list the warnings about them")]
pub mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}

/// An opcode that PTX does not have.
pub mod blend {
    ptx_instr::ptx_instr! {
        //! Mixes two values.
        #![requires(9.0, sm_90)]
        #![operands(d: out .type; a, b: .type; weight: .f32)]

        /// With an optional weight.
        #[rule(.sat => .f32)]
        blend{.sat}.type d, a, b{, weight};

        /// What can be mixed.
        .type = { .f32, .f64 };
    }
}

/// A new form of a built-in instruction.
pub mod wide_add {
    ptx_instr::ptx_instr! { add.b128 d, a, b; }
}

ptx_instr::instruction_set! {
    /// The built-in set and these two.
    pub enum Extended {
        Builtin(ptx_instr::Inst),
        Blend(blend::Blend),
        Add(wide_add::Add),
    }
}
