//! Reads an attribute of a surface.

builtin_ptx_instr! {
    Plain: suq.query.b32   d, [a];

    .query = { .width, .height, .depth,
               .channel_data_type, .channel_order,
               .array_size, .memory_layout };

    #![operands(d: out .b32; a: surfref | reg .u64)]
    #![effects(address(surface, _) through a)]
    #![requires(1.5)]
    #![requires(3.1, sm_20 if reg(a))]
    #![requires(2.1 if {.channel_data_type, .channel_order})]
    #![requires(4.1 if .array_size)]
    #![requires(4.2 if .memory_layout)]
}
