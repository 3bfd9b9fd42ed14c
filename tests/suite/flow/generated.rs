//! The analyses agree with naive ones on random functions. `PTX_EXHAUSTIVE=1` tries ten times as many.

use std::collections::BTreeSet;
use std::ptr;

use ptx_instr::flow::{BlockId, ControlFlow, Definition, Dominators, Register};
use ptx_instr::{Inst, Instruction};
use ptx_instr_tests::cubin::seeds;

use super::generate::{CARRY, Program};
use super::naive::{self, Graph, Nodes};

fn for_each_program(mut check: impl FnMut(&Program, &ControlFlow<'_, Inst>)) {
    for seed in seeds(if std::env::var_os("PTX_EXHAUSTIVE").is_some() { 2_000 } else { 200 }) {
        let program = Program::new(seed);
        let module = ptx_instr::parse(program.text()).unwrap();
        let run = std::panic::AssertUnwindSafe(|| check(&program, &module.control_flows()[0]));
        assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed}:\n{}", program.text());
    }
}

fn indices(blocks: impl Iterator<Item = BlockId>) -> Vec<usize> {
    blocks.map(BlockId::index).collect()
}

fn graph(flow: &ControlFlow<'_, Inst>) -> Graph {
    flow.blocks().map(|block| indices(flow.successors(block))).collect()
}

fn index_of(all: &[&Instruction], instruction: &Instruction) -> usize {
    all.iter().position(|other| ptr::eq(*other, instruction)).unwrap()
}

fn names(registers: Vec<Register<'_>>) -> BTreeSet<&str> {
    registers.into_iter().map(Register::name).collect()
}

#[test]
fn blocks_and_edges_are_those_of_the_instructions() {
    for_each_program(|program, flow| {
        let all: Vec<_> = flow.function().instructions().collect();
        let first = |block| flow.instructions(block).next().map_or(all.len(), |it| index_of(&all, it));
        let reachable = naive::reach(&program.graph(), &[0], |_| true);
        let backward = naive::reversed(&graph(flow));
        let mut index = 0;
        for block in flow.blocks() {
            assert_eq!((first(block), flow.is_reachable(block)), (index, reachable.contains(&index)));
            assert_eq!(indices(flow.predecessors(block)), backward[block.index()]);
            let mut instructions = flow.instructions(block).peekable();
            while let Some(instruction) = instructions.next() {
                let step = &program.steps[index];
                index += 1;
                let next = match instructions.peek() {
                    Some(_) => Nodes::from([index]),
                    None => flow.successors(block).map(first).collect(),
                };
                assert_eq!((flow.block_of(instruction), next), (block, step.successors.iter().copied().collect()));
                assert_eq!(names(flow.reads(instruction)), step.reads.iter().map(String::as_str).collect());
                assert_eq!(names(flow.writes(instruction)), step.writes.iter().map(String::as_str).collect());
            }
        }
        assert_eq!((index, flow.unknown_statements().len()), (all.len(), 0));
    });
}

fn assert_tree(flow: &ControlFlow<'_, Inst>, tree: &Dominators, dominated: &[Nodes]) {
    for block in flow.blocks() {
        let below = indices(flow.blocks().filter(|&other| tree.dominates(block, other)));
        assert_eq!(Nodes::from_iter(below), dominated[block.index()]);
        let above = flow.blocks().filter(|&other| other != block && dominated[other.index()].contains(&block.index()));
        assert_eq!(tree.immediate(block), above.min_by_key(|other| dominated[other.index()].len()));
        assert!(tree.children(block).eq(flow.blocks().filter(|&other| tree.immediate(other) == Some(block))));
    }
}

#[test]
fn dominators_and_post_dominators_agree() {
    let mut endless = 0;
    for_each_program(|_, flow| {
        let graph = graph(flow);
        assert_tree(flow, &flow.dominators(), &naive::dominated(&graph, 0));
        let joined = naive::with_ways_out(&graph);
        endless += usize::from(joined != graph);
        assert_tree(flow, &flow.post_dominators(), &naive::dominated(&naive::reversed(&joined), graph.len() - 1));
    });
    assert!(endless > 10, "{endless}");
}

#[test]
fn loops_agree() {
    let (mut irreducible, mut nested) = (0, 0);
    for_each_program(|_, flow| {
        let loops = flow.loops();
        let dominators = flow.dominators();
        let mut found = BTreeSet::new();
        for each in loops.iter() {
            assert!(each.blocks().eq(flow.blocks().filter(|&block| each.contains(block))));
            assert_eq!(each.is_reducible(), each.blocks().all(|block| dominators.dominates(each.header(), block)));
            assert!(each.latches().eq(each.blocks().filter(|&it| flow.successors(it).any(|to| to == each.header()))));
            irreducible += usize::from(!each.is_reducible());
            nested += usize::from(each.depth() > 2);
            found.insert(naive::Loop {
                header: each.header().index(),
                parent: each.parent().map(|parent| parent.header().index()),
                depth: each.depth(),
                nodes: each.blocks().map(BlockId::index).collect(),
                is_reducible: each.is_reducible(),
            });
        }
        assert_eq!(found, naive::loops(&graph(flow)));
        for block in flow.blocks() {
            assert_eq!(
                loops.innermost(block),
                loops.iter().filter(|it| it.contains(block)).max_by_key(|it| it.depth())
            );
        }
    });
    assert!(irreducible > 20 && nested > 20, "{irreducible} {nested}");
}

#[test]
fn liveness_agrees() {
    let mut most = 0;
    for_each_program(|program, flow| {
        let expected = program.liveness();
        let liveness = flow.liveness();
        let mut points = expected.iter();
        for block in flow.blocks().filter(|&block| block != flow.exit()) {
            let mut sets = Vec::new();
            for (instruction, [before, after]) in flow.instructions(block).zip(&mut points) {
                assert_eq!(&names(liveness.live_before(instruction)), before, "{instruction}");
                assert_eq!(&names(liveness.live_after(instruction)), after, "{instruction}");
                for register in flow.writes(instruction) {
                    assert_eq!(liveness.is_live_after(instruction, register), after.contains(register.name()));
                }
                sets.extend([before, after]);
            }
            assert_eq!(&names(liveness.live_in(block)), sets[0]);
            assert_eq!(&names(liveness.live_out(block)), sets[sets.len() - 1]);

            let peak = |weight: fn(&str) -> usize| sets.iter().map(|set| set.iter().map(|it| weight(it)).sum()).max();
            let registers = peak(|name| match name {
                CARRY | "%p0" | "%p1" => 0,
                "%a" => 2,
                _ => 1,
            });
            let found = liveness.peak_in([block]);
            assert_eq!(
                (Some(found.registers), Some(found.predicates)),
                (registers, peak(|it| it.contains('p').into()))
            );
            most = most.max(found.registers);
        }
    });
    assert!(most > 64, "{most}");
}

#[test]
fn reaching_definitions_agree() {
    for_each_program(|program, flow| {
        let all: Vec<_> = flow.function().instructions().collect();
        let def_use = flow.def_use();
        let backward = program.backward();
        let is_reachable = |instruction: &Instruction| flow.is_reachable(flow.block_of(instruction));
        let mut links = BTreeSet::new();
        let mut links_from_writes = BTreeSet::new();
        for (index, &instruction) in all.iter().enumerate().filter(|(_, it)| is_reachable(it)) {
            for register in flow.reads(instruction) {
                let found = def_use.reaching(instruction, register).into_iter().map(|definition| match definition {
                    Definition::Instruction(writer) => Some(index_of(&all, writer)),
                    _ => None,
                });
                let expected = program.sources(&backward, naive::before(&backward, index), register.name());
                assert_eq!(found.collect::<Vec<_>>(), Vec::from_iter(expected.clone()), "{register} at L{index}");
                links.extend(expected.into_iter().flatten().map(|writer| (writer, index, register.name())));
            }
            for register in flow.writes(instruction) {
                let readers = def_use.reached(instruction, register).into_iter();
                links_from_writes.extend(readers.map(|reader| (index, index_of(&all, reader), register.name())));
            }
        }
        assert_eq!(links, links_from_writes);
    });
}

#[test]
fn exactly_the_needed_instructions_stay() {
    for_each_program(|program, flow| {
        let all: Vec<_> = flow.function().instructions().collect();
        let mut function = flow.function().clone();
        function.remove_dead_code();
        let left: Vec<_> = function.instructions().map(|instruction| instruction.span).collect();
        assert_eq!(left, Vec::from_iter(program.needed().into_iter().map(|index| all[index].span)));
    });
}
