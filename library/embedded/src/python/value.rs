//! The values of Python expressions, and the operators, functions and methods that apply to them.
//!
//! An operation gives `None` if its result is not known.

use std::ops::Range;

use crate::asm::{Text, Unresolved};

/// The largest [size](Value::size) that repeating or joining may give.
const MAX_SIZE: usize = 1 << 16;

#[derive(Clone)]
pub(super) enum Value {
    Text(Text),
    Integer(i128),
    Truth(bool),
    None,
    /// A list, tuple or set.
    List(Vec<Value>),
    /// A dictionary.
    Table(Vec<(Value, Value)>),
    /// The value of the expression at this place, which is not known.
    Unknown(Range<usize>),
}

impl Value {
    pub fn not_known(span: Range<usize>) -> Unresolved {
        Unresolved { span, reason: "it needs a value that is known only at run time" }
    }

    /// How many bytes and members the value has.
    pub fn size(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.value.len(),
            Self::List(members) => members.iter().map(Self::size).sum(),
            Self::Table(entries) => entries.iter().map(|(key, value)| key.size() + value.size()).sum(),
            _ => 0,
        }
    }

    pub fn integer(&self) -> Option<i128> {
        match self {
            Self::Integer(value) => Some(*value),
            Self::Truth(truth) => Some((*truth).into()),
            _ => None,
        }
    }

    fn string(&self) -> Option<&str> {
        if let Self::Text(text) = self { text.known().ok() } else { None }
    }

    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Text(_) => self.string().map(|string| !string.is_empty()),
            Self::None => Some(false),
            Self::List(members) => Some(!members.is_empty()),
            _ => self.integer().map(|value| value != 0),
        }
    }

    pub fn equals(&self, other: &Self) -> Option<bool> {
        match (self, other) {
            (Self::Unknown(_), _) | (_, Self::Unknown(_)) => None,
            (Self::None, one) | (one, Self::None) => Some(matches!(one, Self::None)),
            (Self::Text(_), _) => Some(self.string()? == other.string()?),
            _ => Some(self.integer()? == other.integer()?),
        }
    }

    /// What iterating over the value gives.
    pub fn into_members(self) -> Option<Vec<Self>> {
        match self {
            Self::List(members) => Some(members),
            Self::Table(entries) => Some(entries.into_iter().map(|(key, _)| key).collect()),
            _ => None,
        }
    }

    /// The member at these positions of nested lists.
    pub fn member_at(self, path: &[usize]) -> Option<Self> {
        path.iter().try_fold(self, |value, index| value.into_members()?.into_iter().nth(*index))
    }

    /// Appends the value as an f-string's field at `origin` does. `format` is what follows the `:`, if that is known.
    pub fn write(&self, text: &mut Text, format: Option<&str>, origin: Range<usize>) {
        let digits =
            if let (Self::Integer(value), Some(format)) = (self, format) { formatted(*value, format) } else { None };
        match (self, digits) {
            (Self::Text(value), _) if matches!(format, Some("" | "s")) => text.append(value),
            (_, Some(digits)) => text.push(&digits, origin),
            _ => text.push_unknown(Self::not_known(origin)),
        }
    }

    /// The value as one side of a `+` of strings.
    fn into_text(self) -> Option<Text> {
        match self {
            Self::Text(text) => Some(text),
            Self::Unknown(span) => {
                let mut text = Text::default();
                text.push_unknown(Self::not_known(span));
                Some(text)
            }
            _ => None,
        }
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::List(left), Self::List(right)) => Some(Self::List([left, right].concat())),
            (left @ Self::Text(_), right) | (left, right @ Self::Text(_)) => {
                let mut text = left.into_text()?;
                text.append(&right.into_text()?);
                Some(Self::Text(text))
            }
            (left, right) => left.integer()?.checked_add(right.integer()?).map(Self::Integer),
        }
    }

    fn repeated(&self, count: i128) -> Option<Self> {
        let count = usize::try_from(count.max(0)).ok().filter(|count| count.saturating_mul(self.size()) <= MAX_SIZE)?;
        match self {
            Self::List(members) => Some(Self::List(vec![&members[..]; count].concat())),
            _ => Self::Text(Text::default()).call_method("join", &[Self::List(vec![self.clone(); count])]),
        }
    }

    /// Applies a binary operator, which stands within `origin`.
    pub fn apply(self, operator: &str, right: Self, origin: Range<usize>) -> Option<Self> {
        match (operator, &self) {
            ("+", _) => self.plus(right),
            ("*", Self::Text(_) | Self::List(_)) => self.repeated(right.integer()?),
            ("%", Self::Text(format)) => percent_format(format, right, &origin).map(Self::Text),
            ("==" | "is" | "!=" | "is not", _) => {
                Some(Self::Truth(self.equals(&right)? == matches!(operator, "==" | "is")))
            }
            ("in" | "not in", _) => {
                let matches = right.into_members()?.iter().map(|it| it.equals(&self)).collect::<Option<Vec<_>>>()?;
                Some(Self::Truth(matches.contains(&true) == (operator == "in")))
            }
            _ => arithmetic(operator, self.integer()?, right.integer()?),
        }
    }

    pub fn call_function(name: &str, arguments: &[Self], origin: Range<usize>) -> Option<Self> {
        match (name, arguments) {
            ("int", [value]) => value.integer().map(Self::Integer),
            ("len", [Self::List(members)]) => members.len().try_into().ok().map(Self::Integer),
            ("str" | "hex", [value]) => {
                let mut text = Text::default();
                value.write(&mut text, Some(if name == "hex" { "#x" } else { "" }), origin);
                Some(Self::Text(text))
            }
            ("range" | "range_constexpr", _) => {
                let (start, end, step) = match arguments.iter().map(Self::integer).collect::<Option<Vec<_>>>()?[..] {
                    [end] => (0, end, 1),
                    [start, end] => (start, end, 1),
                    [start, end, step] if step > 0 => (start, end, step.try_into().ok()?),
                    _ => return None,
                };
                let is_short = end.checked_sub(start)? <= MAX_SIZE as i128;
                is_short.then(|| Self::List((start..end).step_by(step).map(Self::Integer).collect()))
            }
            _ => None,
        }
    }

    pub fn call_method(&self, name: &str, arguments: &[Self]) -> Option<Self> {
        let Self::Text(text) = self else { return None };
        let mut result = Text::default();
        match (name, arguments) {
            ("join", [Self::List(members)]) => {
                for (index, member) in members.iter().enumerate() {
                    result.push_part(text, 0..if index > 0 { text.value.len() } else { 0 });
                    result.append(&member.clone().into_text().filter(|_| result.value.len() <= MAX_SIZE)?);
                }
            }
            ("replace", [old, Self::Text(new)]) => {
                let mut copied = 0;
                for (at, old) in self.string()?.match_indices(old.string().filter(|old| !old.is_empty())?) {
                    result.push_part(text, copied..at);
                    result.append(Some(new).filter(|_| result.value.len() <= MAX_SIZE)?);
                    copied = at + old.len();
                }
                result.push_part(text, copied..text.value.len());
            }
            ("strip", []) => {
                let start = text.value.len() - text.value.trim_start().len();
                result.push_part(text, start..start + text.value.trim().len());
            }
            ("lower", []) => result = Text { value: text.value.to_ascii_lowercase(), ..text.clone() },
            _ => return None,
        }
        Some(Self::Text(result))
    }
}

fn arithmetic(operator: &str, left: i128, right: i128) -> Option<Value> {
    let shift = u32::try_from(right).ok();
    let result = match operator {
        "<" => return Some(Value::Truth(left < right)),
        "<=" => return Some(Value::Truth(left <= right)),
        ">" => return Some(Value::Truth(left > right)),
        ">=" => return Some(Value::Truth(left >= right)),
        "-" => left.checked_sub(right)?,
        "*" => left.checked_mul(right)?,
        "//" if right > 0 => left.div_euclid(right),
        "%" if right > 0 => left.rem_euclid(right),
        "**" => left.checked_pow(shift?)?,
        "<<" => left.checked_mul(2_i128.checked_pow(shift?)?)?,
        ">>" => left.checked_shr(shift?)?,
        "&" => left & right,
        "|" => left | right,
        "^" => left ^ right,
        _ => return None,
    };
    Some(Value::Integer(result))
}

/// An integer in a format such as `d`, `#x` or `08X`.
fn formatted(value: i128, format: &str) -> Option<String> {
    let (prefix, format) = format.strip_prefix('#').map_or(("", format), |rest| ("0x", rest));
    let width = format.trim_end_matches(['d', 'x', 'X']);
    let digits = match &format[width.len()..] {
        "" | "d" if prefix.is_empty() => value.unsigned_abs().to_string(),
        "x" => format!("{:x}", value.unsigned_abs()),
        "X" => format!("{:X}", value.unsigned_abs()),
        _ => return None,
    };
    let width = if width.is_empty() { 0 } else { width.strip_prefix('0')?.parse::<u8>().ok()?.into() };
    let start = format!("{}{prefix}", if value < 0 { "-" } else { "" });
    Some(format!("{start}{digits:0>0$}", usize::saturating_sub(width, start.len())))
}

/// `format % values`, for `%s`, `%d` and `%x`.
fn percent_format(format: &Text, values: Value, origin: &Range<usize>) -> Option<Text> {
    let string = format.known().ok()?;
    let mut values = if let Value::List(members) = values { members } else { vec![values] }.into_iter();
    let mut result = Text::default();
    let mut at = 0;
    while let Some(percent) = string[at..].find('%').map(|found| at + found) {
        result.push_part(format, at..percent);
        at = percent + 2 + string[percent + 1..].bytes().take_while(u8::is_ascii_digit).count();
        match string.get(percent + 1..at)? {
            "%" => result.push_part(format, percent..percent + 1),
            specifier if specifier.ends_with(['s', 'd', 'x', 'X']) => {
                values.next()?.write(&mut result, Some(specifier.trim_end_matches('s')), origin.clone());
            }
            _ => return None,
        }
    }
    result.push_part(format, at..string.len());
    Some(result)
}
