//! Orders the thread's memory accesses, among themselves or between two proxies.

builtin_ptx_instr! {
    // ptxas overlooks a stray state space or `.sync_restrict` in several forms. Those are refused here.

    // ptxas also takes `.async`.
    Thread:           fence{.async}{.sem}.scope;
    AcquireShared:    fence.acquire.sync_restrict::shared::cluster.cluster;
    ReleaseShared:    fence.release.sync_restrict::shared::cta.cluster;
    OpRestrict:       fence.op_restrict.release.cluster;

    // From PTX 9.5, as ptxas takes it.
    AliasRead:        fence.alias.sync_restrict::read.release.sys;
    Proxy:            fence.proxy.proxykind;

    // The manual has `fence.proxy.proxykind{.sem}.scope`, and leaves the two sets of this line unused.
    ProxyAlias:       fence.proxy.alias.sem_alias.scope_alias;
    TensormapRelease: fence.proxy.to_proxykind::from_proxykind.release.scope;
    TensormapAcquire: fence.proxy.to_proxykind::from_proxykind.acquire.scope  [addr], size;
    AsyncAcquire:     fence.proxy.async::generic.acquire.sync_restrict::shared::cluster.cluster;
    AsyncRelease:     fence.proxy.async::generic.release.sync_restrict::shared::cta.cluster;

    // The manual has only `.cluster`; ptxas also takes `.cta`.
    AsyncReleaseRead: fence.proxy.async::generic.release.sync_restrict::shared::cluster::read.scope_read;
    Fabric:           fence.proxy.to_proxykind::from_proxykind_fabric.alias.sem_fabric.sys;

    // Not in the manual: ptxas takes `.acq_rel` between any two proxies, in any scope.
    ProxyAcqRel:                                               fence.proxy.proxies.acq_rel.scope;
    ProxyAcqRelRange: fence.proxy.range_proxies.acq_rel.scope  [addr], size;

                      .sem = { .sc, .acq_rel, .acquire, .release };
                      .scope = { .cta, .cluster, .gpu, .sys };
                      .proxykind = { .alias, .async, .async.global, .async.shared::{cta, cluster} };
    OneWaySem:        .sem_alias = { .acquire, .release };
    AliasScope:       .scope_alias = { .sys };
    ReadScope:        .scope_read = { .cta, .cluster };
                      .op_restrict = { .mbarrier_init };
    TensormapProxies: .to_proxykind::from_proxykind = {.tensormap::generic};
    FabricProxies:    .to_proxykind::from_proxykind_fabric = {.generic::fabric, .fabric::generic, .fabric::fabric };
                      .sem_fabric = { .acquire, .release };
                      .proxies = { .tensormap::generic, .async::generic,
                                   .generic::fabric.alias, .fabric::generic.alias, .fabric::fabric.alias };
                      .range_proxies = { .tensormap::generic, .async::generic };

    #![head(.proxy)]
    #![requires(6.0, sm_70)]
    #![effects(synchronizes)]
    #![orders(proxy_fence if {.async, .async::generic} && !.global)]

    for Thread {
        #[requires(7.8, sm_90 if .cluster)]
        #[requires(8.0, sm_90 if .async)]
        #[requires(8.6, sm_90 if {.acquire, .release})]
    }
    for AcquireShared, ReleaseShared, AsyncAcquire, AsyncRelease { #[requires(8.6, sm_90)] }
    for OpRestrict { #[requires(8.0, sm_90)] }
    for AliasRead { #[requires(9.5, sm_90)] }
    for Proxy {
        #[requires(7.5)]
        #[requires(8.0, sm_90 if .async)]
    }
    for ProxyAlias, AsyncReleaseRead { #[requires(9.4, sm_90)] }
    for TensormapRelease { #[requires(8.3, sm_90)] }
    for TensormapAcquire, ProxyAcqRelRange {
        #[requires(8.3, sm_90)]
        #[operands(addr: address(generic, 128); size: imm(128))]
    }
    for Fabric { #[requires(9.3, sm_100)] }
    for ProxyAcqRel {
        #[requires(8.3, sm_90)]
        #[requires(9.3, sm_100 if .alias)]
    }
}
