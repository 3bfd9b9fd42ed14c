//! Facts that several instructions share.

crate::ptx_instr! {
    /// The operands that replace a tensor map's sizes and strides.
    facts tensor_override {
        #[present(tensorSizeToOverride if .override_attribute)]
        #[present(tensorLowerStrideToOverride if .override::global_dim_stride)]
        #[operands(tensorSizeToOverride: [.b8 | .b16; .dim])]
        #[operands(tensorLowerStrideToOverride: [.b32; .dim - 1]; tensorUpperStrideToOverride: reg .u16)]
        #[rule(.override::global_dim => .1d)]
        #[rule(.override::global_dim_stride => !.1d)]
    }

    /// The operand that replaces a tensor map's address.
    facts tensor_address_override {
        #[present(gAddrToOverride if .override::global_address)]
        #[operands(gAddrToOverride: reg .u64)]
    }

    /// The offsets of a tensor that is read as columns.
    facts im2col_info {
        #[present(im2colInfo if {.im2col, .im2col::w, .im2col::w::128})]
        #[operands(im2colInfo: [.u16; .dim - 2] if .im2col; im2colInfo: [.u16; 2])]
    }
}
