//! Builds the cache eviction policy that `.L2::cache_hint` takes.

builtin_ptx_instr! {
    Range:       createpolicy.range{.global}.level::primary_priority{.level::secondary_priority}.b64
                                                    cache_policy, [a], primary-size, total-size;

    // ptxas takes `{.global}` here too.
    RangeFabric: createpolicy.range.fabric{.global}.level::primary_priority{.level::secondary_priority}.b64
                                                    cache_policy, [aLe, aOff], primary-size, total-size;
    Fractional:  createpolicy.fractional.level::primary_priority{.level::secondary_priority}.b64
                                                    cache_policy{, fraction};
    Cvt:         createpolicy.cvt.L2.b64            cache_policy, access-property;

    .level::primary_priority =   { .L2::evict_last, .L2::evict_normal,
                                   .L2::evict_first, .L2::evict_unchanged };
    .level::secondary_priority = { .L2::evict_first, .L2::evict_unchanged };

    #![boxed]
    #![head(.range .fractional .cvt)]
    #![operands(cache_policy: out .b64; primary-size, total-size: .u32)]
    #![effects(address(fabric, _) through aLe)]
    #![requires(7.4, sm_80)]

    for Range {
        #[operands(a: address(_, _))]
        #[rule(value(primary-size) <= value(total-size), "the primary size must not exceed the total size")]
    }
    for RangeFabric {
        #[operands(aLe: reg .u32; aOff: reg .u64)]
        #[requires(9.4, sm_100)]
        #[rule(value(primary-size) <= value(total-size), "the primary size must not exceed the total size")]
    }
    for Fractional {
        #[operands(fraction: .f32)]
        #[rule(value(fraction) > 0 && value(fraction) <= 1, "the fraction must be above 0.0, and at most 1.0")]
    }
    for Cvt { #[operands(access-property: imm | reg .u64)] }
}
