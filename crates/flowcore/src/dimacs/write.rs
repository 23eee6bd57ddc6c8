//! Writing a DIMACS file.

use std::io::{self, BufWriter, Write};

use crate::network::check_span;
use crate::{EdgeId, Network, NodeId};

/// Writes a `max` problem. The format has no place for labels or costs.
///
/// # Errors
///
/// Those of `out`. Or, before anything is written, [`InvalidInput`](io::ErrorKind::InvalidInput) if
/// the network has a lower bound or a supply, which the format cannot hold, if some bounds are
/// empty, or if the source is the sink.
pub fn write_max(
    network: &Network,
    source: NodeId,
    sink: NodeId,
    out: impl Write,
) -> io::Result<()> {
    network.assert_has(source.max(sink));
    check_bounds(network)?;
    if let Some((edge, lower)) = network.nonzero_lowers().next() {
        return Err(invalid(format!(
            "a `max` file cannot hold the lower bound {lower} of edge {edge}"
        )));
    }
    if let Some((node, supply)) = network.nonzero_supplies().next() {
        return Err(invalid(format!(
            "a `max` file cannot hold the supply {supply} of node {node}"
        )));
    }
    if source == sink {
        return Err(invalid(crate::Error::SourceIsSink { node: source }));
    }
    let mut out = BufWriter::new(out);
    writeln!(out, "p max {} {}", network.node_count(), network.edge_count())?;
    writeln!(out, "n {} s\nn {} t", source.index() + 1, sink.index() + 1)?;
    for edge in network.edges() {
        let (from, to) = network.ends(edge);
        writeln!(out, "a {} {} {}", from.index() + 1, to.index() + 1, upper(network, edge))?;
    }
    out.flush()
}

/// Writes a `min` problem. The format has no place for labels.
///
/// # Errors
///
/// Those of `out`. Or, before anything is written, [`InvalidInput`](io::ErrorKind::InvalidInput) if
/// some bounds are empty.
pub fn write_min(network: &Network, out: impl Write) -> io::Result<()> {
    check_bounds(network)?;
    let mut out = BufWriter::new(out);
    writeln!(out, "p min {} {}", network.node_count(), network.edge_count())?;
    for (node, supply) in network.nonzero_supplies() {
        writeln!(out, "n {} {supply}", node.index() + 1)?;
    }
    for (edge, (from, to), (lower, _)) in network.rows() {
        let (upper, cost) = (upper(network, edge), network.cost(edge));
        writeln!(out, "a {} {} {lower} {upper} {cost}", from.index() + 1, to.index() + 1)?;
    }
    out.flush()
}

fn upper(network: &Network, edge: EdgeId) -> String {
    network.bounds(edge).upper.map_or_else(|| "inf".into(), |upper| upper.to_string())
}

fn check_bounds(network: &Network) -> io::Result<()> {
    network.rows().try_for_each(|(edge, _, span)| check_span(edge, span)).map_err(invalid)
}

fn invalid(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}
