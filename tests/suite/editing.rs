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

#[test]
fn a_function_of_another_module_gets_none_of_the_hosts_comments() {
    let text =
        |name| format!(".entry {name}() {{\n    {{ /* in {name} */ }}\n    ret /* of {name} */; // after {name}\n}}\n");
    let (donor, mut host) = (ptx_instr::parse(text("a")).unwrap(), ptx_instr::parse(text("b")).unwrap());
    let printed = ".entry a()\n{\n    {\n    }\n    ret;\n}\n";
    host.items.extend(donor.items);
    assert_eq!(host.to_string(), format!("{}\n{printed}", text("b")));
    host.items.remove(0);
    assert_eq!(host.to_string(), printed);
}

const NESTED: &str = "\
.entry k()
{
    // first
    mov.u32 a,b; // second
    { // third
        neg.s32 a,a; /* fourth */
    }
    ret;
}
";

#[track_caller]
fn assert_prints(text: &str, edit: impl FnOnce(&mut Module), expected: &str) {
    let mut module = ptx_instr::parse(text).unwrap();
    edit(&mut module);
    assert_eq!(module.to_string(), expected);
    assert_eq!(ptx_instr::parse(expected).unwrap(), module);
}

#[test]
fn wrapped_and_unwrapped_statements_stay_among_their_comments() {
    let wrapped = NESTED.replacen("{\n", "{\n    {\n", 1).replace("ret;\n", "ret;\n    }\n");
    let wrap_statements = |module: &mut Module| {
        let inner = Block::new(std::mem::take(body(module)));
        body(module).push(inner.into());
    };
    assert_prints(NESTED, wrap_statements, &wrapped);
    let wrap_body = |module: &mut Module| {
        let body = &mut module.function_mut("k").unwrap().body;
        *body = Some(Block::new(vec![body.take().unwrap().into()]));
    };
    assert_prints(NESTED, wrap_body, &wrapped);
    let unwrap = |module: &mut Module| {
        let Statement::Block(inner) = body(module).remove(1) else { panic!("it is a block") };
        body(module).splice(1..1, inner.statements);
    };
    assert_prints(NESTED, unwrap, &NESTED.replace("{ // third", "// third").replace("    }\n", ""));
}

#[test]
fn a_block_that_moves_to_another_function_takes_its_comments_along() {
    let outline = |module: &mut Module| {
        let mut function: ptx_instr::Function = ".func f() {}".parse().unwrap();
        function.body.as_mut().unwrap().statements.push(body(module).remove(1));
        module.items.push(function.into());
    };
    let block = "    { // third\n        neg.s32 a,a; /* fourth */\n    }\n";
    assert_prints(NESTED, outline, &format!("{}\n.func f()\n{{\n{block}}}\n", NESTED.replace(block, "")));
}

const TABLES: &str = "\
.func f();
.global .u64 table[] = {
    f,    // first
    (0x0) /* second */
};
.entry k(
    .param .u32 n, // count
    .param .u32 m  // more
) // header
{
    call f, // callee
        ();
}
.section .debug_info
{
.b8 1 // version
.b64 f // function
.b8 2,3 // rest
}
";

#[test]
fn a_rename_in_a_long_statement_changes_only_the_name() {
    let renamed = TABLES.replace(" f(", " g(").replace(" f,", " g,").replace(" f //", " g //");
    assert_prints(TABLES, |module| module.rename("f", "g").unwrap(), &renamed);
    assert_prints(TABLES, |module| module.rename_in("k", "n", "len").unwrap(), &TABLES.replace(" n,", " len,"));
    let glued = ".global .u32%g /* c */ = 1;";
    assert_prints(glued, |module| module.rename("%g", "g").unwrap(), ".global .u32 g /* c */ = 1;");
}

#[test]
fn another_change_to_a_long_statement_keeps_each_comment_after_its_word() {
    let insert = |module: &mut Module| {
        let Some(Item::Section(section)) = module.items.last_mut() else { panic!("it is a section") };
        section.entries.insert(1, ptx_instr::ast::SectionEntry::Label("here".parse().unwrap()));
    };
    let section = "{\n    .b8 1 // version\nhere:\n    .b64 f // function\n    .b8 2, 3 // rest\n}\n";
    assert_prints(TABLES, insert, &format!("{}{section}", &TABLES[..TABLES.rfind('{').unwrap()]));
}

fn edit_block(block: &mut Block, donors: &[Statement], rng: &mut Rng) {
    let statements = &mut block.statements;
    let (at, other) = (rng.usize(..statements.len().max(1)), rng.usize(..statements.len().max(1)));
    let can_swap = !matches!(statements.get(other), Some(Statement::Block(_)));
    match (rng.u8(..8), statements.get_mut(at)) {
        (6, Some(_)) => {
            let wrapped = statements.drain(at.min(other)..=at.max(other)).collect();
            statements.insert(at.min(other), Block::new(wrapped).into());
        }
        (7, Some(Statement::Block(inner))) if !inner.statements.is_empty() => {
            let unwrapped = std::mem::take(&mut inner.statements);
            statements.splice(at..=at, unwrapped);
        }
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
