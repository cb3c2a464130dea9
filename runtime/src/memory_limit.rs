//! How much memory the process may use before the kernel would kill it: the machine's, or what a
//! control group allows, as in a container. The groups are taken to be mounted in the usual place.

use core::ffi::CStr;

use crate::state::Word;
use crate::sys;

const LONGEST_TEXT: usize = 2048;

static KNOWN: Word = Word::zero();

/// In bytes. It is looked up once.
#[inline(never)]
pub fn memory_limit() -> usize {
    if KNOWN.get() == 0 {
        let mut buffer = [0; LONGEST_TEXT];
        let groups = sys::read_start(c"/proc/self/cgroup", &mut buffer);
        let read_limit = |path: &CStr| number(sys::read_start(path, &mut [0; 24]));
        KNOWN.set(group_limit(groups, read_limit).min(sys::machine_memory()));
    }
    KNOWN.get()
}

/// The least limit of the process's groups and of those around them. Each line of `groups` is
/// `number:controllers:path`, with no controllers under version 2.
fn group_limit(groups: &[u8], read_limit: impl Fn(&CStr) -> Option<usize>) -> usize {
    let mut least = usize::MAX;
    for line in groups.split(|&byte| byte == b'\n') {
        let mut fields = line.splitn(3, |&byte| byte == b':').skip(1);
        let (root, file): (&[u8], &[u8]) = match fields.next() {
            Some(b"") => (b"/sys/fs/cgroup", b"/memory.max\0"),
            Some(b"memory") => (b"/sys/fs/cgroup/memory", b"/memory.limit_in_bytes\0"),
            _ => continue,
        };
        let group = fields.next().unwrap_or_default();
        for end in (0..=group.len()).filter(|&end| group.get(end).is_none_or(|&byte| byte == b'/')) {
            let mut path = [0; LONGEST_TEXT];
            for (place, &byte) in path.iter_mut().zip(root.iter().chain(&group[..end]).chain(file)) {
                *place = byte;
            }
            let limit = CStr::from_bytes_until_nul(&path).ok().and_then(&read_limit);
            least = least.min(limit.unwrap_or(usize::MAX));
        }
    }
    least
}

/// The number that a text starts with. A group with no limit says `max`.
fn number(text: &[u8]) -> Option<usize> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).map(|digit| usize::from(digit - b'0'));
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(groups: &str, files: &[(&str, &str)]) -> usize {
        group_limit(groups.as_bytes(), |path| {
            let path = path.to_str().ok()?.strip_prefix("/sys/fs/cgroup/")?;
            number(files.iter().find(|(name, _)| *name == path)?.1.as_bytes())
        })
    }

    #[test]
    fn the_least_limit_of_the_enclosing_groups_counts() {
        let files = [("a/b/memory.max", "max\n"), ("a/memory.max", "4096\n"), ("c/memory.max", "1\n")];
        assert_eq!(limit("0::/a/b\n", &files), 4096);
        assert_eq!(limit("0::/\n", &files), usize::MAX);
        assert_eq!(limit("0::/\n", &[("memory.max", "512\n")]), 512);
        assert_eq!(limit("", &files), usize::MAX);
    }

    #[test]
    fn a_container_of_version_1_sees_its_own_group_as_the_root() {
        let groups = "5:cpu,cpuacct:/docker/7\n4:memory:/docker/7\n0::/\n";
        assert_eq!(limit(groups, &[("memory/memory.limit_in_bytes", "268435456\n")]), 256 << 20);
    }
}
