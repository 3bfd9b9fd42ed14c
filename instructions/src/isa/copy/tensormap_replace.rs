//! Overwrites one field of a tensor map.

builtin_ptx_instr! {
    Value:      tensormap.replace.mode.field1{.ss}.b1024.type  [addr], new_val;
    Dimension:  tensormap.replace.mode.field2{.ss}.b1024.type  [addr], ord, new_val;
    Setting:    tensormap.replace.mode.field3{.ss}.b1024.type  [addr], new_val;

                    .mode   = { .tile }
    ValueField:     .field1 = { .global_address, .rank }
    DimensionField: .field2 = { .box_dim, .global_dim, .global_stride, .element_stride  }
    SettingField:   .field3 = { .elemtype,  .interleave_layout, .swizzle_mode, .swizzle_atomicity, .fill_mode }
                    .ss     = { .global, .shared::cta }
                    .type   = { .b32, .b64 }

    // The two forms with an `.alloc_class` are from PTX 9.5, as ptxas takes them.
    AllocClass: tensormap.replace.mode.alloc_class{.ss}.b1024  [addr];

    AllocClass: .alloc_class = { .alloc_small, .alloc_large }

    Address:    tensormap.replace.mode.global_address.alloc_class{.ss}.b1024.b64  [addr], new_val;

    AddressAllocClass: .alloc_class = { .alloc_small, .alloc_large, .alloc_same }

    #![requires(8.3, sm_90a | sm_100f | sm_110f | sm_120f)]
    // It writes one field, and the layout of a tensor map is opaque.
    #![operands(addr: store(_, _); ord: imm(0..=4))]
    #![effects(none)]
    #![rule({.global_address, .global_stride} => .b64)]
    #![rule({.rank, .box_dim, .global_dim, .element_stride} => .b32)]

    for Value { #[operands(new_val: .type)] }
    for Dimension { #[operands(new_val: .type if .b64; new_val: .u32)] }
    for Setting {
        #[requires(8.6, sm_100f | sm_110f | sm_120f if .swizzle_atomicity)]
        #[requires(8.7, sm_100f | sm_110f | sm_120f if .elemtype && value(new_val) >= 13)]
        #[requires(8.8, sm_103a | sm_107a if .swizzle_mode && value(new_val) == 4)]
        #[operands(new_val: imm(0..=15) if .elemtype; new_val: imm(0..=2) if .interleave_layout)]
        #[operands(new_val: imm(0..=4) if .swizzle_mode; new_val: imm(0..=3) if .swizzle_atomicity; new_val: imm(0, 1))]
        #[rule(.field3 => .b32)]
    }
    for AllocClass { #[requires(9.5)] }
    for Address {
        #[requires(9.5)]
        #[operands(new_val: .b64)]
    }
}
