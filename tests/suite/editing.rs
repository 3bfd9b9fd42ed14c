//! After an edit, only the edited statements change.

use fastrand::Rng;
use ptx_instr::ast::Guard;
use ptx_instr::isa::add::AddF32;
use ptx_instr::{Block, InstructionSet, Item, Module, Statement};

use crate::SAMPLE;

const TEXT: &str = "\
.version 9.0 // header
.target sm_90

// about k
.entry k(.param .u32 n /* count */)
{
\t.reg .f32 a,b;  // registers
\t// first
\tadd.f32   a,b,b; // sum
top:
\t{ mov.f32 a,b;  neg.f32 a,a; }
\tret ;
}
";

fn body(module: &mut Module) -> &mut Vec<Statement> {
    &mut module.function_mut("k").unwrap().body.as_mut().unwrap().statements
}

#[track_caller]
fn assert_edit(edit: impl FnOnce(&mut Module), changes: &[(&str, &str)]) {
    let mut module = ptx_instr::parse(TEXT).unwrap();
    edit(&mut module);
    assert_eq!(module.to_string(), changes.iter().fold(TEXT.to_owned(), |text, (from, to)| text.replacen(from, to, 1)));
    assert_eq!(ptx_instr::parse(module.to_string()).unwrap(), module);
}

#[test]
fn a_changed_field_reprints_its_statement() {
    let set_ftz =
        |module: &mut Module| module.instructions_mut().next().unwrap().op.downcast_mut::<AddF32>().unwrap().ftz = true;
    assert_edit(set_ftz, &[("add.f32   a,b,b;", "add.ftz.f32 a, b, b;")]);
    let guard = |module: &mut Module| {
        module.instructions_mut().nth(2).unwrap().guard = Some(Guard::new("p".parse().unwrap()).into())
    };
    assert_edit(guard, &[("neg.f32 a,a;", "@p neg.f32 a, a;")]);
}

#[test]
fn a_changed_header_keeps_the_body_and_its_comment() {
    let rename = |module: &mut Module| module.rename("k", "j").unwrap();
    assert_edit(rename, &[(".entry k(.param .u32 n /* count */)", ".entry j(\n    .param .u32 n\n) /* count */")]);
}

#[test]
fn a_new_statement_follows_its_neighbours() {
    let new = || Statement::parse_all("again: { trap; } exit;").unwrap();
    assert_edit(
        |module| drop(body(module).splice(2..2, new())),
        &[("// sum\n", "// sum\nagain:\n\t{\n\t\ttrap;\n\t}\n\texit;\n")],
    );
    assert_edit(|module| body(module).insert(0, "exit;".parse().unwrap()), &[("{\n", "{\n\texit;\n")]);
    assert_edit(
        |module| module.items.insert(2, ".global .u32 g;".parse().unwrap()),
        &[("sm_90\n", "sm_90\n\n.global .u32 g;\n")],
    );
}

#[test]
fn a_removed_statement_leaves_the_comments() {
    assert_edit(|module| drop(body(module).remove(1)), &[("add.f32   a,b,b; ", "")]);
    assert_edit(|module| drop(body(module).remove(4)), &[("\tret ;\n", "")]);
}

#[test]
fn a_moved_statement_keeps_its_text() {
    let to_front = |module: &mut Module| body(module).rotate_right(1);
    assert_edit(to_front, &[("\tret ;\n", ""), ("{\n", "{\n\tret ;\n")]);
}

#[test]
fn a_statement_of_another_module_is_never_taken_for_the_one_at_its_span() {
    let mut other = ptx_instr::parse(TEXT.replace("add.f32", "sub.f32")).unwrap();
    assert_edit(|module| body(module)[1] = body(&mut other).remove(1), &[("add.f32   a,b,b;", "sub.f32 a, b, b;")]);
}

fn edit_block(block: &mut Block, donors: &[Statement], rng: &mut Rng) {
    let statements = &mut block.statements;
    let (at, other) = (rng.usize(..statements.len().max(1)), rng.usize(..statements.len().max(1)));
    let can_swap = !matches!(statements.get(other), Some(Statement::Block(_)));
    match (rng.u8(..6), statements.get_mut(at)) {
        (0..=3, Some(Statement::Block(inner))) => edit_block(inner, donors, rng),
        (0, Some(Statement::Instruction(it))) => {
            it.guard = it.guard.is_none().then(|| Box::new("@!q".parse().unwrap()))
        }
        // A block would take its comments along.
        (_, Some(Statement::Block(_))) => {}
        (1, Some(_)) => drop(statements.remove(at)),
        (2, Some(_)) if can_swap => statements.swap(at, other),
        (3, Some(statement)) => {
            let copy = statement.clone();
            statements.insert(other, copy);
        }
        _ => statements.insert(at, rng.choice(donors).unwrap().clone()),
    }
}

#[test]
fn random_edits_print_as_the_edited_tree_with_every_comment() {
    let tight = "/*a*/.version 9.0/*b*/.entry k(){.reg .b32 r;/*c*/L:mov.b32 r,/*d*/1;{ret;//e\n}.loc 1 2 3 .loc 1 2 4//f\n}.file 1\"x\ny\"//g";
    let donors: Vec<_> = ptx_instr::parse(SAMPLE).unwrap().kernels().flat_map(|it| it.statements()).cloned().collect();
    let mut rng = Rng::with_seed(7);
    for text in [TEXT, &TEXT.replace('\n', "\r\n"), tight, SAMPLE].into_iter().cycle().take(600) {
        let mut module = ptx_instr::parse(text).unwrap();
        for _ in 0..rng.u8(1..8) {
            let at = rng.usize(..module.items.len());
            match &mut module.items[at] {
                Item::Function(function) => edit_block(function.body.as_mut().unwrap(), &donors, &mut rng),
                _ => module.items.insert(at + rng.usize(..2), ".file 2 \"a\nb\"".parse().unwrap()),
            }
        }
        let printed = module.to_string();
        assert!(ptx_instr::parse(&printed).unwrap() == module, "{printed}");
        let comments = text.match_indices("//").chain(text.match_indices("/*")).map(|(at, _)| &text[at..at + 3]);
        // Only the one inside a statement can go, with that statement.
        assert!(comments.filter(|it| *it != "/*d").all(|comment| printed.contains(comment)), "{printed}");
    }
}
