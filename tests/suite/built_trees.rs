//! An instruction that is built or changed in code means what its text means, or the checker refuses it.

use std::collections::BTreeMap;

use ptx_instr::isa::{add, call, ld, mov, setp, st};
use ptx_instr::view::Form;
use ptx_instr::{Inst, Instruction, InstructionSet, Module, Name, Operand};
use ptx_instr_runtime::__private::{Presence, syntax_of};
use ptx_instr_tests::differential::Generator;
use ptx_instr_tests::sample::Sampler;
use serde_json::Value;

/// Each optional field of a form, as its key in the stored instruction, with a value that it can have.
fn optional_fields(form: Form) -> BTreeMap<(&'static str, &'static str), Value> {
    let (syntax, mut fields) = (syntax_of(form), BTreeMap::new());
    for modifier in syntax.modifiers.iter().filter(|it| it.presence != Presence::Required) {
        fields.insert(("modifiers", modifier.field), modifier.text(1).into());
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let mut sampler = Sampler::new(form, &mut rng);
    for slot in syntax.operands.iter().filter(|it| it.presence != Presence::Required && !it.field.is_empty()) {
        let mut samples = (0..500).filter_map(|_| {
            let values = sampler.any_values(None);
            let op: Inst = sampler.sample(&values, Some(true)).statement().parse().ok()?;
            serde_json::to_value(op).unwrap()["operands"].get(slot.field).cloned()
        });
        fields.insert(("operands", slot.field), samples.next().unwrap_or_else(|| panic!("{form:?} {}", slot.field)));
    }
    fields
}

#[test]
fn each_optional_field_on_and_off_reads_back_or_is_refused() {
    let (mut generator, mut wrong, mut refused) = (Generator::new(3), Vec::new(), 0);
    for form in Inst::forms() {
        let fields = optional_fields(form);
        if fields.is_empty() {
            continue;
        }
        let trial = generator.valid(form);
        let mut host = ptx_instr::parse(trial.header.host(&trial.line)).unwrap();
        let Some(index) = host.instructions().enumerate().filter(|(_, it)| it.form() == form).last().map(|it| it.0)
        else {
            wrong.push(format!("{form:?}: `{}` is another form", trial.line));
            continue;
        };
        let stored = serde_json::to_value(&host.instructions().nth(index).unwrap().op).unwrap();
        for ((group, field), value) in fields {
            let mut toggled = stored.clone();
            let group = toggled[group].as_object_mut().unwrap();
            if group.remove(field).is_none() {
                group.insert(field.into(), value);
            }
            let tree: Inst = serde_json::from_value(toggled).unwrap();
            // The checker's verdict depends on the tree alone, so equal trees need no check.
            if tree.to_string().parse().as_ref() == Ok(&tree) {
                continue;
            }
            host.instructions_mut().nth(index).unwrap().op = tree.clone();
            // Text that passes may have the operand in another field, as a policy without its hint is a size in
            // `cp.async`. It must not be of another form.
            let text = ptx_instr::parse(host.to_string()).ok().filter(|text| text.check().is_empty());
            let text_form = text.map(|text| text.instructions().nth(index).unwrap().form());
            if host.check().is_empty() || text_form.is_some_and(|text_form| text_form != form) {
                wrong.push(format!("{form:?} with `{field}` toggled: `{tree}`, whose text passes as {text_form:?}"));
            }
            refused += 1;
        }
    }
    assert!(wrong.is_empty() && refused > 100, "{refused} refused\n{}", wrong.join("\n"));
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

/// The checker's messages for an instruction that follows a valid one of its form, which fills the cache.
fn messages(valid: &str, op: impl Into<Inst>) -> Vec<String> {
    let mut module: Module = format!(
        ".version 9.0 .target sm_90 .address_size 64 .func f(.reg .f64 x) {{ ret; }}
         .entry k() {{ .reg .pred p; .reg .b16 h; .reg .b32 r; .reg .b64 d; {valid} ret; }}"
    )
    .parse()
    .unwrap();
    module.instructions_mut().last().unwrap().op = op.into();
    module.check().iter().map(|error| error.message().into()).collect()
}

#[test]
fn a_cache_hint_needs_its_policy() {
    let load = ld::LdWeak::new(ld::Type::U32, name("r"), name("d")).with_cache_hint(ld::CacheHint::L2CacheHint);
    let of_text = load.to_string().parse::<Inst>().unwrap_err().first().message().to_owned();
    assert_eq!(messages("ld.u32 r, [d];", load.clone()), [of_text]);
    assert!(messages("", load.with_cache_policy(name("d"))).is_empty());
}

#[test]
fn a_constant_is_no_result() {
    let of_text = "add.f32 0f3F800000, r, r;".parse::<Inst>().unwrap_err().first().message().to_owned();
    assert_eq!(messages("add.f32 r, r, r;", add::AddF32::new(1.0, name("r"), name("r"))), [of_text]);
}

#[test]
fn a_rust_number_takes_the_type_of_a_float_operand() {
    let (d, r) = (&name("d"), &name("r"));
    assert_eq!(add::AddF64::new(d, d, 1.5_f32).to_string(), "add.f64 d, d, 0d3FF8000000000000;");
    assert_eq!(add::AddF32::new(r, -2, 0.1).to_string(), "add.f32 r, 0fC0000000, 0f3DCCCCCD;");
    let store = st::StWeak::new(st::Type::F64, d, [1.5_f32, 2.0]).with_vec(st::Vector::V2);
    assert_eq!(store.to_string(), "st.v2.f64 [d], {0d3FF8000000000000, 0d4000000000000000};");

    let mut add: Instruction = "add.f32 d, d, 0f3F800000;".parse().unwrap();
    add.change().set_operand("a", 1.5_f32).replace_modifier(".f32", ".f64").apply().unwrap();
    assert_eq!(add.to_string(), "add.f64 d, 0d3FF8000000000000, 0f3F800000;", "text stays as it is");
}

#[test]
fn a_rust_number_that_would_change_is_refused() {
    let (p, h, r, d) = (&name("p"), &name("h"), &name("r"), &name("d"));
    let lost = |number, ty| [format!("the Rust number {number} would not keep its value as a `{ty}`")];
    assert_eq!(messages("add.s16 h, h, 1;", add::AddInt::new(add::IntType::S16, h, h, 70_000)), lost("70000", ".s16"));
    assert_eq!(messages("", setp::SetpPlain::new(setp::CmpOp::Lt, setp::Type::U32, p, r, -1)), lost("-1", ".u32"));
    assert_eq!(messages("", add::AddF32::new(r, r, 1e300)), lost("1e300", ".f32"));
    assert_eq!(messages("", add::AddF32::new(r, r, 16_777_217)).len(), 1);
    let mut assigned = add::AddF64::new(d, d, 0);
    assigned.b = 1.5_f32.into();
    assert_eq!(messages("add.f64 d, d, 0f3FC00000;", assigned), lost("1.5", ".f64"));
    assert_eq!(messages("", call::CallDirect::new(name("f")).with_param_list([1.5_f32.into()])), lost("1.5", ".f64"));

    for bits in [Operand::from(-1), u32::MAX.into(), 1.5_f32.into(), "0x1FFFFFFFF".parse().unwrap()] {
        assert!(messages("", mov::MovScalar::new(mov::Type::B32, r, &bits)).is_empty(), "{bits}");
    }
}
