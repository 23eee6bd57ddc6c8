//! Counts work, and lets the caller stop it.

/// How many steps pass between two calls of `keep_going`.
const STEPS_PER_POLL: u64 = 1 << 16;

/// The caller asked to stop. The flow still keeps every bound, and routing can go on later.
pub(crate) struct Stopped;

/// Counts the nodes and arcs looked at, and now and then asks the caller whether to go on.
pub(crate) struct Meter<'a> {
    steps: u64,
    keep_going: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(keep_going: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { steps: 0, keep_going }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Stopped> {
        self.steps += steps as u64;
        if self.steps >= STEPS_PER_POLL { self.poll() } else { Ok(()) }
    }

    pub(crate) fn poll(&mut self) -> Result<(), Stopped> {
        if (self.keep_going)(std::mem::take(&mut self.steps)) { Ok(()) } else { Err(Stopped) }
    }
}
