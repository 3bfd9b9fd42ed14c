ptx_instr::ptx_instr! {
    demo.dtype.atype{.level::prefetch_size}.collector::buffer::fill d, a;
    demo.cop d, a, b;
    .dtype = { .f32 };
    .unused = { .a, .b };
}

// The types exist all the same, so this adds no error.
fn main() {
    let _ = |demo: Demo| matches!(demo, Demo::Cop(form) if form.cop.as_str().is_empty());
}
