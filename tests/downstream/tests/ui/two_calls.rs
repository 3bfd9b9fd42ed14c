// The type of a template has no impls. Those of an enum would clash too, after these errors.
ptx_instr::ptx_instr! { foo d, a.sel; .sel = .hxy, where x,y are from { 0, 1 }; }
ptx_instr::ptx_instr! { bar d, a.sel; .sel = .hxy, where x,y are from { 0, 1 }; }

fn main() {}
