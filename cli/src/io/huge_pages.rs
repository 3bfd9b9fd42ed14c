//! A buffer for a large file, in huge pages where Linux gives those on request.
//!
//! Touching a fresh page for each 4 kB costs more than the reading itself. `docs/performance.md` has what this gains.

/// `length` zeros, in pages that have not been touched yet.
pub fn zeroed(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    ask_for_huge_pages(&mut bytes);
    bytes
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages(bytes: &mut [u8]) {
    use nix::sys::mman::{MmapAdvise, madvise};

    const HUGE_PAGE: usize = 2 << 20;
    let Some(aligned) = bytes.get_mut(bytes.as_ptr().align_offset(HUGE_PAGE)..) else { return };
    let whole_pages = aligned.len() / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range is inside `bytes`, and this advice changes no content. If it is refused, the pages stay small.
    _ = unsafe { madvise(std::ptr::NonNull::from(aligned).cast(), whole_pages, MmapAdvise::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: &mut [u8]) {}
