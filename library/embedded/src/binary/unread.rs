//! Finds the device code of a binary that is in none of the modules which a caller has read.

use std::cell::LazyCell;
use std::fmt;
use std::sync::Arc;

use foldhash::HashSet;

use super::contents::{CodeKind, Container, OtherCode, Section};
use super::cubin::Cubin;
use super::{Binary, EmbeddedModule, text};

/// A fatbin, cubin or module whose code is in none of the modules that were read. See [`Binary::unread_code`].
///
/// It prints as what it is and where, such as `machine code for sm_90 at byte 4096`.
#[derive(Clone, Debug)]
pub struct UnreadCode {
    offset: u64,
    member: Option<Arc<str>>,
    modules: Vec<EmbeddedModule>,
    other_code: Vec<OtherCode>,
    kernels: Option<Vec<String>>,
}

impl UnreadCode {
    /// The modules that have this code and were not read. It is empty for code that has no PTX.
    pub fn modules(&self) -> &[EmbeddedModule] {
        &self.modules
    }

    /// The names of its kernels. `None` if they cannot be told, as for LTO IR.
    pub fn kernels(&self) -> Option<&[String]> {
        self.kernels.as_deref()
    }
}

impl fmt::Display for UnreadCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.modules.is_empty() {
            write!(f, "{} at byte {}", OtherCode::describe(&self.other_code), self.offset)?;
        }
        for (index, module) in self.modules.iter().enumerate() {
            write!(f, "{}module {} for {}", if index == 0 { "" } else { ", " }, module.number(), module.arch())?;
        }
        self.member.as_ref().map_or(Ok(()), |member| write!(f, " in {member}"))
    }
}

impl Binary {
    /// The device code that is missing from the modules for which `is_read` holds, in the order of the file.
    ///
    /// A test that some instruction is absent proves nothing about this code. The entries of one fatbin are taken to be
    /// the same code for several targets, so reading one of them is enough. This reads the unread cubins and modules.
    pub fn unread_code(&self, is_read: impl Fn(&EmbeddedModule) -> bool) -> Vec<UnreadCode> {
        let mut modules_of = vec![Vec::new(); self.containers.len()];
        for module in &self.modules {
            modules_of[module.container].push(module);
        }
        let kernels_read = |is_wanted: &dyn Fn(&Container) -> bool| -> HashSet<String> {
            let modules = self.modules.iter().filter(|it| is_read(it) && is_wanted(&self.containers[it.container]));
            modules.filter_map(|module| module.read().ok()).flat_map(|text| text::kernel_names(&text)).collect()
        };
        let in_any = LazyCell::new(|| kernels_read(&|_| true));
        let in_relocatable =
            LazyCell::new(|| kernels_read(&|container| container.section == Some(Section::Relocatable)));

        let mut unread = Vec::new();
        for (container, modules) in self.containers.iter().zip(modules_of) {
            let (read, modules): (Vec<_>, Vec<_>) = modules.into_iter().cloned().partition(|it| is_read(it));
            if container.has_ptx && !read.is_empty() {
                continue;
            }
            let code = if container.has_ptx { code_of_modules(&modules) } else { self.code_of_cubins(container) };
            let is_covered = match &code {
                None => false,
                Some(code) if !code.has_functions => true,
                // Device functions alone are covered only by the PTX that their own cubin keeps for debugging.
                Some(code) if code.kernels.is_empty() => !read.is_empty(),
                // Some libraries have a fatbin for each target.
                Some(code) if container.has_ptx => code.kernels.iter().all(|kernel| in_any.contains(kernel)),
                // Machine code is known to come from a cubin's own PTX, or from the inputs of device linking.
                Some(code) => {
                    let own: HashSet<_> = code_of_modules(&read).into_iter().flat_map(|it| it.kernels).collect();
                    let is_linked = container.section == Some(Section::Linked);
                    code.kernels
                        .iter()
                        .all(|kernel| own.contains(kernel) || is_linked && in_relocatable.contains(kernel))
                }
            };
            if !is_covered {
                unread.push(UnreadCode {
                    offset: container.offset,
                    member: container.member.clone(),
                    modules,
                    other_code: OtherCode::of(&container.entries),
                    kernels: code.map(|code| code.kernels),
                });
            }
        }
        unread.sort_by_key(|code| code.offset);
        unread
    }

    /// What the container's cubins define. `None` if a cubin cannot be read, or the container has none.
    fn code_of_cubins(&self, container: &Container) -> Option<Code> {
        let mut code = container.entries.is_empty().then(Code::default);
        for entry in container.entries.iter().filter(|entry| entry.kind == CodeKind::Machine) {
            let cubin = Cubin::read(&self.storage, entry.payload.as_ref()?)?;
            code.get_or_insert_default().add(cubin.kernels, cubin.has_functions);
        }
        // An empty cubin says nothing about other kinds of code beside it.
        code.filter(|code| code.has_functions || container.entries.iter().all(|it| it.kind == CodeKind::Machine))
    }
}

/// What some cubins or modules define.
#[derive(Default)]
struct Code {
    kernels: Vec<String>,
    has_functions: bool,
}

impl Code {
    fn add(&mut self, kernels: Vec<String>, has_functions: bool) {
        self.kernels.extend(kernels);
        self.has_functions |= has_functions;
    }
}

/// What `modules` define. `None` if one of them cannot be read.
fn code_of_modules(modules: &[EmbeddedModule]) -> Option<Code> {
    let mut code = Code::default();
    for module in modules {
        let text = module.read().ok()?;
        let kernels = text::kernel_names(&text);
        let has_functions = !kernels.is_empty() || memchr::memmem::find(&text, b".func").is_some();
        code.add(kernels, has_functions);
    }
    Some(code)
}
