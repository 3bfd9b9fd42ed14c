//! `cp.async`.

crate::ptx_instr! {
    cp.async.ca.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], cp-size{, src-size}{, cache_policy} ;
    cp.async.cg.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], 16{, src-size}{, cache_policy} ;
    cp.async.ca.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], cp-size{, ignore-src}{, cache_policy} ;
    cp.async.cg.shared{::cta}.global{.level::cache_hint}{.level::prefetch_size}
                             [dst], [src], 16{, ignore-src}{, cache_policy} ;

    .level::cache_hint =     { .L2::cache_hint }
    .level::prefetch_size =  { .L2::64B, .L2::128B, .L2::256B }
    cp-size =                { 4, 8, 16 }
}
