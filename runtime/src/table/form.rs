//! The public view of a form's table: its name, its Syntax line and the fields of its struct.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{FieldType, Syntax};

/// The description of a form: its Syntax line and the struct that was made from it.
#[derive(Clone, Copy)]
pub struct Form(pub(crate) &'static Syntax);

/// A field of a form's struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// Its type, as Rust spells it.
    pub rust_type: &'static str,
    /// The name of its set in the Syntax line. Empty if it has none.
    pub placeholder: &'static str,
    /// The spellings that a modifier can have. Empty for an operand, and for [`Lanes`](crate::Lanes).
    pub choices: &'static [&'static str],
}

impl Form {
    /// The struct's name: `FmaF32`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The path of the module that defines the struct. Empty for a form that a spec has loaded, which has none.
    pub fn module_path(self) -> &'static str {
        self.0.module
    }

    /// The Syntax line, with single spaces.
    pub fn line(self) -> &'static str {
        self.0.line
    }

    /// The opcode of its instruction. Only the video instructions' forms have several.
    pub fn opcodes(self) -> &'static [&'static str] {
        if self.0.opcode.is_empty() { self.0.modifiers[0].words() } else { std::slice::from_ref(&self.0.opcode) }
    }

    /// The struct's fields without `span`: modifiers first, then operands.
    pub fn fields(self) -> impl Iterator<Item = Field> {
        let modifiers = self.0.modifiers.iter();
        let modifiers = modifiers.map(|it| Field {
            name: it.field,
            rust_type: it.rust_type,
            placeholder: it.placeholder,
            choices: it.words(),
        });
        let operands = self.0.operands.iter().filter_map(|slot| {
            let rust_type = match slot.field_type()? {
                FieldType::Value => "Operand",
                FieldType::OptionalValue => "Option<Operand>",
                FieldType::Address => "Address",
                FieldType::OptionalAddress => "Option<Address>",
                FieldType::List => "Vec<Operand>",
            };
            Some(Field { name: slot.field, rust_type, placeholder: "", choices: &[] })
        });
        modifiers.chain(operands).filter(|field| !field.name.is_empty())
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Form {}

impl Hash for Form {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Form").field(&self.name()).finish()
    }
}
