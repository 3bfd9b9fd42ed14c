//! Copies a tensor map from shared to global memory and releases it to the tensor-map proxy.

builtin_ptx_instr! {
    // The manual's `.cp_qualifiers` and `.fence_qualifiers` are written out, so that the scope has a field.
    tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.scope.sync.aligned  [dst], [src], size;

    .scope = { .cta, .cluster, .gpu, .sys }

    #![requires(8.3, sm_90)]
    #![operands(dst: store(.global, 128); src: load(.shared::cta, 128); size: imm(128))]
    #![effects(synchronizes, convergent)]
    #![orders(aligned)]
}
