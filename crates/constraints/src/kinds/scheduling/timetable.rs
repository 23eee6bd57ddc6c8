//! Timetabling, which propagates a shared resource.
//!
//! From its latest start to its earliest end, a task runs for certain. These *compulsory parts* add up to a
//! *profile*. It bounds the capacity, and pushes each task off the times at which it would not fit. Each
//! push is explained by a single point in time, which keeps the learnt clauses general.
//!
//! A. Schutt, T. Feydy, P. Stuckey and M. Wallace, "Explaining the cumulative propagator", 2011.

use std::ops::Range;

use crate::base::Span;
use crate::cp::{
    Context, Events, Explanation, IntVar, Lowering, Priority, Propagator, Side, Subscriptions,
};
use crate::sat::Conflict;

/// A stretch that would take more pushes than this is passed in one.
const MAX_PUSHES: u64 = if cfg!(test) { 1 } else { 4 };

#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) start: IntVar,
    pub(super) duration: IntVar,
    pub(super) demand: IntVar,
}

/// What is certain of a task at the start of a run.
struct Known {
    starts: Span,
    duration: i64,
    demand: i64,
}

impl Known {
    fn compulsory_part(&self) -> Range<i64> {
        self.starts.1..self.starts.0 + self.duration
    }
}

pub(super) struct Timetable {
    /// From the greatest demand down, so that explanations cite few.
    tasks: Vec<Task>,
    capacity: IntVar,
    known: Vec<Known>,
    /// The times at which the load changes, each with the change.
    events: Vec<(i64, i64)>,
    /// The stretches of time with a load, in order.
    profile: Vec<(Range<i64>, i128)>,
}

impl Timetable {
    pub(super) fn post(mut tasks: Vec<Task>, capacity: IntVar, lowering: &mut Lowering) {
        for var in tasks.iter().flat_map(|task| [task.duration, task.demand]).chain([capacity]) {
            lowering.restrict(var, &(0..).into());
        }
        tasks.retain(|task| {
            lowering.bounds(task.duration).1 > 0 && lowering.bounds(task.demand).1 > 0
        });
        tasks.sort_by_key(|task| -lowering.bounds(task.demand).1);
        let (known, events, profile) = Default::default();
        lowering.propagator(Self { tasks, capacity, known, events, profile });
    }

    fn read_profile(&mut self, context: &mut Context) {
        let Self { tasks, known, events, profile, .. } = self;
        context.spend(16 * tasks.len());
        let least = |var: IntVar| context.bound(var, Side::Min).max(0);
        known.clear();
        known.extend(tasks.iter().map(|task| Known {
            starts: context.bounds(task.start),
            duration: least(task.duration),
            demand: least(task.demand),
        }));
        events.clear();
        for task in known.iter().filter(|it| it.demand > 0 && !it.compulsory_part().is_empty()) {
            let Range { start, end } = task.compulsory_part();
            events.extend([(start, task.demand), (end, -task.demand)]);
        }
        events.sort_unstable();
        profile.clear();
        let mut load = 0;
        for (event, next) in events.iter().zip(events.iter().skip(1)) {
            load += i128::from(event.1);
            profile.extend((load > 0 && event.0 < next.0).then_some((event.0..next.0, load)));
        }
    }

    /// Cites why tasks other than one demand more than some room all through one stretch.
    fn cite_load(
        &self,
        (first, last): Span,
        mut room: i128,
        except: Option<usize>,
        why: &mut Explanation,
    ) {
        why.spend(2 * self.tasks.len());
        for (at, (task, known)) in self.tasks.iter().zip(&self.known).enumerate() {
            if room >= 0 && Some(at) != except && known.compulsory_part().contains(&first) {
                why.cite_bound(task.start, Side::Max, first);
                why.cite_bound(task.start, Side::Min, last + 1 - known.duration);
                self.cite_size(at, why);
                room -= i128::from(known.demand);
            }
        }
    }

    fn cite_size(&self, at: usize, why: &mut Explanation) {
        why.cite_side(self.tasks[at].duration, Side::Min);
        why.cite_side(self.tasks[at].demand, Side::Min);
    }

    /// Moves one bound of a task's start past the last stretch that it would meet there and not fit in.
    fn push(
        &self,
        at: usize,
        side: Side,
        capacity: i64,
        context: &mut Context,
    ) -> Result<(), Conflict> {
        let (known, start) = (&self.known[at], self.tasks[at].start);
        let (room, own) = (i128::from(capacity - known.demand), known.compulsory_part());
        let from = if side == Side::Min { known.starts.0 } else { known.starts.1 };
        let met = &self.profile[self.profile.partition_point(|it| it.0.end <= from)..];
        let met = &met[..met.partition_point(|it| it.0.start < from + known.duration)];
        context.spend(8 + met.len());
        let mut full = met.iter().filter(|it| it.1 > room && !own.contains(&it.0.start));
        let Some((times, _)) = (if side == Side::Min { full.next_back() } else { full.next() })
        else {
            return Ok(());
        };
        let (near, end) = match side {
            Side::Min => (times.end.min(from + known.duration) - 1, times.end - 1),
            Side::Max => (times.start.max(from), times.start),
        };
        // A short task would creep through a long stretch, and so leaps to its end.
        let far = if near.abs_diff(end) / MAX_PUSHES < known.duration as u64 { near } else { end };
        let token = context.record(|why| {
            why.cite_bound(
                start,
                side,
                if side == Side::Min { near + 1 - known.duration } else { near },
            );
            self.cite_size(at, why);
            why.cite_side(self.capacity, Side::Max);
            self.cite_load((near.min(far), near.max(far)), room, Some(at), why);
        });
        context.set_bound(
            start,
            side,
            if side == Side::Min { far + 1 } else { far - known.duration },
            token,
        )
    }

    /// Keeps a task that is too large for the capacity from lasting, and one that lasts from being too large.
    fn fit(&self, at: usize, capacity: i64, context: &mut Context) -> Result<(), Conflict> {
        let (Task { duration, demand, .. }, known) = (self.tasks[at], &self.known[at]);
        let (own, other, most) = match known.duration > 0 {
            true if context.bound(demand, Side::Max) > capacity => (demand, duration, capacity),
            false if known.demand > capacity && context.bound(duration, Side::Max) > 0 => {
                (duration, demand, 0)
            }
            _ => return Ok(()),
        };
        let token = context.record(|why| {
            why.cite_side(other, Side::Min);
            why.cite_side(self.capacity, Side::Max);
        });
        context.set_bound(own, Side::Max, most, token)
    }
}

impl Propagator for Timetable {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        subscriptions.on(self.capacity, Events::bound(Side::Max));
        for task in &self.tasks {
            subscriptions.on(task.start, Events::bound(Side::Min) | Events::bound(Side::Max));
            subscriptions.on(task.duration, Events::bound(Side::Min));
            subscriptions.on(task.demand, Events::bound(Side::Min));
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        self.read_profile(context);
        let (least, capacity) = context.bounds(self.capacity);
        let peak = self.profile.iter().max_by_key(|it| it.1).cloned().unwrap_or_default();
        if peak.1 > least.max(0).into() {
            let needed = peak.1.min(i128::from(capacity) + 1);
            let time = peak.0.start + (peak.0.end - peak.0.start) / 2;
            let token = context.record(|why| self.cite_load((time, time), needed - 1, None, why));
            context.set_bound(self.capacity, Side::Min, needed as i64, token)?;
        }
        for (at, known) in self.known.iter().enumerate() {
            self.fit(at, capacity, context)?;
            let can_clash =
                known.duration > 0 && peak.1 + i128::from(known.demand) > capacity.into();
            if can_clash && known.starts.0 < known.starts.1 && known.demand > 0 {
                Side::BOTH
                    .into_iter()
                    .try_for_each(|side| self.push(at, side, capacity, context))?;
            }
        }
        Ok(())
    }

    fn priority(&self) -> Priority {
        Priority::Middling
    }
}
