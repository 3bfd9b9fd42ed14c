//! The names that the macro derives for the built-in set are API. This shows any change to them in review.

use std::fmt::Write;

use ptx_instr::{Inst, InstructionSet};
use ptx_instr_runtime::__private::{Choices, syntax_of};

#[test]
fn types_variants_and_fields_are_as_recorded() {
    let mut text = String::new();
    for block in Inst::forms().chunk_by(|a, b| a.module_path() == b.module_path()) {
        writeln!(text, "mod {}", block[0].module_path().rsplit("::").next().unwrap()).unwrap();
        let mut enums = Vec::new();
        for form in block {
            let fields: Vec<_> =
                form.fields().map(|it| format!("{}: {}", it.name, it.rust_type).replace(": Operand", "")).collect();
            let boxed = if syntax_of(*form).is_boxed { "boxed " } else { "" };
            writeln!(text, "  {boxed}{} {{ {} }}", form.name(), fields.join(", ")).unwrap();
            for set in syntax_of(*form).modifiers.iter().filter(|it| !it.placeholder.is_empty()) {
                let Choices::Words(_, variants) = set.choices else { continue };
                let variants = variants.replace('\n', " ");
                let line = format!(
                    "  enum {} {{ {variants} }}\n",
                    set.rust_type.trim_start_matches("Option<").trim_end_matches('>')
                );
                enums.extend((!enums.contains(&line)).then_some(line));
            }
        }
        text += &enums.concat();
    }
    crate::assert_snapshot("public-names.txt", &text);
}
