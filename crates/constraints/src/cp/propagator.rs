//! The interface of a propagator.

use super::context::Context;
use super::cycles::Inequality;
use super::explanation::Explanation;
use super::queue::{Priority, Subscriptions};
use crate::sat::Conflict;

/// A token for a failure, for propagators whose other tokens are small.
pub(crate) const FAILURE: u32 = u32::MAX;

/// Narrows variables by what one constraint allows. It need not know about conditions: the
/// [`Store`](super::Store) runs it only while they hold, and adds them to its explanations.
pub(crate) trait Propagator: Send + 'static {
    /// Says which events should run it. It also runs once when it first applies.
    fn subscribe(&self, subscriptions: &mut Subscriptions);

    /// Removes values that are in no solution of the constraint, and gives each inference a *token*
    /// from which it can later be explained. It must fail if its variables are all fixed and break
    /// the constraint.
    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict>;

    /// Cites facts that, with the constraint alone, imply the inference that had this token. By
    /// default every token is from [`Context::record`].
    fn explain(&self, token: u32, why: &mut Explanation) {
        why.cite_recorded(token);
    }

    /// Runs in place of `propagate` while a condition is undecided. It may only fail, which makes
    /// the condition false.
    fn check(&mut self, _: &mut Context) -> Result<(), Conflict> {
        Ok(())
    }

    /// Whether it follows connections over a whole graph, which a person finds harder than to look near
    /// one cell.
    fn is_global(&self) -> bool {
        false
    }

    /// The linear inequality that it enforces, if that is all it does.
    fn inequality(&self) -> Option<Inequality<'_>> {
        None
    }

    fn priority(&self) -> Priority {
        Priority::Cheap
    }

    /// Whether it need not be woken by its own inferences. If it removes values, it must first
    /// [`encode`](super::Lowering::encode) their variables: otherwise a bound that it moves can skip
    /// a value that another constraint removed, and it would never hear of that.
    fn is_idempotent(&self) -> bool {
        false
    }
}
