//! Keeps track of every process that a program starts, even one that leaves its group.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Listing all of a machine's processes is slow, so most runs are over before it is done.
const TIME_BETWEEN_SEARCHES: Duration = Duration::from_millis(40);

/// The descendants of this process.
pub(super) struct Family {
    system: System,
    members: Vec<Pid>,
    /// A shell that replaced itself with this process may have left it children.
    strangers: HashSet<Pid>,
    next_search: Instant,
}

impl Family {
    pub(super) fn new() -> Self {
        // Orphans then become our children, where they can be found.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let (system, members, strangers) = Default::default();
        let mut family = Self { system, members, strangers, next_search: Instant::now() };
        family.search();
        family.strangers = family.members.drain(..).collect();
        family
    }

    pub(super) fn start(&mut self, child: u32) {
        self.members = vec![Pid::from_u32(child)];
        self.next_search = Instant::now() + TIME_BETWEEN_SEARCHES;
    }

    /// The bytes that the members hold just now.
    pub(super) fn memory(&mut self) -> u64 {
        if Instant::now() >= self.next_search {
            self.search();
        } else {
            let members = ProcessesToUpdate::Some(&self.members);
            self.system.refresh_processes_specifics(members, true, memory_alone());
        }
        self.processes().map(Process::memory).sum()
    }

    /// The longest that any thread was ready to run while the processors did other work. Only
    /// Linux tells.
    pub(super) fn time_kept_waiting(&self) -> Duration {
        let threads = |pid| std::fs::read_dir(format!("/proc/{pid}/task")).ok();
        let waited = |thread: std::fs::DirEntry| {
            let figures = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
            figures.split(' ').nth(1)?.parse().ok()
        };
        let threads = self.members.iter().filter_map(threads).flatten().flatten();
        Duration::from_nanos(threads.filter_map(waited).max().unwrap_or(0))
    }

    /// Ends whatever is left after the program's own process has been waited for.
    pub(super) fn end(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(2);
        while has_children() && Instant::now() < deadline {
            self.search();
            if self.members.is_empty() {
                break;
            }
            self.processes().for_each(|process| _ = process.kill());
        }
    }

    fn processes(&self) -> impl Iterator<Item = &Process> {
        self.members.iter().filter_map(|&pid| self.system.process(pid))
    }

    fn search(&mut self) {
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, memory_alone());
        let mut parents = vec![Pid::from_u32(std::process::id())];
        self.members.clear();
        while let Some(parent) = parents.pop() {
            for (pid, process) in self.system.processes() {
                let is_new = || !self.strangers.contains(pid) && !self.members.contains(pid);
                if process.parent() == Some(parent) && is_new() {
                    self.members.push(*pid);
                    parents.push(*pid);
                }
            }
        }
        self.next_search = Instant::now() + TIME_BETWEEN_SEARCHES;
    }
}

fn memory_alone() -> ProcessRefreshKind {
    ProcessRefreshKind::nothing().with_memory().without_tasks()
}

/// Clears away the children that have ended, and says whether any live.
#[cfg(unix)]
fn has_children() -> bool {
    loop {
        match rustix::process::wait(rustix::process::WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            status => return status.is_ok(),
        }
    }
}

/// Nothing can leave a job object, and that has been ended.
#[cfg(not(unix))]
fn has_children() -> bool {
    false
}
