//! Waits for the lanes of a mask, then reads a register of one of them.

builtin_ptx_instr! {
    Plain: shfl.sync.mode.b32  d[|p], a, b, c, membermask;

    .mode = { .up, .down, .bfly, .idx };

    #![boxed]
    #![operands(d: out .b32; p: out .pred | _; a, b, c: .b32; membermask: .u32)]
    #![effects(synchronizes, convergent)]
    #![computes(
        let segment = c >> 8 & 31;
        let bound = lane() & segment | c & 31 & !segment;
        let up = lane() - (b & 31);
        let down = lane() + (b & 31);
        let partner = lane() ^ b & 31;
        let indexed = lane() & segment | b & 31 & !segment;
        d = from_lane(a, select(up >= bound, up, lane())) if .up;
        d = from_lane(a, select(down <= bound, down, lane())) if .down;
        d = from_lane(a, select(partner <= bound, partner, lane())) if .bfly;
        d = from_lane(a, select(indexed <= bound, indexed, lane())) if .idx;
        p = up >= bound if .up;
        p = down <= bound if .down;
        p = partner <= bound if .bfly;
        p = indexed <= bound if .idx
    )]
    #![orders(members(membermask))]
    #![requires(6.0, sm_30)]
}
