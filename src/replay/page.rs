//! The two pages, put together from the files in `web/`. Each is one file that asks for no other.

use serde::Serialize;

macro_rules! web {
    ($($file:literal),*) => { concat!($(include_str!(concat!("web/", $file))),*) };
}

const STYLE: &str = web!("page.css", "grid.css");

/// The modules that both pages use, each after those that it imports.
const VIEWER: &str = web!(
    "dom.js",
    "puzzle.js",
    "timeline.js",
    "picture.js",
    "captions.js",
    "backdrop.js",
    "grid.js",
    "plot.js",
    "panel.js",
    "standings.js",
    "player.js",
    "viewer.js"
);

/// The page that replays a trace.
pub(super) fn stored(trace: &impl Serialize) -> String {
    assemble("", "", web!("stored.js"), trace)
}

/// The page of `serve`, with a form above the viewer that offers what is on the `menu`.
pub(super) fn live(menu: &impl Serialize) -> String {
    assemble(web!("form.css"), web!("form.html"), web!("editor.js", "live.js"), menu)
}

fn assemble(style: &str, form: &str, script: &str, data: &impl Serialize) -> String {
    // A browser loads no module from a file:// address, so the modules share one script and need no imports.
    let lines = VIEWER.lines().chain(script.lines()).filter(|line| !line.starts_with("import "));
    format!(
        include_str!("web/page.html"),
        style = [STYLE, style].concat(),
        form = form,
        script = lines.collect::<Vec<_>>().join("\n"),
        // With no `<` in it, no name in the data can end the element that holds it.
        data = serde_json::to_string(data).expect("the data has only text for keys").replace('<', "\\u003c"),
    )
}
