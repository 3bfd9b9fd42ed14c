//! `suq`.

crate::ptx_instr! {
    suq.query.b32   d, [a];

    .query = { .width, .height, .depth,
               .channel_data_type, .channel_order,
               .array_size, .memory_layout };
}
