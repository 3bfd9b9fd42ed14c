//! Looks up placeholders, and expands sets into their spellings.

use super::{Modifier, ModifierKind, dotted};
use crate::errors::Errors;
use crate::read::{self, Element, Members, Presence, Set, Shape, Word};
use crate::vocabulary;

const MAX_MEMBERS: usize = 1024;
const MAX_SET_DEPTH: usize = 8;

/// The sets that one form can see.
pub struct Scope<'a, 'e> {
    pub block: &'a read::Block,
    pub form: &'a read::Form,
    pub errors: &'e mut Errors,
}

impl<'a> Scope<'a, '_> {
    /// In the form's own group, else in the nearest earlier one, else in the nearest later one.
    fn find(&mut self, name: &str) -> Option<&'a Set> {
        let named = self.block.sets.iter().filter(|set| set.name == name);
        let group = named
            .clone()
            .map(|set| set.group)
            .min_by_key(|group| (*group > self.form.group, group.abs_diff(self.form.group)))?;
        let sets: Vec<_> = named.filter(|set| set.group == group).collect();
        sets.iter().for_each(|set| set.is_used.set(true));
        if sets.iter().all(|set| listing(set) == listing(sets[0])) {
            return Some(sets[0]);
        }
        // Defined again for each form that uses it, as in `sured`.
        let mentions = |form: &&read::Form| {
            form.group == group && form.line.split(['.', ' ', '{', '}']).any(|it| Some(it) == name.get(1..))
        };
        let users: Vec<_> = self.block.forms.iter().filter(mentions).collect();
        let own = users.iter().position(|form| std::ptr::eq(*form, self.form)).filter(|_| users.len() == sets.len());
        if own.is_none() {
            self.errors.add(
                sets[1].span,
                format!("`{name}` is defined twice with other members; put each set right after its forms"),
            );
        }
        Some(sets[own.unwrap_or(0)])
    }

    /// The set with the longest name that `words` begin with, and that name's length. Those in `outer` are literal.
    fn find_longest(&mut self, words: &[Word], outer: &[&str]) -> Option<(&'a Set, usize)> {
        let plain = words.iter().take(MAX_SET_DEPTH).take_while(|word| word.suffixes.is_none()).count();
        let mut names = (1..=plain).rev().map(|length| (dotted(&words[..length]), length));
        names.find_map(|(name, length)| Some((self.find(Some(&*name).filter(|name| !outer.contains(name))?)?, length)))
    }

    pub fn opcode(&mut self) -> Modifier<'a> {
        let opcode = &self.form.opcode;
        let mut modifier = match self.find(&opcode.text) {
            Some(set) => Modifier { presence: Presence::Required, ..self.set(set) },
            None => Modifier::words(opcode.text.clone(), Presence::Required),
        };
        if modifier.choices.is_empty() || matches!(&*modifier.choices[0], "vop" | "vop2" | "vop4") {
            self.errors
                .add(opcode.span, format!("`{0}` stands for several opcodes; add `{0} = {{ .. }};`", opcode.text));
            modifier = Modifier::words(opcode.text.clone(), Presence::Required);
        }
        modifier.choices.iter_mut().for_each(|choice| *choice = choice.replace('.', ""));
        Modifier { position: "Head", ..modifier }
    }

    pub fn element(&mut self, element: &Element) -> Vec<Modifier<'a>> {
        match element {
            Element::Word(word) => self.run(std::slice::from_ref(word)),
            Element::Choice(words) => {
                let choices = words.iter().flat_map(|word| self.spellings(std::slice::from_ref(word), &[])).collect();
                vec![inline_set(".mode", choices)]
            }
            Element::Optional(words) => {
                let mut run = self.run(words);
                if run.iter().all(|modifier| modifier.kind == ModifierKind::Fixed) {
                    return vec![Modifier::words(dotted(words), Presence::Optional)];
                }
                for (index, modifier) in run.iter_mut().enumerate() {
                    modifier.presence = if index == 0 { Presence::Optional } else { Presence::WithPrevious };
                    modifier.kind =
                        if modifier.kind == ModifierKind::Fixed { ModifierKind::Flag } else { modifier.kind };
                }
                run
            }
        }
    }

    /// Required words, of which several may be one set's name.
    pub fn run(&mut self, mut words: &[Word]) -> Vec<Modifier<'a>> {
        let mut modifiers = Vec::new();
        while let [first, ..] = words {
            let found = self.find_longest(words, &[]);
            modifiers.push(
                found.map_or_else(|| Err(first), |(set, _)| Ok(self.set(set))).unwrap_or_else(|word| self.word(word)),
            );
            words = &words[found.map_or(1, |(_, length)| length)..];
        }
        modifiers
    }

    fn set(&mut self, set: &'a Set) -> Modifier<'a> {
        let mut choices = self.members(set, &[]);
        let has_none = choices.iter().any(|choice| choice.is_empty());
        choices.retain(|choice| !choice.is_empty());
        let template = if let Members::Template(template) = set.members { Some(template) } else { None };
        if choices.is_empty() && template.is_none() {
            self.errors.add(set.span, format!("the set `{}` has no member but `none`", set.name));
            choices.push(".none".into());
        }
        let presence = if has_none { Presence::Optional } else { Presence::Required };
        Modifier { set: Some(set), template, presence, ..inline_set(&set.name, choices) }
    }

    /// A word that names no set.
    fn word(&mut self, word: &Word) -> Modifier<'a> {
        let name = format!(".{}", word.text);
        if let Some(members) = vocabulary::standard_set(&word.text).filter(|_| word.suffixes.is_none()) {
            return inline_set(&name, members.iter().map(|member| format!(".{member}")).collect());
        }
        if word.suffixes.is_none() && self.is_undefined_placeholder(word) {
            // A field of some kind, so that code which uses it adds no errors.
            return inline_set(&name, vec![name.clone()]);
        }
        let spellings = self.pieces(word, &[]);
        if spellings == [name.clone()] {
            return Modifier::words(name, Presence::Required);
        }
        let mut pieces =
            word.text.split("::").skip(1).chain(word.suffixes.iter().flatten().flat_map(|suffix| suffix.split("::")));
        let piece_set = pieces.find(|piece| self.find(&format!("::{piece}")).is_some());
        inline_set(&piece_set.map_or(name, |piece| format!(".{piece}")), spellings)
    }

    /// Reports a word that must be meant as a set.
    fn is_undefined_placeholder(&mut self, word: &Word) -> bool {
        let name = format!(".{}", word.text);
        let is_member = self.block.sets.iter().any(|set| listing(set).contains(&name));
        let is_known_word = is_member || vocabulary::is_type(&word.text) || vocabulary::is_space(&word.text);
        let is_mentioned = |set: &Set| self.block.forms.iter().any(|form| form.line.contains(&set.name));
        let is_meant = |set: &&Set| {
            let tolerance = if is_mentioned(set) { name.len() / 10 } else { name.len() / 4 };
            (set.name.strip_suffix("type") == Some(&name) && name.ends_with(|last: char| last.is_ascii_digit()))
                || strsim::osa_distance(&set.name, &name) <= tolerance.min(2)
        };
        if let Some(meant) = self.block.sets.iter().find(is_meant).filter(|_| !is_known_word) {
            self.find(&meant.name);
            self.errors.add(word.span, format!("`{name}` has no set; did you mean `{}`?", meant.name));
            return true;
        }
        let is_placeholder = vocabulary::looks_like_placeholder(&word.text, &self.form.opcode.text);
        if is_placeholder {
            let fix = format!(
                "add `{name} = {{ .. }};` with its members, or `{name} = {{ {name} }};` if it is a modifier itself"
            );
            self.errors.add(word.span, format!("`{name}` is a placeholder, but the block has no set for it; {fix}"));
        }
        is_placeholder
    }

    /// Each member's spelling. An empty one stands for `none`.
    fn members(&mut self, set: &'a Set, outer: &[&str]) -> Vec<String> {
        let members = match &set.members {
            Members::Listed(members) if outer.len() < MAX_SET_DEPTH => members,
            Members::Template(_) if outer.is_empty() => return Vec::new(),
            Members::Faulty => return vec![".faulty".into()],
            _ => {
                self.errors.add(set.span, format!("`{}` cannot be a member of another set here", set.name));
                return vec![".faulty".into()];
            }
        };
        let outer = [outer, &[&*set.name]].concat();
        let mut all: Vec<String> = Vec::new();
        for spelling in members.iter().flat_map(|member| self.member(member, &outer)) {
            all.extend((!all.contains(&spelling) && all.len() <= MAX_MEMBERS).then_some(spelling));
        }
        if all.len() > MAX_MEMBERS {
            self.errors.add(set.span, format!("`{}` expands to more than {MAX_MEMBERS} members", set.name));
            all.truncate(1);
        }
        all
    }

    fn member(&mut self, mut elements: &[Element], outer: &[&str]) -> Vec<String> {
        let mut all = vec![String::new()];
        while let [first, ..] = elements {
            let words: Vec<_> = elements
                .iter()
                .map_while(|it| if let Element::Word(word) = it { Some(word.clone()) } else { None })
                .collect();
            let endings = match first {
                Element::Word(_) if dotted(&words) == ".none" => vec![String::new()],
                Element::Word(_) => self.spellings(&words, outer),
                Element::Optional(run) => [vec![String::new()], self.spellings(run, outer)].concat(),
                Element::Choice(each) => {
                    each.iter().flat_map(|word| self.spellings(std::slice::from_ref(word), outer)).collect()
                }
            };
            all = product(&all, &endings);
            elements = &elements[words.len().max(1)..];
        }
        all
    }

    /// Every spelling of a run of words inside a set.
    fn spellings(&mut self, mut words: &[Word], outer: &[&str]) -> Vec<String> {
        let mut all = vec![String::new()];
        while let [first, ..] = words {
            let (endings, length) = match self.find_longest(words, outer) {
                Some((set, length)) => (self.members(set, if outer.is_empty() { &[""] } else { outer }), length),
                None => (self.pieces(first, outer), 1),
            };
            if endings == [format!(".{}", first.text)]
                && vocabulary::is_nested_placeholder(&first.text)
                && !outer.contains(&&*endings[0])
            {
                self.is_undefined_placeholder(first);
            }
            all = product(&all, &endings);
            words = &words[length..];
        }
        all
    }

    /// Every spelling of one word: with each suffix, and with each `::` set replaced.
    fn pieces(&mut self, word: &Word, outer: &[&str]) -> Vec<String> {
        let mut all = Vec::new();
        for suffix in word.suffixes.as_deref().unwrap_or(&[String::new()]) {
            let text = format!("{}{suffix}", word.text);
            let mut pieces = text.split("::");
            let mut spellings = vec![format!(".{}", pieces.next().unwrap_or_default())];
            for name in pieces.map(|piece| format!("::{piece}")) {
                let endings = match self.find(&name).filter(|_| !outer.contains(&&*name)) {
                    Some(set) => {
                        self.members(set, &[outer, &[""]].concat()).iter().map(|it| it.replacen('.', "::", 1)).collect()
                    }
                    None => {
                        if vocabulary::looks_like_piece_placeholder(&name[2..]) && !outer.contains(&&*name) {
                            self.errors.add(word.span, format!("`{name}` is a placeholder, but the block has no set for it; add `{name} = {{ .. }};`"));
                        }
                        vec![name]
                    }
                };
                spellings = product(&spellings, &endings);
            }
            all.extend(spellings.into_iter().filter(|spelling| !all.contains(spelling)).collect::<Vec<_>>());
        }
        all
    }

    /// The values that an operand is limited to: `16`, or the members of `cp-size = { 4, 8, 16 }`.
    pub fn values(&mut self, operand: &read::Operand) -> Vec<i64> {
        if let Shape::Number(value) = operand.shape {
            return vec![value];
        }
        let Some(set) = self.find(&operand.name).filter(|_| operand.shape == Shape::Value) else { return Vec::new() };
        let values: Option<_> = listing(set).iter().map(|member| member.get(1..)?.parse().ok()).collect();
        values.unwrap_or_else(|| {
            self.errors.add(set.span, format!("`{}` is an operand, so its members must be numbers", set.name));
            Vec::new()
        })
    }
}

fn inline_set<'a>(name: &str, mut choices: Vec<String>) -> Modifier<'a> {
    let mut seen = std::collections::HashSet::new();
    choices.retain(|choice| seen.insert(choice.clone()));
    Modifier { kind: ModifierKind::Set, choices, ..Modifier::words(name.into(), Presence::Required) }
}

/// The plain words of each member, sorted: enough to tell two definitions apart.
fn listing(set: &Set) -> Vec<String> {
    let Members::Listed(members) = &set.members else { return Vec::new() };
    let spell = |element: &Element| match element {
        Element::Word(word) => dotted(std::slice::from_ref(word)),
        Element::Optional(words) | Element::Choice(words) => dotted(words),
    };
    let mut listing: Vec<String> = members.iter().map(|member| member.iter().map(spell).collect()).collect();
    listing.sort_by_key(|member| (member.len(), member.clone()));
    listing
}

/// Each beginning with each ending. It stops just beyond what a set may have.
fn product(beginnings: &[String], endings: &[String]) -> Vec<String> {
    beginnings
        .iter()
        .flat_map(|start| endings.iter().map(move |end| format!("{start}{end}")))
        .take(MAX_MEMBERS + 1)
        .collect()
}
