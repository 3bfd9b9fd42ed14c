//! Facts that stand below their forms, or in another module, say what they would say before each form.

#![deny(warnings)]

use ptx_instr::{InstructionSet, Module};

mod shared {
    ptx_instr::ptx_instr! {
        /// Comments are allowed.
        facts masked {
            #[present(mask if .masked)]
            #[operands(mask: .b32)]
        }
        facts recent { #[requires(8.0, sm_90)] }
        facts never_used { #[requires(9.0)] }
    }
}

mod apart {
    use super::shared::{masked, recent};

    ptx_instr::ptx_instr! {
        Plain:  mix{.masked}.type  d, a{, mask}
        Fast:   mix.fast.type      d, a;
        Wide:   mix.wide.type      d, a;

        Integer: .type = { .u32, .u64 };

        #![operands(d: out .type; a: .type)]

        for Plain { #[use(masked)] }
        for Wide {
            #[boxed]
            #[operands(d: out .u64)]
        }
        for Fast, Wide { #[use(narrow, recent)] }

        facts narrow { #[rule(.u32, "this takes only \"narrow\" values")] }
    }
}

/// The words of the notation are still good opcodes.
mod keywords {
    ptx_instr::ptx_instr! {
        for a, b {, c};
        facts a{.sel};
        .sel = { .lo, .hi };
    }
}

/// The messages for one statement.
fn faults<I: InstructionSet>(version: &str, statement: &str) -> Vec<String> {
    let text = format!(".version {version}\n.target sm_90\n.entry k() {{ .reg .u32 r; .reg .u64 w; {statement} }}");
    let module: Module<I> = text.parse().unwrap();
    module.check().iter().map(|fault| fault.to_string()).collect()
}

#[test]
fn a_label_names_a_form_or_a_set() {
    let apart::Mix::Wide(boxed) = "mix.wide.u32 w, r;".parse().unwrap() else { panic!("it is another form") };
    let wide: apart::MixWide = *boxed;
    assert_eq!(wide.ty, apart::Integer::U32);
}

#[test]
fn facts_reach_the_forms_that_are_named_and_no_others() {
    for (version, statement, count) in [
        ("7.8", "mix.u64 w, w;", 0),
        ("8.0", "mix.fast.u32 r, r;", 0),
        ("8.0", "mix.wide.u32 w, r;", 0),
        ("8.0", "mix.wide.u32 r, r;", 1),
        ("8.0", "mix.fast.u32 w, r;", 1),
        ("7.8", "mix.fast.u32 r, r;", 1),
        ("7.8", "mix.wide.u32 w, r;", 1),
    ] {
        assert_eq!(faults::<apart::Mix>(version, statement).len(), count, "{statement} in {version}");
    }
    assert!(faults::<apart::Mix>("8.0", "mix.fast.u64 w, w;")[0].contains("only \"narrow\" values"));
}

#[test]
fn facts_of_another_module_guide_the_parser() {
    assert!("mix.masked.u32 r, r, 1;".parse::<apart::Mix>().is_ok());
    assert!("mix.masked.u32 r, r;".parse::<apart::Mix>().is_err());
    assert!("mix.u32 r, r, 1;".parse::<apart::Mix>().is_err());
}

#[test]
fn for_and_facts_can_be_opcodes() {
    for statement in ["for a, b, c;", "facts a.lo;"] {
        assert_eq!(statement.parse::<keywords::For>().unwrap().to_string(), statement);
    }
}
