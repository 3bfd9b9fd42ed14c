//! The usual jobs, as a user writes them.

use ptx_instr::ast::{Expr, FunctionKind, Guard, Value, Version};
use ptx_instr::check::Options;
use ptx_instr::diagnostic::Code;
use ptx_instr::edit::RenameError;
use ptx_instr::isa::mov::{MovScalar, Type};
use ptx_instr::isa::mul::{Mul, MulF32};
use ptx_instr::scope::Symbol;
use ptx_instr::view::{AccessKind, Memory, OperandMut, Role};
use ptx_instr::*;

use crate::{SCALE, codes, read};

#[test]
fn parse_print_and_format() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let module = parse(SCALE)?;
    assert_eq!((module.to_string().as_str(), module.source()), (SCALE, SCALE));
    assert_eq!(module.to_bytes(), SCALE.as_bytes());
    assert_eq!(parse(module.to_ptx())?, module);
    let formatted = String::from_utf8(format(SCALE)?)?;
    assert!(formatted.contains("// the value") && parse(&formatted)? == module);
    assert_eq!((module.version(), module.target()), (Some(Version::new(9, 0)), Some("sm_90".parse()?)));
    assert_eq!((module.address_size(), module.functions().count(), module.kernels().count()), (64, 2, 1));
    assert_eq!(&SCALE[module.function("unused").unwrap().span().range()], ".func unused() { ret; }");
    Ok(())
}

#[test]
fn go_on_after_a_fault() {
    let text = SCALE.replace("mul.rz", "nul.rz");
    let (module, faults) = parse_lenient(&text);
    assert_eq!((faults.len(), faults.omitted(), faults[0].code()), (1, 0, Code::UnknownOpcode));
    assert_eq!((faults[0].location().line(), faults[0].location().column()), (18, 5));
    assert!(faults[0].render("scale.ptx").contains("scale.ptx:18:5"));
    assert_eq!(parse(&text).unwrap_err().diagnostics(), &faults);
    assert_eq!(module.to_string(), text);
    let mut statements = module.function("scale").unwrap().statements();
    assert!(statements.any(|it| matches!(it, Statement::Invalid(lost) if lost.text().starts_with("nul"))));
}

#[test]
fn a_fault_keeps_its_code() {
    let deep = format!("{}{} .loc", "{".repeat(MAX_NESTING + 1), "}".repeat(MAX_NESTING + 1));
    for (from, to, code) in [
        (".loc", deep.as_str(), "limit"),
        (".reg .pred p;", ".reg .pred p q;", "syntax"),
        ("mul.rz", "mul.rz.rn", "modifiers"),
        ("%f2, %f2, %f1", "%f2, %f2", "operands"),
        (".address_size 64", ".address_size 48", "header"),
        (".version 9.0", ".version 99.0", "too-new"),
        (".version 9.0", ".version 7.0", "version"),
        ("ret;", "tcgen05.fence::before_thread_sync;", "target"),
        ("%f2, %f1", "%f2, nowhere", "undeclared"),
        (".reg .pred p;", ".reg .pred p, p;", "redeclared"),
        ("%f2, %f1", "%f2, %rd1", "type"),
        ("ret;", "pmevent 16;", "value"),
        (".loc", "call unused, (1); .loc", "call"),
        (".loc", "mul.wide.u64 %rd1, %rd1, %rd1; .loc", "rule"),
    ] {
        let faults = match parse(SCALE.replace(from, to)) {
            Ok(module) => module.check(),
            Err(error) => error.diagnostics().clone(),
        };
        assert!(codes(&faults).contains(&code), "{code}: {:?}", codes(&faults));
    }
    assert_eq!(parse(b"\x7fELF\x02\x01\x01\0").unwrap_err().first().code(), Code::NotPtx);
}

#[test]
fn check_under_another_header() {
    let module = parse(SCALE.replace("ret;", "griddepcontrol.wait;")).unwrap();
    assert!(module.check().is_empty());
    let needs = module.requirements();
    assert_eq!((needs.version, needs.target), (Version::new(7, 8), Some(read("sm_90"))));
    let mut options = Options::default();
    options.target = Some(read("sm_80"));
    assert_eq!(codes(&module.check_with(options)), ["target"]);
}

#[test]
fn look_at_any_instruction() {
    let mut load: Instruction = read("@p ld.global.v2.f32 {x, y}, [base+8];");
    assert_eq!((load.opcode(), load.form().name(), load.rounding()), ("ld", "LdWeak", None));
    assert_eq!(load.modifiers().collect::<Vec<_>>(), [".global", ".v2", ".f32"]);
    assert!(load.types().eq([ScalarType::F32]) && load.spaces().eq([StateSpace::Global]));
    let operands: Vec<_> = load.operands().map(|it| (it.name, it.role)).collect();
    assert_eq!(operands, [("d", Role::Written), ("a", Role::Read)]);
    let names: Vec<_> = load.names().map(|(name, role)| (name.as_str(), role.is_written())).collect();
    assert_eq!(names, [("p", false), ("x", true), ("y", true), ("base", false)]);
    let access = load.memory_accesses().next().unwrap();
    assert_eq!((access.kind, access.memory), (AccessKind::Load, Memory::Space(StateSpace::Global)));
    assert_eq!((access.bytes, access.address.name), (Some(8), "a"));
    let Some(OperandMut::Address(address)) = load.operand_mut("a") else { panic!("`a` is an address") };
    assert_eq!((address.base().unwrap().as_str(), address.offset()), ("base", Some(8)));
    *address = read::<Name>("other").into();
    assert_eq!(load, read("@p ld.global.v2.f32 {x, y}, [other];"));
    assert_eq!(load.field_text("ty").as_deref(), Some(".f32"));
}

#[test]
fn resolve_names() {
    let module = parse(SCALE).unwrap();
    let mut found = Vec::new();
    module.walk(|statement, scope| {
        if let Statement::Instruction(instruction) = statement {
            for (name, _) in instruction.names() {
                assert!(scope.is_global("table") && !scope.is_global(name) && scope.function().is_some());
                match scope.resolve(name) {
                    Some(Symbol::Parameter(_)) => found.push(name.to_string()),
                    Some(Symbol::Variable { index: Some(2), .. }) => found.push(name.to_string()),
                    other => assert!(other.is_some()),
                }
            }
        }
    });
    assert_eq!(found, ["data", "factor", "%f2", "%f2", "%f2", "%f2"]);
}

#[test]
fn edit_and_keep_the_rest() {
    let mut module = parse(SCALE).unwrap();
    for instruction in module.instructions_mut() {
        if let Some(mul) = instruction.op.downcast_mut::<MulF32>() {
            mul.ftz = true;
        }
    }
    assert!(module.instructions().any(|it| matches!(&it.op, Inst::Mul(Mul::F32(mul)) if mul.ftz)));
    let kernel = module.function_mut("scale").unwrap();
    let time = kernel.fresh_register(ScalarType::U64);
    let mut clock = Instruction::new(MovScalar::new(Type::U64, time, read::<Operand>("%clock64")));
    clock.guard = Some(Box::new(Guard::new(read("p"))));
    kernel.rewrite(|instruction, out| {
        if instruction.opcode() == "mul" {
            out.push(clock.clone().into());
            out.extend(Statement::parse_all("membar.gl; membar.cta;").unwrap());
        }
        out.push(instruction.into());
    });
    let mut added = Function::new(FunctionKind::Device, read("added"));
    added.body = Some(Block::default());
    module.items.push(added.into());
    module.rename("table", "values").unwrap();
    module.rename_in("scale", "%f1", "%factor").unwrap();
    assert_eq!(module.rename("table", "x"), Err(RenameError::NotFound("table".into())));
    assert!(matches!(module.rename("values", "scale"), Err(RenameError::Taken(_))));
    assert!(matches!(module.rename("values", "1"), Err(RenameError::Invalid(_))));

    let text = module.to_string();
    assert!(text.contains("ld.global.f32  %f2, [%rd1+8];   // the value"));
    let again = parse(text).unwrap();
    assert!(again == module && again.check().is_empty());
    assert_eq!((again.instructions().count(), again.variable("values").is_some()), (9, true));
}

#[test]
fn extract_and_strip() {
    let mut module = parse(SCALE).unwrap().extract("scale").unwrap();
    assert!(module.function("unused").is_none() && module.extract("nowhere").is_none());
    module.strip_debug();
    assert!(!module.to_ptx().contains(".loc") && module.check().is_empty());
    assert_eq!(module.instructions().count(), 5);
}

#[test]
fn sizes_and_values() {
    let module = parse(SCALE).unwrap();
    let layout = &module.kernel_layouts()[0];
    let places: Vec<_> = layout.parameters.iter().map(|it| (it.offset, it.size, it.align)).collect();
    assert_eq!(places, [(0, 4, 4), (8, 8, 8)]);
    assert_eq!((layout.shared_bytes, layout.has_dynamic_shared), (Some(64), false));
    let (declaration, table) = module.variable("table").unwrap();
    assert_eq!(declaration.layout(table).map(|it| (it.size, it.align)), Some((8, 4)));
    let values = table.initializer.as_ref().unwrap().evaluate().unwrap();
    assert_eq!(values.into_iter().map(Value::as_i64).collect::<Vec<_>>(), [Some(1), Some(5)]);
    assert_eq!(read::<Expr>("WARP_SZ * 2 - 1").as_i64(), Some(63));
}

#[test]
fn tokens() {
    let tokens: Vec<_> = PtxTokenStream::new("add.s32 %r1, 0x10 .b8 \"a\" // gone").collect();
    let texts: Vec<_> = tokens.iter().map(PtxToken::as_str).collect();
    assert_eq!(texts, ["add.s32", "%r1", ",", "0x10", ".b8", "\"a\""]);
    use PtxTokenKind::{DotWord, Mnemonic, Name, Number, Punctuation, String};
    assert!(tokens.iter().map(PtxToken::kind).eq([Mnemonic, Name, Punctuation, Number, DotWord, String]));
}
