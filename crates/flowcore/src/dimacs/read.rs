//! Reading a DIMACS file.

use std::collections::HashMap;
use std::io::{self, Read};

use itertools::Itertools;

use super::Problem;
use super::lines::{Lines, MAX_LINE};
use crate::{Bounds, Network, NodeId};

const MAX_NODES: i64 = 100_000_000;
const MAX_EDGES: i64 = 1_000_000_000;

/// The most nodes that no edge can touch. Each costs memory, but no text.
const MAX_LONE_NODES: usize = 10_000_000;

/// Why a file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is not a DIMACS problem.
    #[error("line {line}, column {column}: {reason}")]
    #[non_exhaustive]
    Malformed {
        /// The line, from 1.
        line: u64,
        /// The byte in that line, from 1.
        column: usize,
        /// What was found, and what would have been accepted.
        reason: String,
    },
    /// The stream failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads a `max` or a `min` problem, in linear time, and in no more memory than the network's.
///
/// Comments, blank lines and `n` lines may stand anywhere after the `p` line, and the first two
/// before it too. Any line ending and either letter case are accepted. So is a byte-order mark.
/// UTF-16 needs one, and the default feature `decode`.
///
/// # Errors
///
/// The first mistake, with its place. That includes more or fewer edges than the `p` line says,
/// and a claim of more than 1,000,000,000 edges, 100,000,000 nodes, or 10,000,000 nodes beyond two
/// for each edge.
pub fn read(input: impl Read) -> Result<Problem, ReadError> {
    #[cfg(feature = "decode")]
    let input = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input);
    let mut lines = Lines::new(input);
    let mut reader: Option<Reader> = None;
    while let Some((line, has_no_limit)) = lines.next()? {
        let mut fields = Fields { line, start: 0, end: 0 };
        let result = match &mut reader {
            _ if line.len() > MAX_LINE => Err(format!("a line has at most {MAX_LINE} bytes")),
            Some(reader) => reader.take(&mut fields, has_no_limit),
            None => Reader::new(&mut fields).map(|new| reader = Some(new)),
        };
        if let Err(reason) = result.and_then(|()| fields.finish()) {
            let column = fields.start + 1;
            return Err(ReadError::Malformed { line: lines.number, column, reason });
        }
    }
    let problem = reader.ok_or_else(|| format!("the file ends without {HEADER}"));
    let malformed = |reason| ReadError::Malformed { line: lines.number.max(1), column: 1, reason };
    problem.and_then(Reader::finish).map_err(malformed)
}

const HEADER: &str = "a line `p max NODES EDGES` or `p min NODES EDGES`";

struct Reader {
    network: Network,
    edges: usize,
    has_costs: bool,
    source: Option<NodeId>,
    sink: Option<NodeId>,
    /// The nodes that have had an `n` line, with their supplies. The network takes memory for
    /// every node up to the last with a supply, so it gets them once the `p` line has proved true.
    described: HashMap<NodeId, i64>,
}

impl Reader {
    fn new(fields: &mut Fields) -> Result<Self, String> {
        fields.keyword(&["p"], HEADER)?;
        let has_costs = fields.keyword(&["max", "min"], "`max` or `min`")? == "min";
        let nodes = fields.within(0, MAX_NODES, "a number of nodes")?;
        let edges = fields.within(0, MAX_EDGES, "a number of edges")? as usize;
        let most = MAX_LONE_NODES + 2 * edges;
        if nodes as usize > most {
            return Err(format!("a file with {edges} edges has at most {most} nodes, not {nodes}"));
        }
        let mut network = Network::new();
        for _ in 0..nodes {
            network.add_node();
        }
        Ok(Self { network, edges, has_costs, source: None, sink: None, described: HashMap::new() })
    }

    fn take(&mut self, fields: &mut Fields, has_no_limit: bool) -> Result<(), String> {
        match fields.keyword(&["a", "n"], "`a`, `n` or `c`")? {
            "a" => self.edge(fields, has_no_limit),
            _ => self.node(fields),
        }
    }

    fn edge(&mut self, fields: &mut Fields, has_no_limit: bool) -> Result<(), String> {
        if self.network.edge_count() == self.edges {
            return Err(format!(
                "the `p` line promises {} edges, and this is one more",
                self.edges
            ));
        }
        let (from, to) = (self.node_id(fields)?, self.node_id(fields)?);
        let lower = if self.has_costs { fields.number("a lower bound")? } else { 0 };
        let bounds = match (fields.next_number(), fields.is("inf")) {
            (Some(_), _) if has_no_limit => Bounds::from(lower..),
            (Some(upper), _) if upper >= lower => Bounds::from(lower..=upper),
            (_, true) => Bounds::from(lower..),
            _ => {
                return Err(
                    fields.expected(&format!("`inf` or a capacity from {lower} to {}", i64::MAX))
                );
            }
        };
        let edge = self.network.add_edge(from, to, bounds);
        if self.has_costs {
            self.network.set_cost(edge, fields.number("a cost")?);
        }
        Ok(())
    }

    fn node(&mut self, fields: &mut Fields) -> Result<(), String> {
        let node = self.node_id(fields)?;
        if self.described.insert(node, 0).is_some() {
            return Err(format!("node {} already has an `n` line", node.index() + 1));
        }
        if self.has_costs {
            self.described.insert(node, fields.number("a supply")?);
            return Ok(());
        }
        let (role, terminal) = match fields.keyword(&["s", "t"], "`s` or `t`")? {
            "s" => ("source", &mut self.source),
            _ => ("sink", &mut self.sink),
        };
        match terminal.replace(node) {
            Some(old) => Err(format!("node {} is already the {role}", old.index() + 1)),
            None => Ok(()),
        }
    }

    fn node_id(&self, fields: &mut Fields) -> Result<NodeId, String> {
        let number = fields.within(1, self.network.node_count() as i64, "a node")?;
        Ok(self.network.node(number as usize - 1))
    }

    fn finish(self) -> Result<Problem, String> {
        let Self { mut network, edges, .. } = self;
        if network.edge_count() < edges {
            let found = network.edge_count();
            return Err(format!(
                "the file ends after {found} edges, but the `p` line promises {edges}"
            ));
        }
        if self.has_costs {
            for (node, supply) in self.described.into_iter().sorted_unstable() {
                network.set_supply(node, supply);
            }
            return Ok(Problem::MinCost { network });
        }
        let source = self.source.ok_or("the file ends without a source: add a line `n NODE s`")?;
        let sink = self.sink.ok_or("the file ends without a sink: add a line `n NODE t`")?;
        Ok(Problem::MaxFlow { network, source, sink })
    }
}

/// A line, and the place of the field that was read last.
struct Fields<'a> {
    line: &'a [u8],
    start: usize,
    end: usize,
}

impl<'a> Fields<'a> {
    /// The next field, which is empty at the end of the line.
    fn next(&mut self) -> &'a [u8] {
        let rest = self.line[self.end..].trim_ascii_start();
        self.start = self.line.len() - rest.len();
        self.end = self.start + rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
        &self.line[self.start..self.end]
    }

    fn is(&self, word: &str) -> bool {
        self.line[self.start..self.end].eq_ignore_ascii_case(word.as_bytes())
    }

    fn keyword(&mut self, words: &[&'static str], what: &str) -> Result<&'static str, String> {
        self.next();
        words.iter().copied().find(|word| self.is(word)).ok_or_else(|| self.expected(what))
    }

    fn next_number(&mut self) -> Option<i64> {
        str::from_utf8(self.next()).ok()?.parse().ok()
    }

    fn number(&mut self, what: &str) -> Result<i64, String> {
        self.next_number().ok_or_else(|| self.expected(&format!("{what}, as a 64-bit integer")))
    }

    fn within(&mut self, least: i64, most: i64, what: &str) -> Result<i64, String> {
        let number = self.next_number().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.expected(&format!("{what} from {least} to {most}")))
    }

    fn finish(&mut self) -> Result<(), String> {
        match self.next() {
            [] | [b'#', ..] => Ok(()),
            _ => Err(self.expected("the end of the line")),
        }
    }

    #[cold]
    fn expected(&self, what: &str) -> String {
        let found = String::from_utf8_lossy(&self.line[self.start..self.end.min(self.start + 40)]);
        match &*found {
            "" => format!("expected {what}, but the line ends"),
            _ => format!("expected {what}, but found `{}`", found.escape_debug()),
        }
    }
}
