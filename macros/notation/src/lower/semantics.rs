//! Lowers `computes(..)` and `orders(..)`. An entry is left out for a form that lacks an operand which it names.

use super::Lowering;
use super::facts::Applies;
use crate::read;
use crate::table::{Computation, Formula, Order};

impl Lowering<'_> {
    pub fn computations(&mut self) -> Vec<Computation> {
        let mut lowered = Vec::new();
        for fact in self.form.attributes.iter().flat_map(|attributes| &attributes.computations) {
            if let (Applies::When(when), Some(result), Some(value)) =
                (self.applies(fact.when.as_ref()), self.find_operand(&fact.result), self.formula(&fact.value))
            {
                lowered.push(Computation { when, result, value });
            }
        }
        lowered
    }

    /// `None` if the form has no `orders` fact, not even `orders(none)`.
    pub fn orders(&mut self) -> Option<Vec<Order>> {
        let mut lowered = None;
        for facts in self.form.attributes.iter().flat_map(|attributes| &attributes.orders) {
            let lowered = lowered.get_or_insert_with(Vec::new);
            for fact in facts {
                if let (Applies::When(when), Some(arguments)) =
                    (self.applies(fact.when.as_ref()), self.formulas(&fact.arguments))
                {
                    lowered.push(Order { when, event: fact.event, queue: fact.queue, arguments });
                }
            }
        }
        lowered
    }

    fn formula(&mut self, formula: &read::Formula) -> Option<Formula> {
        Some(match formula {
            read::Formula::Constant(number) => Formula::Constant(self.number(number)),
            read::Formula::Operand(name) => Formula::Operand(self.find_operand(name)?),
            read::Formula::Loaded(name) => Formula::Loaded(self.find_operand(name)?),
            read::Formula::Apply(operation, arguments) => Formula::Apply(*operation, self.formulas(arguments)?),
        })
    }

    /// Every formula is lowered, even after one has failed, so that the names in it count as found.
    fn formulas(&mut self, formulas: &[read::Formula]) -> Option<&'static [Formula]> {
        let lowered: Vec<_> = formulas.iter().filter_map(|formula| self.formula(formula)).collect();
        (lowered.len() == formulas.len()).then(|| &*lowered.leak())
    }
}
