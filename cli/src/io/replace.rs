//! Replaces a regular file whole or not at all, by renaming a new one over it.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use super::signals;

/// Replaces the file at `path`, keeping its owner and mode, or creates it. `path` is absolute and not a symbolic link.
pub fn replace_file(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    refuse_read_only(old.as_ref())?;
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if old.is_some() {
        // The old file may be private, so nobody else may open the new one before it has the old one's mode.
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let folder = path.parent().unwrap_or(path);
    let _signals = signals::delay();
    let mut new = tempfile::Builder::new().make_in(folder, |temporary| options.open(temporary))?;
    new.as_file_mut().write_all(content)?;
    if let Some(old) = old {
        copy_metadata(path, &old, new.as_file())?;
    }
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}

/// Writes one of many files. It does not wait for the disk, follows no link, and keeps nothing of a file that it
/// replaces.
///
/// Without `may_replace`, anything at `path` is an error of the kind `AlreadyExists`.
pub fn create_file(path: &Path, content: &[u8], may_replace: bool) -> io::Result<()> {
    if may_replace {
        refuse_read_only(fs::symlink_metadata(path).ok().as_ref())?;
    }
    let folder = path.parent().unwrap_or(path);
    let _signals = signals::delay();
    let mut new = tempfile::Builder::new().make_in(folder, |temporary| File::create_new(temporary))?;
    new.as_file_mut().write_all(content)?;
    if may_replace { new.persist(path) } else { new.persist_noclobber(path) }?;
    Ok(())
}

fn refuse_read_only(old: Option<&Metadata>) -> io::Result<()> {
    if old.is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    Ok(())
}

/// Gives `new` the owner, group, extended attributes and mode of the old file, as far as this user may.
#[cfg(unix)]
fn copy_metadata(old_path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Group and owner are set separately, since a user who cannot give a file away may still choose its group.
    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
    copy_extended_attributes(old_path, new);

    let owned = new.metadata()?;
    let mut mode = old.mode();
    if owned.uid() != old.uid() {
        mode = for_another_owner(mode);
    }
    if owned.gid() != old.gid() {
        mode = for_another_group(mode);
    }
    new.set_permissions(fs::Permissions::from_mode(mode))
}

#[cfg(unix)]
fn for_another_owner(mode: u32) -> u32 {
    const SET_USER_ID: u32 = 0o4000;
    mode & !SET_USER_ID
}

/// What was granted to the old group does not pass to a new one, which gets the rights of everyone else.
#[cfg(unix)]
fn for_another_group(mode: u32) -> u32 {
    const SET_GROUP_ID: u32 = 0o2000;
    const GROUP_RIGHTS: u32 = 0o070;
    let others_rights = mode & 0o007;
    (mode & !(SET_GROUP_ID | GROUP_RIGHTS)) | (others_rights << 3)
}

#[cfg(not(unix))]
fn copy_metadata(_old_path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}

/// Copies the extended attributes, in which Linux also keeps access lists and security labels. Errors are ignored,
/// since not every file system or user can set them.
#[cfg(unix)]
fn copy_extended_attributes(old_path: &Path, new: &File) {
    use xattr::FileExt;

    /// These attributes vouch for the old content, and so are not copied.
    const STALE: [&str; 3] = ["security.capability", "security.evm", "security.ima"];

    // The new file has the folder's default access list, which the old one may have lacked.
    let _ = new.remove_xattr("system.posix_acl_access");
    let Ok(names) = xattr::list(old_path) else { return };
    for name in names {
        if STALE.iter().any(|stale| name == *stale) {
            continue;
        }
        if let Ok(Some(value)) = xattr::get(old_path, &name) {
            let _ = new.set_xattr(&name, &value);
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_owner_or_group_that_cannot_be_kept_passes_on_no_rights() {
        assert_eq!(for_another_owner(0o6775), 0o2775);
        assert_eq!(for_another_group(0o6774), 0o4744);
        assert_eq!(for_another_group(0o660), 0o600);
    }
}
