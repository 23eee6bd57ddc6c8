//! Reads any bytes as a DIMACS file. A small network is also written, read back and solved.

#![no_main]

use flowcore::dimacs::{self, Problem, ReadError};
use flowcore::{Error, Network, NodeId};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match dimacs::read(bytes) {
    Ok(problem) if parts(&problem).0.node_count() > 1000 => {}
    Ok(problem) => {
        check_copy(&problem);
        check_answer(&problem);
    }
    Err(error) => check_refusal(&error, bytes),
});

fn parts(problem: &Problem) -> (&Network, Option<(NodeId, NodeId)>) {
    match problem {
        Problem::MaxFlow { network, source, sink, .. } => (network, Some((*source, *sink))),
        Problem::MinCost { network, .. } => (network, None),
        other => panic!("{other:?}"),
    }
}

fn check_copy(problem: &Problem) {
    let ((network, terminals), mut file) = (parts(problem), Vec::new());
    match terminals {
        Some((source, sink)) => dimacs::write_max(network, source, sink, &mut file).unwrap(),
        None => dimacs::write_min(network, &mut file).unwrap(),
    }
    let copy = dimacs::read(&file[..]).unwrap();
    let (copy, copied_terminals) = parts(&copy);
    assert_eq!((copy.node_count(), copied_terminals), (network.node_count(), terminals));
    assert_eq!(copy.to_string(), network.to_string());
}

fn check_answer(problem: &Problem) {
    let (network, terminals) = parts(problem);
    let verdict = match terminals {
        Some((source, sink)) => network.max_flow(source, sink).map(|flow| flow.verify(network)),
        None => network.min_cost_flow().map(|answer| answer.verify(network)),
    };
    match verdict {
        Ok(verdict) => verdict.unwrap(),
        Err(Error::Unbounded | Error::Overflow | Error::CostOverflow) => {}
        Err(error) => panic!("the reader let this through: {error}"),
    }
}

fn check_refusal(error: &ReadError, bytes: &[u8]) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
    let &ReadError::Malformed { line, column, .. } = error else { panic!("{error}") };
    // The place is one in the decoded text, which UTF-8 already is.
    if let Ok(text) = str::from_utf8(bytes) {
        let text = text.replace("\r\n", "\n");
        let length = text.split(['\n', '\r']).nth(line as usize - 1).unwrap().len();
        assert!((1..=length + 1).contains(&column), "{error}");
    }
}
