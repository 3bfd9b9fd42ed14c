//! The names that the macro derives for the built-in set are API. This shows any change to them in review.

use std::fmt::Write;

use ptx_instr::{Inst, InstructionSet};
use ptx_instr_notation::model::Members;
use ptx_instr_runtime::__private::syntax_of;

#[path = "../../macros/notation/tests/blocks/mod.rs"]
#[allow(dead_code)]
mod blocks;

#[test]
fn types_variants_and_fields_are_as_recorded() {
    let texts = blocks::built_in();
    let models = ptx_instr_notation::compile_texts(&Vec::from_iter(texts.iter().map(|(_, text)| text.as_str())));
    let models: Vec<_> = models.iter().filter_map(|compiled| compiled.instruction.as_ref()).collect();
    let mut text = String::new();
    for block in Inst::forms().chunk_by(|a, b| a.module_path() == b.module_path()) {
        writeln!(text, "mod {}", block[0].module_path().rsplit("::").next().unwrap()).unwrap();
        let model = models.iter().find(|model| model.forms[0].syntax.name == block[0].name()).unwrap();
        let mut enums = Vec::new();
        for form in block {
            let fields: Vec<_> =
                form.fields().map(|it| format!("{}: {}", it.name, it.rust_type).replace(": Operand", "")).collect();
            let boxed = if syntax_of(*form).is_boxed { "boxed " } else { "" };
            writeln!(text, "  {boxed}{} {{ {} }}", form.name(), fields.join(", ")).unwrap();
            for name in syntax_of(*form).modifiers.iter().filter_map(|modifier| modifier.set_type()) {
                let set = model.sets.iter().find(|set| set.name == name).unwrap();
                let Members::Listed(members) = &set.members else { continue };
                let variants: Vec<_> = members.iter().map(|member| member.variant.as_str()).collect();
                let line = format!("  enum {name} {{ {} }}\n", variants.join(" "));
                enums.extend((!enums.contains(&line)).then_some(line));
            }
        }
        text += &enums.concat();
    }
    crate::assert_snapshot("public-names.txt", &text);
}
