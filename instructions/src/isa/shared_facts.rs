//! Facts that several instructions share. A block takes them with `use(name)`.

ptx_instr_runtime::ptx_instr! {
    /// When generic addresses came to reach each state space.
    facts generic_address_spaces {
        #[requires(2.0, sm_20)]
        #[requires(3.1 if .const)]
        #[requires(7.7, sm_70 if {.param, .param::entry})]
        #[requires(7.8 if .shared::cta)]
        #[requires(7.8, sm_90 if .shared::cluster)]
        #[requires(8.3 if .param::entry)]
    }

    /// The operand that `.L2::cache_hint` adds to a load, a store or an atomic operation.
    facts cache_policy_operand {
        #[operands(cache_policy: imm | reg .u64)]
        #[present(cache_policy if .L2::cache_hint)]
    }

    /// Loads and stores of `.b128`, and of vectors of 256 bits.
    facts widest_accesses {
        #[requires(8.3, sm_70 if .b128)]
        #[requires(8.4 if .b128 && .sys)]
        #[requires(8.8, sm_100 if .vec * bits(.type) == 256)]
        #[rule(.b128 => !.vec)]
        #[rule(.v8 => !{.b64, .u64, .s64, .f64})]
    }

    /// The types that each scalar atomic operation takes.
    facts atomic_operation_types {
        #[requires(3.1, sm_32 if bits(.type) == 64 && !.add)]
        #[rule({.and, .or, .xor} => {.b32, .b64})]
        #[rule(.add => {.u32, .u64, .s32, .f32, .f64})]
        #[rule({.inc, .dec} => .u32)]
        #[rule({.min, .max} => {.u32, .u64, .s32, .s64})]
    }

    /// The integer types that each reduction at a multimem address takes.
    facts multimem_integer_types {
        #[rule({.and, .or, .xor} => {.b32, .b64})]
        #[rule({.b32, .b64} => {.and, .or, .xor})]
        #[rule(.add => !.s64)]
    }

    /// The floating-point values and vectors that a multimem address loads or stores.
    facts multimem_float_types {
        #[requires(8.6, sm_100f | sm_110f | sm_120a | sm_121a if {.e5m2, .e5m2x2, .e5m2x4, .e4m3, .e4m3x2, .e4m3x4})]
        #[rule(.vec * bits(.type) >= 32 && .vec * bits(.type) <= 128,
               "the value must have 32, 64 or 128 bits; use a packed type such as `.f16x2`, or a vector such as `.v2`")]
        #[rule(.f64 => !.vec)]
    }

    /// The element of a surface that is loaded or stored.
    facts surface_element {
        // ptxas also takes a scalar for any coordinates, and unused coordinates.
        #[operands(
            a: surfref | reg .u64;
            b: reg .s32 | [.s32; 1] | [.s32; 2] | [.s32; 4] if .1d;
            b: reg .s32 | [.s32; 2] | [.s32; 4] if {.2d, .a1d};
            b: reg .s32 | [.s32; 4]
        )]
        #[requires(1.5)]
        #[requires(3.1, sm_20 if reg(a))]
        #[requires(2.0 if !.trap)]
    }

    /// The number of one of the CTA's barriers, its thread count, and what it reduces.
    facts barrier_operands {
        #[operands(d: out .u32; p: out .pred; a, b: .u32; c: .pred)]
        #[rule(value(a) >= 0 && value(a) <= 15, "the barrier number must be from 0 to 15")]
        #[rule(value(b) >= 0 && value(b) % 32 == 0, "the thread count must be a multiple of 32")]
        #[orders(arrives_at_barrier(a, b); arrives_at_barrier(a) if !b; awaits_barrier(a) if !.arrive)]
    }

    /// An arrival at an mbarrier, whether or not it drops out of later phases.
    facts mbarrier_arrival {
        #[requires(7.8 if .shared::cta)]
        #[requires(7.8, sm_90 if count && !.noComplete)]
        #[requires(8.0 if .release)]
        #[requires(8.0, sm_90 if {.expect_tx, .cluster, .shared::cluster})]
        #[requires(8.6, sm_90 if .relaxed)]
        #[requires(9.4, sm_107f if .multicast)]
        #[operands(state: out _ if .shared::cluster; state: out .u64 | _)]
        #[operands(addr: wide atomic(_ in .shared, 8); count, ctaMask: .u32)]
        #[rule(value(count) > 0, "the count must be positive")]
        #[rule(value(ctaMask) >= 0, "the CTA mask cannot be negative")]
        #[effects(synchronizes, volatile)]
    }

    /// A look at the phase of an mbarrier, whether or not it blocks.
    facts mbarrier_wait {
        #[requires(8.0 if .sem)]
        #[requires(8.6, sm_90 if .relaxed)]
        #[requires(9.3, sm_90 if {.phase_type::primary, .phase_type::conditional})]
        #[operands(waitComplete: out .pred; reportPredicate: out .pred | _; reportValue: out .b8)]
        #[operands(addr: wide load(_ in .shared, 8); state: .u64; phaseParity: .u32)]
        // ptxas does not look at the parity after a `reportValue`.
        #[rule(!reportValue => value(phaseParity) == 0 || value(phaseParity) == 1, "the phase parity must be 0 or 1")]
        #[rule(reportValue => .phase_type::primary, "a report value needs `.phase_type::primary`")]
        #[effects(synchronizes, volatile)]
        #[orders(tests(addr, state); tests(addr, phaseParity))]
    }

    /// The number of bytes in a bulk operation.
    facts bulk_size {
        #[rule(value(size) % 16 == 0, "the size must be a multiple of 16")]
        #[rule(value(size) >= 0 && value(size) <= 1048560, "the size must be from 0 to 1048560")]
    }

    /// The CTAs that a bulk copy is multicast to.
    facts bulk_cta_mask {
        #[operands(ctaMask: .u32 if .multicast::cluster::32b; ctaMask: .u16)]
        #[rule(value(ctaMask) >= 0, "the CTA mask cannot be negative")]
        #[rule(value(ctaMask) > 0xFFFF => .multicast::cluster::32b, "this CTA mask needs `.multicast::cluster::32b`")]
    }

    /// The types that each bulk reduction into global memory takes.
    facts global_reduction_types {
        #[rule({.and, .or, .xor} => {.b32, .b64})]
        #[rule(.add => {.u32, .s32, .u64, .f32, .f64})]
        #[rule({.min, .max} => {.u32, .s32, .u64, .s64, .f16, .bf16})]
    }

    /// The operands that replace a tensor map's sizes and strides.
    facts tensor_size_override {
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
        #[rule(.override_attribute => .override::global_address)]
        #[rule(.override_attribute && .load_mode => .tile)]
    }

    /// The offsets of a tensor that is read as columns.
    facts im2col_info {
        #[present(im2colInfo if {.im2col, .im2col::w, .im2col::w::128})]
        #[operands(im2colInfo: [.u16; .dim - 2] if .im2col; im2colInfo: [.u16; 2])]
    }

    /// A part of a tensor at a fabric endpoint.
    facts fabric_tensor {
        #[operands(tensorMap: wide load(generic, 128); tensorMapLeId: reg .u32; tensorMapOff: reg .u64)]
        #[operands(tensorCoords: [.s32; .dim])]
    }

    /// The scale factors of `mma` with `.block_scale`, and the bytes and threads that hold them.
    facts mma_block_scale {
        #[rule(!imm(scale-a-data) && !imm(scale-b-data), "`mov` the scale factors to a register first")]
        #[operands(
            scale-a-data, scale-b-data: .b32 | [reg .b32; _];
            byte-id-a, byte-id-b: reg .b16 | imm(0..=3) if .kind::mxf8f6f4;
            byte-id-a, byte-id-b: reg .b16 | imm(0) if .scale_vec::4X;
            byte-id-a, byte-id-b: reg .b16 | imm(0, 2);
            thread-id-a: reg .b16 | imm(0, 1);
            thread-id-b: reg .b16 | imm(0..=3)
        )]
    }

    /// The matrices of `wgmma.mma_async`, dense or sparse, and how they are scaled and transposed.
    facts wgmma_product {
        #[requires(8.4 if .s8 && .u8)]
        #[rule(imm(scale-d) => value(scale-d) == 0 || value(scale-d) == 1, "`scale-d` must be a predicate, 0 or 1")]
        // With a `scale-d` of 0, nothing is added to the product.
        #[operands(
            d: out [.s32; n / 2] if imm(scale-d) && value(scale-d) == 0 && .s32;
            d: out [reg .f32; n / 2] if imm(scale-d) && value(scale-d) == 0 && .f32;
            d: out [.f16x2; n / 4] if imm(scale-d) && value(scale-d) == 0;
            d: inout [.s32; n / 2] if .s32; d: inout [reg .f32; n / 2] if .f32; d: inout [.f16x2; n / 4];
            a: [.b32; 4] if .s32; a: [.f16x2; 4];
            a-desc, b-desc: .u64;
            scale-d: .pred; imm-scale-a, imm-scale-b: imm(-1, 1); imm-trans-a, imm-trans-b: imm(0, 1)
        )]
        #[effects(synchronizes, convergent, asynchronous)]
        #[effects(load(.shared, _) through a-desc, load(.shared, _) through b-desc)]
        #[orders(aligned; async_proxy; joins("wgmma.wait_group"); holds_registers)]
    }

    /// How many columns of tensor memory are allocated or freed.
    facts tensor_memory_columns {
        #[rule(
            imm(nCols) && !.exclusive => value(nCols) >= 32 && 512 % value(nCols) == 0,
            "the number of columns must be 32, 64, 128, 256 or 512"
        )]
        #[rule(
            imm(nCols) && .exclusive => value(nCols) != 0 && value(nCols) % 32 == 0,
            "the number of columns must be a multiple of 32, other than 0"
        )]
    }

    /// The matrices of `tcgen05.mma`, dense or sparse.
    facts tcgen05_product {
        #[operands(
            d-tmem: update(tmem, _);
            a-tmem: update(tmem, _) if .ashift;
            a-tmem, scale-A-tmem, scale-B-tmem: load(tmem, _);
            a-desc, b-desc: .u64;
            idesc: .u32;
            disable-output-lane: [reg .b32 | imm .f32; 4 * .cta_group];
            enable-input-d: .pred
        )]
        #[effects(asynchronous, load(.shared, _) through a-desc, load(.shared, _) through b-desc)]
        #[orders(async_proxy; joins("tcgen05.commit"))]
    }

    /// Which kinds of `tcgen05.mma` can scale D, or keep B in a collector.
    facts tcgen05_without_block_scale {
        #[requires(sm_100f if scale-input-d && !.kind::i8)]
        #[rule(scale-input-d => !{.kind::f8f6f4, .kind::ti16}, "this kind cannot scale D: remove the last operand")]
        #[rule(.kind::i8 => !.collector_b_usage)]
        #[operands(scale-input-d: imm if .kind::i8; scale-input-d: imm(0..=15))]
    }

    /// The sizes of the scale vectors that each kind of `tcgen05.mma` takes.
    facts tcgen05_block_scale {
        #[rule(.kind::mxf8f6f4 => !{.scale_vec::2X, .scale_vec::4X, .block16})]
        #[rule(.kind::mxf4 => !{.scale_vec::1X, .scale_vec::4X, .block16})]
        #[rule(.kind::mxf4nvf4 => {.scale_vec::2X, .scale_vec::4X, .block16, .block32})]
    }
}
