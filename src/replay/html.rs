//! Assembles the HTML of the replay page and of the live page from the files in `web/`. Each page is self-contained.

use serde::Serialize;

macro_rules! web {
    ($($file:literal),*) => { concat!($(include_str!(concat!("web/", $file))),*) };
}

const STYLE: &str = web!("page.css", "panel.css", "grid.css", "side/learner.css", "side/branch_tree.css");

/// The modules that both pages use, each after those that it imports.
const VIEWER: &str = web!(
    "dom.js",
    "puzzle.js",
    "picture.js",
    "steps/definitions.js",
    "steps/literals.js",
    "steps/clause_index.js",
    "steps/node_index.js",
    "steps/reasons.js",
    "steps/backtracking.js",
    "steps/relaxation.js",
    "steps/local_search.js",
    "steps/technique.js",
    "steps/learning.js",
    "steps/branching.js",
    "steps/backjump.js",
    "steps/kinds.js",
    "timeline.js",
    "search_summary.js",
    "moment.js",
    "backdrop.js",
    "grid.js",
    "side/canvas.js",
    "side/curve.js",
    "side/search_tree.js",
    "side/implication_graph.js",
    "side/learner.js",
    "side/branch_tree.js",
    "side/no_plot_note.js",
    "side/plot_list.js",
    "counters.js",
    "panel.js",
    "comparison_table.js",
    "player.js",
    "viewer.js"
);

/// The page that replays a trace.
pub(super) fn stored(trace: &impl Serialize) -> String {
    assemble("", "", web!("stored_page.js"), trace)
}

/// The modules of the live page's form. In the script they follow either `CALLS_TO_SERVER` or `CALLS_TO_WORKER`.
const FORM: &str = web!(
    "live/url_state.js",
    "live/digit_tool.js",
    "live/cage_tool.js",
    "live/editor.js",
    "live/text_box.js",
    "live/clue_check.js",
    "live/box_shape.js",
    "live/work_queue.js",
    "live/puzzle_form.js",
    "live/race_form.js",
    "live/live_page.js"
);
pub(super) const CALLS_TO_SERVER: &str = web!("live/call_server.js");
pub(super) const CALLS_TO_WORKER: &str = web!("live/call_worker.js");

/// The live page, with a form above the viewer that offers what is on the `menu`.
pub(super) fn live(calls: &str, menu: &impl Serialize) -> String {
    assemble(web!("live/form.css"), web!("live/form.html"), &[calls, FORM].concat(), menu)
}

fn assemble(style: &str, form: &str, script: &str, data: &impl Serialize) -> String {
    // A browser loads no module from a file:// address, so the modules share one script and need no imports.
    let lines = VIEWER.lines().chain(script.lines()).filter(|line| !line.starts_with("import "));
    format!(
        include_str!("web/page.html"),
        style = [STYLE, style].concat(),
        form = form,
        script = lines.collect::<Vec<_>>().join("\n"),
        // Escaping `<` keeps a name such as `</script>` from closing the element that holds the data.
        data = serde_json::to_string(data).expect("the data has only text for keys").replace('<', "\\u003c"),
    )
}
