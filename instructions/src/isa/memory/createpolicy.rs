//! `createpolicy`.

crate::ptx_instr! {
    createpolicy.range{.global}.level::primary_priority{.level::secondary_priority}.b64
                                       cache_policy, [a], primary-size, total-size;

    createpolicy.range.fabric.level::primary_priority{.level::secondary_priority}.b64
                                       cache_policy, [aLe, aOff], primary-size, total-size;

    createpolicy.fractional.level::primary_priority{.level::secondary_priority}.b64
                                       cache_policy{, fraction};

    createpolicy.cvt.L2.b64            cache_policy, access-property;

    .level::primary_priority =   { .L2::evict_last, .L2::evict_normal,
                                   .L2::evict_first, .L2::evict_unchanged };
    .level::secondary_priority = { .L2::evict_first, .L2::evict_unchanged };
}
