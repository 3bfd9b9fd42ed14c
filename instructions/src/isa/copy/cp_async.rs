//! Starts a copy of 4, 8 or 16 bytes from global to shared memory.

builtin_ptx_instr! {
    // The manual repeats both lines with a predicate, `ignore-src`, in the place of `src-size`.
    // Only the register's declaration tells the two apart.
    Ca: cp.async.ca.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                                 [dst], [src], cp-size{, src-size}{, cache_policy} ;
    Cg: cp.async.cg.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                                 [dst], [src], 16{, src-size}{, cache_policy} ;

    .level::cache_hint =     { .L2::cache_hint }
    .level::prefetch_size =  { .L2::64B, .L2::128B, .L2::256B, .L1::32B }  // ptxas also takes `.L1::32B`.
    cp-size =                { 4, 8, 16 }

    #![boxed]
    #![requires(7.0, sm_80)]
    #![requires(7.4 if {.level::cache_hint, .level::prefetch_size})]
    #![requires(7.5 if pred(src-size))]
    #![operands(src: load(.global, value(src-size)); src-size: .u32 | .pred; cache_policy: .u64)]
    #![effects(asynchronous)]
    #![orders(joins("cp.async.wait_group"))]

    for Ca {
        #[operands(dst: store(.shared, value(cp-size)); src: load(.global, value(cp-size)) if !src-size)]
        #[rule(value(src-size) >= 0 && value(src-size) <= value(cp-size),
               "the source size must be from 0 to `cp-size`")]
    }
    for Cg {
        #[operands(dst: store(.shared, 16); src: load(.global, 16) if !src-size)]
        #[rule(value(src-size) >= 0 && value(src-size) <= 16, "the source size must be from 0 to 16")]
    }
}
