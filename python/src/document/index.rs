//! Numbers for a function's instructions that outlast edits, and the way from a number to its instruction.

use std::collections::HashSet;

use ptx_instr::{Block, Function, Instruction, Statement};

/// No other instruction of the function ever gets the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(usize);

/// Each part is worked out when it is first needed.
#[derive(Default)]
pub(super) struct Index {
    /// In the order of the text.
    ids: Option<Vec<Id>>,
    /// How many have been given out.
    count: usize,
    /// Those whose removal is queued.
    removed: HashSet<Id>,
    places: Option<Places>,
}

struct Places {
    /// By id. `None` for one that is gone.
    instructions: Vec<Option<Place>>,
    blocks: Vec<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    /// `None` is the body.
    block: Option<usize>,
    statement: usize,
}

impl Index {
    pub(super) fn ids(&mut self, function: &Function) -> &[Id] {
        self.ids.get_or_insert_with(|| {
            self.count = function.instructions().count();
            (0..self.count).map(Id).collect()
        })
    }

    pub(super) fn remove(&mut self, id: Id) {
        self.removed.insert(id);
    }

    pub(super) fn is_removed(&self, id: Id) -> bool {
        self.removed.contains(&id)
    }

    /// For when statements have moved, and the instructions are the same.
    pub(super) fn forget_places(&mut self) {
        self.places = None;
    }

    /// For when the queue has been applied. It is told of each instruction whether it was there before.
    pub(super) fn renumber(&mut self, is_old: impl Iterator<Item = bool>) {
        let old = self.ids.take().expect("they were numbered for the edit");
        let mut kept = old.into_iter().filter(|id| !self.removed.contains(id));
        let mut ids = Vec::new();
        for is_old in is_old {
            if is_old {
                ids.push(kept.next().expect("an edit keeps the order of what it does not remove"));
            } else {
                ids.push(Id(self.count));
                self.count += 1;
            }
        }
        *self = Self { ids: Some(ids), count: self.count, ..Self::default() };
    }

    /// The statement's index in each block from the body inwards. `None` if it is gone.
    pub(super) fn path(&mut self, function: &Function, id: Id) -> Option<Vec<usize>> {
        if self.is_removed(id) {
            return None;
        }
        if self.places.is_none() {
            let mut ids = self.ids(function).to_vec().into_iter();
            let mut places = Places { instructions: vec![None; self.count], blocks: Vec::new() };
            places.add(function.body.as_ref()?, None, &mut ids);
            self.places = Some(places);
        }
        let places = self.places.as_ref()?;
        let outwards = std::iter::successors(places.instructions[id.0], |place| Some(places.blocks[place.block?]));
        let mut path: Vec<_> = outwards.map(|place| place.statement).collect();
        path.reverse();
        if path.is_empty() { None } else { Some(path) }
    }

    pub(super) fn get<'f>(&mut self, function: &'f Function, id: Id) -> Option<&'f Instruction> {
        let mut block = function.body.as_ref()?;
        for index in self.path(function, id)? {
            match &block.statements[index] {
                Statement::Block(inner) => block = inner,
                Statement::Instruction(instruction) => return Some(instruction),
                _ => break,
            }
        }
        unreachable!("a path ends at an instruction")
    }

    pub(super) fn get_mut<'f>(&mut self, function: &'f mut Function, id: Id) -> Option<&'f mut Instruction> {
        let path = self.path(function, id)?;
        let mut block = function.body.as_mut()?;
        for index in path {
            match &mut block.statements[index] {
                Statement::Block(inner) => block = inner,
                Statement::Instruction(instruction) => return Some(instruction),
                _ => break,
            }
        }
        unreachable!("a path ends at an instruction")
    }
}

impl Places {
    fn add(&mut self, block: &Block, number: Option<usize>, ids: &mut impl Iterator<Item = Id>) {
        for (index, statement) in block.statements.iter().enumerate() {
            let place = Place { block: number, statement: index };
            match statement {
                Statement::Instruction(_) => self.instructions[ids.next().expect("each has one").0] = Some(place),
                Statement::Block(inner) => {
                    self.blocks.push(place);
                    self.add(inner, Some(self.blocks.len() - 1), ids);
                }
                _ => {}
            }
        }
    }
}
