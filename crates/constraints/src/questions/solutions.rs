//! Every solution, one at a time.

use std::borrow::{Borrow, BorrowMut};

use super::session::Session;
use crate::base::{Budget, Error, Limits, Solution, Stopped, Var};
use crate::engines::Enumeration;

impl<'a> Session<'a> {
    /// As [`Model::solutions`](crate::Model::solutions).
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`].
    pub fn solutions<'s, C: IntoIterator<Item: Borrow<Var>>>(
        &'s mut self,
        cells: C,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Result<Solution, Stopped>> + Send + use<'s, 'a, C>, Error>
    {
        Self::list(self, cells, limits)
    }

    /// Lists the solutions of a session that is owned or borrowed.
    pub(super) fn list<S: BorrowMut<Self> + Send, C: IntoIterator<Item: Borrow<Var>>>(
        mut session: S,
        cells: C,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Result<Solution, Stopped>> + Send + use<'a, S, C>, Error> {
        let cells = session.borrow_mut().own(cells, "the question")?;
        let mut all = Enumeration::new(cells.iter().filter_map(|cell| cell.unknown()).collect());
        let mut budget = Budget::new(limits);
        session.borrow_mut().apply_settings();
        Ok(std::iter::from_fn(move || {
            let session = session.borrow_mut();
            let next = all.next(&mut session.backend, &mut budget).transpose()?;
            Some(next.map(|values| session.solution(values)).map_err(Stopped::from))
        }))
    }
}
