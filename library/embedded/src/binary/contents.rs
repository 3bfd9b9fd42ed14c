//! [`Contents`], into which the readers of all formats put the modules, other code and damage that they find.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::cubin::Cubin;
use super::payload::Payload;
use super::storage::Storage;
use super::{Error, MAX_ERRORS, text};

const LONGEST_MEMBER_NAME: usize = 255;

/// Device code that is not PTX.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherCode {
    kind: CodeKind,
    arch: String,
}

/// The kind of [`OtherCode`]. It prints as a user would call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CodeKind {
    /// A cubin.
    Machine,
    /// NVVM IR for link-time optimisation.
    LtoIr,
    /// Tile IR.
    TileIr,
    /// A kind of entry that this crate does not know.
    Unknown,
}

/// A target, such as `sm_90a`. It is made of a number and a known suffix, and so is safe in a path.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Target {
    pub(super) number: u32,
    pub(super) suffix: &'static str,
}

/// A module that has no number yet.
pub(super) struct Found {
    pub(super) arch: Target,
    pub(super) member: Option<Arc<str>>,
    pub(super) payload: Payload,
    /// The index of the module's container in [`Contents::containers`].
    pub(super) container: usize,
}

/// One piece of device code in all its forms: a fatbin, or a cubin or module that is stored by itself.
pub(super) struct Container {
    pub(super) offset: u64,
    pub(super) member: Option<Arc<str>>,
    /// Whether the container has a PTX entry. The debug copy in a cubin does not count.
    pub(super) has_ptx: bool,
    pub(super) section: Option<Section>,
    pub(super) entries: Vec<OtherEntry>,
}

/// The fatbin sections of an object file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    /// Code that is ready to run, which includes the result of device linking.
    Linked,
    /// The inputs of device linking.
    Relocatable,
}

/// An entry of a container that is not PTX.
pub(super) struct OtherEntry {
    pub(super) kind: CodeKind,
    pub(super) arch: Target,
    /// The entry's bytes. `None` in a listing, which only names the entry.
    pub(super) payload: Option<Payload>,
    /// Whether the entry is marked as compiled with `-G`.
    pub(super) is_debug: bool,
}

/// What the search through a file has found so far.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) modules: Vec<Found>,
    /// The modules outside the fatbin sections. They are numbered after the others, so that those keep cuobjdump's
    /// numbers.
    pub(super) in_data: Vec<Found>,
    pub(super) unlinked: Vec<Found>,
    pub(super) containers: Vec<Container>,
    pub(super) errors: Vec<Error>,
    /// The archive's member that is being searched.
    member: Option<Arc<str>>,
}

impl Contents {
    pub(super) fn enter_member(&mut self, name: &[u8]) {
        let name = String::from_utf8_lossy(&name[..name.len().min(LONGEST_MEMBER_NAME)]);
        let is_plain = |character: char| character.is_alphanumeric() || matches!(character, ' '..='~');
        let shown = name.chars().map(|it| if is_plain(it) { it } else { char::REPLACEMENT_CHARACTER });
        self.member = Some(shown.collect::<String>().into());
    }

    pub(super) fn leave_member(&mut self) {
        self.member = None;
    }

    /// The entries that are added from now on belong to a container at `offset`.
    pub(super) fn start_container(&mut self, offset: u64) {
        let member = self.member.clone();
        self.containers.push(Container { offset, member, has_ptx: false, section: None, entries: Vec::new() });
    }

    fn container(&mut self) -> &mut Container {
        self.containers.last_mut().expect("a container is started before its entries are added")
    }

    pub(super) fn add_module(&mut self, arch: Target, payload: Payload) {
        self.container().has_ptx = true;
        self.modules.push(Found { arch, member: self.member.clone(), payload, container: self.containers.len() - 1 });
    }

    pub(super) fn add_other(&mut self, entry: OtherEntry) {
        self.container().entries.push(entry);
    }

    /// Adds a cubin that is in no fatbin. `arch` is what its ELF header says.
    pub(super) fn add_cubin(&mut self, storage: &Storage, mut arch: Target, payload: Payload) {
        arch.suffix = Cubin::skim(storage, &payload).and_then(|cubin| cubin.arch_suffix).unwrap_or(arch.suffix);
        self.start_container(payload.block.stored.start);
        self.add_other(OtherEntry { kind: CodeKind::Machine, arch, payload: Some(payload), is_debug: false });
    }

    /// Adds the PTX in the debug information of cubins, where it is the only PTX of their code.
    pub(super) fn add_debug_ptx(&mut self, storage: &Storage) {
        let has_modules = !self.modules.is_empty() || !self.in_data.is_empty();
        // A device-linked cubin only repeats the relocatable modules.
        let has_link_inputs = self.containers.iter().any(|it| it.section == Some(Section::Relocatable) && it.has_ptx);
        for (index, container) in self.containers.iter().enumerate() {
            if container.has_ptx || has_link_inputs && container.section == Some(Section::Linked) {
                continue;
            }
            for entry in container.entries.iter().filter(|entry| entry.kind == CodeKind::Machine) {
                // Nothing marks a `-lineinfo` build, and decompressing all cubins of a large library takes seconds.
                let is_worth_reading =
                    |it: &&Payload| entry.is_debug || !has_modules || it.uncompressed_range().is_some();
                let cubin = entry.payload.as_ref().filter(is_worth_reading).and_then(|it| Cubin::skim(storage, it));
                let copies = cubin.map(|cubin| cubin.debug_ptx).unwrap_or_default();
                if copies.is_empty() {
                    // The cubins for the other targets were compiled with the same options.
                    break;
                }
                for payload in copies {
                    let arch = payload.read_text(storage).ok().and_then(|it| text::target(&it)).unwrap_or(entry.arch);
                    self.in_data.push(Found { arch, member: container.member.clone(), payload, container: index });
                }
            }
        }
    }

    pub(super) fn add_damage(&mut self, message: impl fmt::Display) {
        if self.has_given_up() {
            return;
        }
        self.errors.push(Error::damaged(match &self.member {
            Some(member) => format!("in the member {member}, {message}"),
            None => message.to_string(),
        }));
        if self.has_given_up() {
            self.errors.push(Error::damaged(format!("after {MAX_ERRORS} damaged places, the rest was not searched")));
        }
    }

    /// Whether [`MAX_ERRORS`] is reached, after which the search stops.
    pub(super) fn has_given_up(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }
}

impl OtherCode {
    /// The distinct kinds and targets of `entries`, sorted.
    pub(super) fn of<'a>(entries: impl IntoIterator<Item = &'a OtherEntry>) -> Vec<Self> {
        let distinct: BTreeSet<_> = entries.into_iter().map(|entry| (entry.kind, entry.arch)).collect();
        distinct.into_iter().map(|(kind, arch)| Self { kind, arch: arch.to_string() }).collect()
    }

    /// A sorted list in words, such as `machine code for sm_80, sm_90a, and LTO IR for sm_80`.
    pub fn describe(code: &[Self]) -> String {
        const MAX_LISTED: usize = 20;
        let of_kind = |code: &[Self]| {
            let targets: Vec<_> = code.iter().take(MAX_LISTED).map(Self::arch).collect();
            let rest = if code.len() > MAX_LISTED { " and more" } else { "" };
            format!("{} for {}{rest}", code[0].kind, targets.join(", "))
        };
        code.chunk_by(|a, b| a.kind == b.kind).map(of_kind).collect::<Vec<_>>().join(", and ")
    }

    /// What kind of code it is.
    pub fn kind(&self) -> CodeKind {
        self.kind
    }

    /// The code's target, such as `sm_90a`.
    pub fn arch(&self) -> &str {
        &self.arch
    }
}

impl fmt::Display for CodeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Machine => "machine code",
            Self::LtoIr => "LTO IR",
            Self::TileIr => "Tile IR",
            Self::Unknown => "code of an unknown kind",
        })
    }
}

impl Target {
    /// Reads a name such as `sm_90a` or `compute_80`.
    pub(super) fn parse(name: &[u8]) -> Option<Self> {
        let (_, rest) = str::from_utf8(name).ok()?.split_once('_')?;
        let suffix = ["a", "f"].into_iter().find(|suffix| rest.ends_with(suffix)).unwrap_or("");
        Some(Self { number: rest.strip_suffix(suffix)?.parse().ok()?, suffix })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sm_{}{}", self.number, self.suffix)
    }
}
