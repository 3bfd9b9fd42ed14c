//! Generated constants against the bytes in ptxas's binary. `PTX_SEED` picks others.

use fastrand::Rng;
use ptx_instr::ScalarType::{self, *};
use ptx_instr::ast::{BinaryOp, Expr, Item, UnaryOp};
use ptx_instr::{Module, PtxUnparser};
use ptx_instr_tests::cubin::{Cubin, seeds};

use super::{BAD_SECTIONS, BITS, SECTIONS, module, value, with_section};

const INTEGERS: &str = "0 1 2 7 -1 -8 63 64 65 1U -3U 017 0b101 0xFF 0x80000000 4294967296 WARP_SZ \
    0x7FFFFFFFFFFFFFFF 0x8000000000000000 -9223372036854775807 18446744073709551615";
const FLOATS: &str = "0.0 -0.0 1.0 -2.5 0.1 .5e3 1e300 1e-300 1e-40 16777217.0 0d0000000000000001 0d7FF0000000000000 \
    -0d7FF0000000000000 0d7FF8000000000001 0dFFF4000020000000 (0f3F800000) (0fBF800000) (0f7F800001) (0f00000001)";

fn word(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

fn integer(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return word(rng, INTEGERS).into();
    }
    let inner = |rng: &mut Rng| {
        let depth = rng.u32(..depth);
        integer(rng, depth)
    };
    match rng.u8(..8) {
        0 => format!("{}({})", rng.choice(UnaryOp::ALL).unwrap(), inner(rng)),
        1 | 2 => format!("({} ? {} : {})", inner(rng), inner(rng), inner(rng)),
        3 => format!("({} {} {})", float(rng, depth - 1), word(rng, "< <= > >= == !="), float(rng, depth - 1)),
        4 | 5 => format!("({} {} {})", inner(rng), rng.choice(BinaryOp::ALL).unwrap(), inner(rng)),
        _ => format!("{} {} {}", inner(rng), rng.choice(BinaryOp::ALL).unwrap(), inner(rng)),
    }
}

fn float(rng: &mut Rng, depth: u32) -> String {
    match rng.u8(..if depth == 0 { 3 } else { 9 }) {
        0 => format!("0d{:016X}", rng.u64(..)),
        1 | 2 => word(rng, FLOATS).into(),
        3 => format!("{}({})", word(rng, "+ -"), float(rng, depth - 1)),
        4 | 5 => format!("({})", float(rng, depth - 1)),
        _ => format!("{} {} {}", float(rng, depth - 1), word(rng, "+ - * /"), float(rng, depth - 1)),
    }
}

/// A constant that can initialise a `ty`.
fn constant(rng: &mut Rng, ty: ScalarType) -> String {
    let is_bits = matches!(ty, B8 | B16 | B32 | B64);
    loop {
        let depth = rng.u32(..4);
        let text = if ty.is_float() || (is_bits && rng.bool()) { float(rng, depth) } else { integer(rng, depth) };
        // ptxas dies on the lowest integer divided by -1, so such values are not divided.
        let may_overflow = text.contains(" / ") && (text.contains("0x8000000000000000") || text.contains("<<"));
        if !may_overflow && text.parse::<Expr>().unwrap().evaluate().is_ok() {
            return text;
        }
    }
}

/// An array with short inner lists, masks, and a length that may be open.
fn array(rng: &mut Rng, ty: ScalarType) -> String {
    let mut rows = Vec::new();
    for _ in 0..100 {
        let mut row: Vec<_> = (0..rng.usize(2..5)).map(|_| constant(rng, ty)).collect();
        if ty.is_unsigned() && rng.bool() {
            row[0] = format!("{:#X}({})", 0xFF_u64 << (8 * rng.u32(..8)), row[0]);
        }
        rows.push(format!("{{{}}}", row.join(",\n")));
    }
    format!(".visible .global {ty} x[{}][4] = {{{}}};", rng.choice(["", "0", "101"]).unwrap(), rows.join(",\n"))
}

#[track_caller]
fn assemble(text: impl AsRef<[u8]>) -> Cubin {
    Cubin::assemble(&text, "sm_90", &["-O1"])
        .unwrap_or_else(|said| panic!("{}\n{said}", String::from_utf8_lossy(text.as_ref())))
}

/// The elements of the module's only variable, as ptxas stores them.
fn stored(text: &str, ty: ScalarType) -> Vec<u64> {
    let bytes = assemble(text).global_bytes();
    let element = |bytes: &[u8]| bytes.iter().rev().fold(0, |value, byte| value << 8 | u64::from(*byte));
    bytes.chunks(ty.bytes() as usize).map(element).collect()
}

#[test]
#[ignore = "needs ptxas and cuobjdump"]
fn the_listed_bits_are_those_of_ptxas() {
    for &(text, ty, bits) in BITS {
        // The second element keeps the variable out of the zeroed section.
        let text =
            module(&format!(".visible .global {ty} x[] = {{{text}, {}}};", if ty.is_float() { "1.0" } else { "1" }));
        assert_eq!(stored(&text, ty)[0], bits, "{text}");
    }
}

#[test]
#[ignore = "needs ptxas and cuobjdump"]
fn generated_initialisers_have_the_bytes_of_ptxas() {
    let types = [B8, B16, B32, B64, U8, U16, U32, U64, S8, S16, S32, S64, F32, F64];
    let mut count = 0;
    for (seed, &ty) in seeds(3 * types.len() as u64).zip(types.iter().cycle()) {
        let text = module(&array(&mut Rng::with_seed(seed), ty));
        let module = ptx_instr::parse(&text).unwrap();
        assert!(module.check().is_empty(), "seed {seed}: {:?}", module.check());
        let Some(Item::Declaration(declaration)) = module.items.last() else { panic!("the array is last") };
        let variable = &declaration.variables[0];
        let values = variable.initializer.as_ref().unwrap().evaluate().unwrap();
        let mut ours: Vec<_> = values.iter().map(|value| value.bits_as(ty).unwrap()).collect();
        ours.resize((declaration.layout(variable).unwrap().size / u64::from(ty.bytes())) as usize, 0);

        let theirs = stored(&text, ty);
        assert_eq!(ours.len(), theirs.len(), "seed {seed}");
        // After the header, each line has one value.
        for (line, (ours, theirs)) in text.lines().skip(3).zip(ours.iter().zip(&theirs)) {
            assert_eq!(ours, theirs, "seed {seed}, {ty}: {line}");
        }
        assert_eq!(ours, theirs, "seed {seed}");
        let bytes = module.resolve().unwrap().variables.remove(0).bytes;
        assert!(bytes.len() > 200 && assemble(&text).global_bytes().starts_with(&bytes), "seed {seed}, resolved");
        assert_eq!(stored(&module.to_ptx(), ty), theirs, "seed {seed}, printed from the tree");
        count += values.len();
    }
    println!("{count} values are equal");
}

#[test]
#[ignore = "needs ptxas"]
fn generated_operands_assemble_like_their_bits() {
    let types = [U16, S32, U64, B32, B64, F32, F64];
    let mut count = 0;
    for (seed, &ty) in seeds(2 * types.len() as u64).zip(types.iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let kernel = |operands: &[String]| {
            let store = |operand| format!("mov{ty} r, {operand}; st.volatile.global{ty} [p], r;\n");
            let stores: String = operands.iter().map(store).collect();
            module(&format!(".entry k(.param .u64 q) {{ .reg {ty} r; .reg .u64 p; ld.param.u64 p, [q];\n{stores} }}"))
        };
        let mut written: Vec<_> = (0..60).map(|_| constant(&mut rng, ty)).collect();
        // An operand of bits takes only a float of its own width.
        written.retain(|text| ptx_instr::parse(kernel(std::slice::from_ref(text))).unwrap().check().is_empty());
        let spell = |text: &String| match (ty, value(text).bits_as(ty).unwrap()) {
            (F32, bits) => format!("0f{bits:08X}"),
            (F64, bits) => format!("0d{bits:016X}"),
            (_, bits) => bits.to_string(),
        };
        let plain: Vec<_> = written.iter().map(spell).collect();
        let expected = assemble(kernel(&written)).bytes();
        assert!(assemble(kernel(&plain)).bytes() == expected, "seed {seed}, {ty}: {written:#?}");
        assert!(assemble(<Module>::format(kernel(&written)).unwrap()).bytes() == expected, "seed {seed}, formatted");
        count += written.len();
    }
    println!("{count} operands are equal");
    assert!(count > 600, "{count}");
}

#[test]
#[ignore = "needs ptxas"]
fn a_section_is_valid_if_ptxas_says_so_and_stays_valid_when_formatted() {
    let mut sections: Vec<_> =
        SECTIONS.iter().map(|(data, _)| data).chain(BAD_SECTIONS).map(|it| it.to_string()).collect();
    for seed in seeds(120) {
        let mut rng = Rng::with_seed(seed);
        let mut data = String::new();
        for _ in 0..rng.usize(1..4) {
            let list: Vec<_> =
                (0..rng.usize(1..4)).map(|_| word(&mut rng, "-0 -0 -0x0 0 1 0x7 5U -1 -128 255 256")).collect();
            data += &format!("{} {}\n", word(&mut rng, ".b8 .b8 .b16 .b32 .b64"), list.join(", "));
        }
        sections.push(data);
    }
    for data in sections {
        let text = with_section(&data);
        let is_valid = Cubin::assemble(&text, "sm_90", &["-O0"]).is_ok();
        assert_eq!(ptx_instr::parse(&text).unwrap().check().is_empty(), is_valid, "{data}");
        if is_valid {
            assemble(<Module>::format(&text).unwrap());
        }
    }
}
