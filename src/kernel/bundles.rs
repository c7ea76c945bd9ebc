//! Each kind of output in the forms that a notebook can choose from, by their MIME types.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::common::text::{escape_markup, visible};
use crate::session::{Cell, Error, OutputError, Page, Picture, Table};

/// A browser is slow to draw more, and the notebook's file keeps it all. A larger page is left out,
/// and a larger SVG becomes a PNG.
const MOST_BYTES: usize = 4 << 20;
const MOST_PIXELS: f64 = 2e6;

/// A longer table comes only in characters.
const MOST_ROWS: usize = 10_000;

pub fn text(text: &str) -> Value {
    json!({"text/plain": text})
}

/// The fields of an `error`, and of the reply to the request that caused it.
pub fn error(error: &Error) -> Value {
    let report = error.render(true);
    let traceback: Vec<&str> = report.lines().collect();
    json!({"ename": error.kind(), "evalue": error.to_string(), "traceback": traceback})
}

pub fn picture(picture: &Picture) -> Result<Value, OutputError> {
    let forms = picture.forms.as_ref().expect("the session serves a notebook");
    let mut bundle = text(&forms.characters);
    let still = picture.to_svg()?;
    if still.len() > MOST_BYTES {
        bundle["image/png"] = BASE64_STANDARD.encode(picture.png_within(MOST_PIXELS)?).into();
        return Ok(bundle);
    }

    let html = forms.page.as_ref().map(|page| framed(page, &still, picture.caption()));
    if let Some(html) = html.filter(|html| html.len() <= MOST_BYTES) {
        bundle["text/html"] = html.into();
    }
    bundle["image/svg+xml"] = still.into();
    Ok(bundle)
}

/// The frame keeps the page's script and styles to itself. A notebook that is not trusted drops the
/// frame, and then the still before it stays.
fn framed(page: &Page, still: &str, caption: &str) -> String {
    /// In pixels: the most that the film takes, and the height of the title and the buttons.
    const FILM: [f64; 2] = [608.0, 400.0];
    const CONTROLS: f64 = 140.0;
    let (html, width, height) = match page {
        Page::Player { html, aspect } => (html, 640, CONTROLS + FILM[1].min(FILM[0] * aspect)),
        Page::Article(html) => (html, 800, 600.0),
    };

    let html = html.replace('&', "&amp;").replace('"', "&quot;");
    let (still, caption) = (BASE64_STANDARD.encode(still), escape_markup(caption));
    let image = format!(r#"<img src="data:image/svg+xml;base64,{still}" alt="{caption}">"#);
    let style = format!("width: 100%; max-width: {width}px; height: {height:.0}px; border: 0");
    let behaviour = r#"sandbox="allow-scripts" onload="this.previousSibling?.remove()""#;
    let attributes = format!(r#"title="{caption}" style="{style}" {behaviour} srcdoc="{html}""#);
    format!("<div>{image}<iframe {attributes}></iframe></div>")
}

pub fn table(table: &Table) -> Result<Value, OutputError> {
    let mut bundle = text(&table.to_lines()?.join("\n"));
    if table.rows.len() <= MOST_ROWS {
        bundle["text/html"] = table_html(table).into();
    }
    Ok(bundle)
}

fn table_html(table: &Table) -> String {
    // These classes keep a notebook from reading `$1 and $2` as a formula.
    let mut html = String::from(r#"<table class="tex2jax_ignore mathjax_ignore">"#);
    if let Some(caveat) = table.caveat {
        html += &format!("<caption>{}</caption>", escape_markup(caveat));
    }
    if let Some(header) = &table.header {
        let is_numeric = |column: usize| {
            table.rows.iter().any(|row| row.get(column).is_some_and(|cell| cell.is_number))
        };
        let titles = header.iter().enumerate().map(|(at, it)| cell("th", it, is_numeric(at)));
        html += &format!("<thead><tr>{}</tr></thead>", String::from_iter(titles));
    }

    html += "<tbody>\n";
    for row in &table.rows {
        let cells = row.iter().map(|it| cell("td", it, it.is_number));
        html += &format!("<tr>{}</tr>\n", String::from_iter(cells));
    }
    html + "</tbody></table>"
}

fn cell(tag: &str, cell: &Cell, is_on_right: bool) -> String {
    let side = if is_on_right { "right" } else { "left" };
    let text = escape_markup(&visible(&cell.text)).replace('\n', "<br>");
    format!(r#"<{tag} style="text-align: {side}">{text}</{tag}>"#)
}
