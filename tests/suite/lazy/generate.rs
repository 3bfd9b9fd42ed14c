//! Modules whose items bear on one another, with braces in odd places, and with faults.

use fastrand::Rng;

const HEADERS: [&str; 4] = [
    ".version 9.0\n.target sm_90\n.address_size 64\n",
    "// {\n.version 7.0\n.target sm_70\n.address_size 64\n",
    ".version 6.4\n.target sm_60, debug\n",
    "\u{FEFF}.version 9.0 .target sm_90a .address_size 64 ",
];

/// In these tables, each `?` becomes a small number, so that names meet now and then.
const ITEMS: [&str; 15] = [
    ".global .u32 g?;",
    ".global .u32 table?[] = { 1, 2 /* } */ };",
    ".global .u64 pointers?[] = { f? };",
    ".shared .align 8 .b8 s?[1?];",
    ".shared .u32 member<3>;",
    ".extern .shared .b8 dynamic[];",
    ".const .b8 c?[30000];",
    ".func f?();",
    ".func f?()",
    ".alias f?, f?;",
    ".file ? \"{ file\"",
    ".section .debug_str { $name?: .b8 123, 0 // }\n}",
    ".section .debug_info { .b8 300 .b64 $name? }",
    "@@DWARF .byte '{', \"\n",
    "/* } .entry hidden() { */",
];

const HEADS: [&str; 4] = [".entry k?()", ".visible .entry k?(.param .u32 %clock)", ".func f?()", ".weak .func f?()"];

const STATEMENTS: [&str; 22] = [
    "add.u32 %r1, %r?, 1;",
    "mov.b64 %rd1, {%r1, %r2};",
    "mov.u32 %r1, %clock;",
    "ld.global.u32 %r1, [g?];",
    "ld.shared.u32 %r1, [s?];",
    "ld.shared.u32 %r1, [member?];",
    "mov.u64 %rd1, dynamic;",
    "mov.u64 %rd1, f?;",
    "call f?;",
    ".shared .u16 own?[3];",
    "{ .reg .u32 g?; mov.u32 g?, 0; }",
    "$L?: bra $L?;",
    "elect.sync %r1|%p1, -1;",
    "shfl.up.b32 %r1, %r1, 1, 0;",
    "ld.volatile.global.u32 %r1, [%rd1]; // }",
    "/* { \" */",
    ".pragma \"} /*\";",
    "\n#line 7 \"}\"\n",
    ".loc 1 ? 1\n",
    ".loc 1 ? 1, function_name $name?, inlined_at 1 ? 1\n",
    "{ {} }",
    "ret;",
];

/// Those that bear on later items.
const REACHING: [&str; 5] =
    [".target sm_80\n", ".func f?();", ".alias f?, f?;", ".const .b8 inner[30000];", "list?: .calltargets f<?>;"];

const DAMAGE: [&str; 10] = ["{", "}", ";", "\"", "/*", "//", ".reg ", "nonsense ", "\n.entry ", "\0"];

fn pick(rng: &mut Rng, table: &[&str]) -> String {
    let template = table[rng.usize(..table.len())];
    template.chars().map(|character| if character == '?' { rng.char('0'..='3') } else { character }).collect()
}

fn function(rng: &mut Rng, may_reach: bool) -> String {
    let mut text = pick(rng, &HEADS) + "\n{ .reg .u32 %r<3>; .reg .b64 %rd<2>; .reg .pred %p<2>;";
    for _ in 0..rng.usize(..8) {
        let table = if may_reach && rng.u8(..8) == 0 { &REACHING[..] } else { &STATEMENTS };
        text += &(pick(rng, &["\n\t", " ", "\n\n"]) + &pick(rng, table));
        if text.ends_with("// }") {
            text.push('\n');
        }
    }
    text + "}"
}

/// Some have more faults than are kept.
pub fn module(rng: &mut Rng) -> String {
    let may_reach = rng.bool();
    let items = if rng.u8(..20) == 0 { 150 } else { rng.usize(..12) };
    let mut text = pick(rng, &HEADERS);
    for _ in 0..items {
        text += &if rng.bool() { function(rng, may_reach) } else { pick(rng, &ITEMS) };
        text += &pick(rng, &["\n", " ", "\n\n", " // between\n"]);
    }
    while rng.u8(..3) == 0 {
        let at = rng.usize(3..text.len());
        if rng.bool() {
            text.insert_str(at, &pick(rng, &DAMAGE));
        } else {
            text.remove(at);
        }
    }
    text
}
