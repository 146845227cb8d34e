//! The debate for Graphviz.

use kingmoot_argue::{Label, Polarity};
use kingmoot_debate::{Layer, Node, NodeKind, Status, Tier};

use super::{afresh, wrap};
use crate::analysis::Analysis;

const LABEL_WIDTH: usize = 44;

/// Both layers as a Graphviz graph. What stands is green and what fell is red; facts have solid
/// borders and judgements dashed ones; an attack ends in a bar.
pub fn dot(analysis: &Analysis) -> String {
    let (analysis, notice) = afresh(analysis);
    let title =
        [analysis.position.to_string()].into_iter().chain(notice).collect::<Vec<_>>().join("\n");
    let mut lines = vec![
        "digraph debate {".to_string(),
        format!("  graph [rankdir=RL, labelloc=t, fontname=Helvetica, label={}];", quoted(&title)),
        "  node [shape=box, fontname=Helvetica, fontsize=11];".to_string(),
    ];
    // A witness that is not weighed has no edge to its move, so a frame keeps them together.
    for (number, probe) in analysis.moves.iter().enumerate() {
        let case = analysis.graph.nodes.iter().filter(|node| node.mv == probe.mv);
        lines.push(format!("  subgraph cluster_{number} {{ label=\"\"; color=gray;"));
        lines.extend(case.map(|node| statement(&analysis, node)));
        lines.push("  }".into());
    }
    for edge in &analysis.graph.edges {
        let (head, colour) = if edge.kind == Polarity::Attack {
            ("tee", "firebrick")
        } else {
            ("normal", "darkgreen")
        };
        let style = if edge.layer == Layer::Crisp { "bold" } else { "solid" };
        lines.push(format!(
            "  {} -> {} [arrowhead={head}, color={colour}, style={style}];",
            quoted(&edge.from),
            quoted(&edge.to)
        ));
    }
    lines.join("\n") + "\n}"
}

fn statement(analysis: &Analysis, node: &Node) -> String {
    let probe = analysis.probe(node.mv);
    let witness = node.witness.and_then(|place| probe?.witnesses.get(place));
    let status = probe.map(|probe| probe.status).filter(|_| node.kind == NodeKind::Move);
    let label = match (node.play, witness, status) {
        (Some(play), ..) if node.folded => format!("{play}\nand wins"),
        (Some(play), ..) => play.to_string(),
        (_, Some(witness), _) => wrap(&witness.text, LABEL_WIDTH, ""),
        (.., Some(status)) => format!("{}\n{status}", node.mv),
        _ => node.mv.to_string(),
    };
    let fill = match node.label {
        Label::In => "#d9f0d3",
        Label::Out => "#f8d3cf",
        Label::Undecided => "#f4f4f4",
    };
    let border = if witness.is_some_and(|witness| witness.tier == Tier::Heuristic) {
        "dashed"
    } else {
        "solid"
    };
    let shape = if status.is_some() { "ellipse" } else { "box" };
    let pen = if status == Some(Status::Chosen) { 3 } else { 1 };
    format!(
        "  {} [label={}, shape={shape}, style=\"filled,{border}\", fillcolor=\"{fill}\", penwidth={pen}];",
        quoted(&node.id),
        quoted(&label),
    )
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
