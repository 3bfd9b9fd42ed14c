//! The checker and the other analyses take any tree.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut module, syntax_faults) = ptx_instr::parse_lenient(bytes);
    let lazy = ptx_instr::parse_lazy(bytes);
    assert_eq!(lazy.check_syntax(), syntax_faults);
    if syntax_faults.is_empty() {
        assert_eq!(lazy.check_with(Default::default()), module.check());
        assert_eq!(lazy.survey(|_| ()).unwrap().requirements, module.requirements());
    }
    for flow in module.control_flows() {
        drop((flow.loops(), flow.liveness()));
    }
    module.clone().remove_dead_code();
    assert!(module.check().iter().take(4).all(|fault| !fault.message().is_empty() && !fault.to_string().is_empty()));
    drop((module.requirements(), module.kernel_layouts()));
    module.instructions().for_each(|instruction| instruction.memory_accesses().for_each(drop));
    let Some(kernel) = module.kernels().last().map(|kernel| kernel.name.clone()) else { return };
    assert!(module.extract(&kernel).is_some());
    let used = module.instructions().flat_map(|it| it.names()).last().map(|(name, _)| name.clone());
    let _ = module.rename_in(&kernel, used.as_ref().unwrap_or(&kernel), "renamed");
});
