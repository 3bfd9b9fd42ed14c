//! Computes the Python expressions that templates are made of: strings, integers, lists and tables of them.

use tree_sitter::Node;

use super::outline::Place;
use super::run::{Question, Run};
use super::syntax::{
    Argument, Parameter, argument, arguments, callee, children, field, is_transparent, spelling, targets,
};
use super::value::Value;
use crate::asm::{Escapes, Text};

impl<'t> Run<'_, 't> {
    /// The value of the expression `node`, which stands at `place`.
    pub fn evaluate(&mut self, node: Node<'t>, place: Place) -> Value {
        let value = self.nested(|this| {
            let value = this.compute(node, place).filter(|_| !node.has_error())?;
            this.spend(value.size()).map(|()| value)
        });
        value.unwrap_or_else(|| Value::Unknown(node.byte_range()))
    }

    fn evaluate_field(&mut self, node: Node<'t>, name: &str, place: Place) -> Option<Value> {
        Some(self.evaluate(field(node, name)?, place))
    }

    fn compute(&mut self, node: Node<'t>, place: Place) -> Option<Value> {
        let text = self.outline.text;
        let operator = || field(node, "operator").or_else(|| field(node, "operators")).map(|it| it.kind());
        Some(match (node.kind(), &children(node)[..]) {
            ("string", _) => Value::Text(self.string(node, place)?),
            ("concatenated_string", strings) => {
                let mut whole = Text::default();
                for string in strings {
                    whole.append(&self.string(*string, place)?);
                }
                Value::Text(whole)
            }
            ("integer", _) => Value::Integer(integer(spelling(node, text))?),
            ("true" | "false", _) => Value::Truth(node.kind() == "true"),
            ("none", _) => Value::None,
            ("identifier", _) => self.value_of(spelling(node, text), place)?,
            ("parenthesized_expression", &[inner]) => self.evaluate(inner, place),
            ("list" | "tuple" | "set" | "expression_list", members) => {
                let has_unpacking = members.iter().any(|member| member.kind() == "list_splat");
                Value::List((!has_unpacking).then(|| members.iter().map(|it| self.evaluate(*it, place)).collect())?)
            }
            ("dictionary", pairs) => {
                let mut entry = |pair: &Node<'t>| {
                    Some((self.evaluate_field(*pair, "key", place)?, self.evaluate_field(*pair, "value", place)?))
                };
                Value::Table(pairs.iter().map(&mut entry).collect::<Option<_>>()?)
            }
            ("list_comprehension" | "generator_expression", &[body, clause]) => {
                self.comprehension(body, clause, place)?
            }
            ("conditional_expression", &[then, test, otherwise]) => {
                let chosen = if self.decide(test, place, test.start_byte())? { then } else { otherwise };
                self.evaluate(chosen, place)
            }
            ("not_operator", &[inner]) => Value::Truth(!self.evaluate(inner, place).truth()?),
            ("unary_operator", &[inner]) if operator()? == "-" => {
                Value::Integer(self.evaluate(inner, place).integer()?.checked_neg()?)
            }
            ("boolean_operator", &[left, right]) => {
                let left = self.evaluate(left, place);
                if left.truth()? == (operator()? == "or") { left } else { self.evaluate(right, place) }
            }
            ("binary_operator" | "comparison_operator", &[left, right]) => {
                let left = self.evaluate(left, place);
                left.apply(operator()?, self.evaluate(right, place), node.byte_range())?
            }
            ("subscript", &[table, key]) => self.subscript(table, key, place)?,
            ("call", _) => self.call(node, place)?,
            _ => return None,
        })
    }

    /// The value of one string literal, which may be an f-string.
    fn string(&mut self, node: Node<'t>, place: Place) -> Option<Text> {
        let text = self.outline.text;
        let parts = children(node);
        let prefix = spelling(*parts.first()?, text).to_ascii_lowercase();
        let escapes = if prefix.contains('r') { Escapes::None } else { Escapes::Python };
        let mut value = Text::default();
        for part in parts {
            match part.kind() {
                "string_content" if prefix.contains('f') => {
                    let mut content = Text::default();
                    content.push_literal(spelling(part, text), part.start_byte(), escapes);
                    content.format_parts()?.into_iter().for_each(|it| value.push_part(&content, it.literal));
                }
                "string_content" => value.push_literal(spelling(part, text), part.start_byte(), escapes),
                "interpolation" => {
                    let format = match children(part)[1..] {
                        [] if !spelling(part, text).ends_with("=}") => Some(""),
                        [format] => spelling(format, text).strip_prefix(':'),
                        _ => None,
                    };
                    self.evaluate_field(part, "expression", place)?.write(&mut value, format, part.byte_range());
                }
                _ => {}
            }
        }
        Some(value)
    }

    fn comprehension(&mut self, body: Node<'t>, clause: Node<'t>, place: Place) -> Option<Value> {
        let names = targets(field(clause, "left")?, self.outline.text);
        let outer = self.locals.len();
        let mut results = Vec::new();
        for member in self.evaluate_field(clause, "right", place)?.into_members()? {
            for (name, path) in &names {
                let value = path.as_ref().and_then(|path| member.clone().member_at(path));
                self.locals.push((name, value.unwrap_or_else(|| Value::Unknown(clause.byte_range()))));
            }
            results.push(self.evaluate(body, place));
            self.locals.truncate(outer);
        }
        Some(Value::List(results))
    }

    /// `table[key]`. If the key of a dictionary is not known, each of its entries is tried.
    fn subscript(&mut self, table: Node<'t>, key: Node<'t>, place: Place) -> Option<Value> {
        match (self.evaluate(table, place), self.evaluate(key, place)) {
            (Value::List(members), index) => members.into_iter().nth(index.integer()?.try_into().ok()?),
            (Value::Table(entries), Value::Unknown(_)) if self.locals.is_empty() => {
                // Tables with other keys may be indexed by the same expression, so the choice is about this use.
                let whole = &self.outline.text[table.start_byte()..key.end_byte()];
                let index = self.choose(Question::Member(place.scope, whole), entries.len(), table.start_byte())?;
                entries.into_iter().nth(index).map(|(_, value)| value)
            }
            (Value::Table(entries), key) => {
                entries.into_iter().rfind(|(known, _)| known.equals(&key) == Some(true)).map(|(_, value)| value)
            }
            _ => None,
        }
    }

    fn call(&mut self, node: Node<'t>, place: Place) -> Option<Value> {
        let (name, object) = callee(node, self.outline.text)?;
        let is_method = matches!(name, "format" | "join" | "replace" | "strip" | "lower");
        let is_function = matches!(name, "int" | "str" | "hex" | "len" | "range") && object.is_none();
        let object = match object {
            Some(object) if is_method => Some(self.evaluate(object, place)),
            _ if is_function || is_transparent(name) || name == "range_constexpr" => None,
            _ => return None,
        };
        if let (Some(Value::Text(format)), "format") = (&object, name) {
            return self.format(format, node, place).map(Value::Text);
        }
        let mut values: Vec<_> = arguments(node).into_iter().map(|argument| self.evaluate(argument, place)).collect();
        match object {
            Some(object) => object.call_method(name, &values),
            None if is_transparent(name) && values.len() == 1 => values.pop(),
            None => Value::call_function(name, &values, node.byte_range()),
        }
    }

    /// `format.format(..)`, whose arguments are those of `call`.
    fn format(&mut self, format: &Text, call: Node<'t>, place: Place) -> Option<Text> {
        let mut result = Text::default();
        let mut implicit = 0..;
        format.known().ok()?;
        for part in format.format_parts()? {
            result.push_part(format, part.literal);
            let Some(field) = part.field else { continue };
            let inside = &format.value[field.start + 1..field.end - 1];
            let (name, specifier) = inside.split_once(':').unwrap_or((inside, ""));
            let position = if name.is_empty() { implicit.next() } else { name.parse().ok() };
            self.spend(call.byte_range().len())?;
            let value = match argument(call, Parameter { position, keywords: &[name] }, self.outline.text) {
                Argument::Given(value) => self.evaluate(value, place),
                _ => Value::Unknown(format.place(field.clone())),
            };
            value.write(&mut result, Some(specifier), format.place(field));
        }
        Some(result)
    }
}

fn integer(literal: &str) -> Option<i128> {
    let plain = literal.to_ascii_lowercase().replace('_', "");
    match plain.split_at_checked(2) {
        Some(("0x", digits)) => i128::from_str_radix(digits, 16).ok(),
        Some(("0o", digits)) => i128::from_str_radix(digits, 8).ok(),
        Some(("0b", digits)) => i128::from_str_radix(digits, 2).ok(),
        _ => plain.parse().ok(),
    }
}
