//! Checks that in a whole program, a kernel and all of its callees use the same member of a uniform set, such as
//! `.cta_group`.

use super::notes::Body;
use super::{Program, Refused};
use crate::check::{Checker, Mode};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(super) fn check_uniform_across_calls(&mut self, program: &Program<'m, I>) {
        let choices = program.bodies.iter().flat_map(|(_, body)| &body.uniform_choices);
        let mut members: Vec<_> = choices.map(|choice| (choice.set, choice.word)).collect();
        members.sort_unstable();
        members.dedup();
        for of_set in members.chunk_by(|left, right| left.0 == right.0).filter(|of_set| of_set.len() > 1) {
            let place_of = |body: &Body, member| {
                body.uniform_choices.iter().find(|choice| (choice.set, choice.word) == member).map(|choice| choice.span)
            };
            let uses: Vec<_> = (of_set.iter())
                .map(|member| {
                    (member.1, program.highest_reached(&program.graph, |body| place_of(body, *member), |_| 0))
                })
                .collect();
            for &(node, kernel) in &program.kernels {
                let mut reached: Vec<_> = uses.iter().filter_map(|(word, found)| Some((found[node]?, word))).collect();
                // The kernel's own choice comes first, so that the error points at a callee.
                reached.sort_by_key(|((owner, place), _)| (*owner != node, *place));
                let [((_, first), first_word), ((_, place), word), ..] = reached[..] else { continue };
                let name = quoted(&kernel.name);
                let message = format!("`{word}` cannot be used in a callee of {name}, which uses `{first_word}`");
                let error = Diagnostic::new(Code::Rule, place, message).related_to(first, "used here");
                let help = "use the same one in a kernel and in all functions that it calls";
                self.refuse(Refused::Only(Mode::WholeProgram), error.with_help(help));
            }
        }
    }
}
