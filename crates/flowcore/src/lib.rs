//! Exact network flow with a checkable proof for every answer.
