//! Each kind of output in the forms that a notebook can choose from, by their MIME types.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::common::text::{escape_markup, visible};
use crate::session::{Cell, Error, OutputError, Picture, Table, usual_columns};

/// A browser is slow to draw more. A larger film becomes a still, and a larger still a PNG.
const LARGEST_SVG: usize = 4 << 20;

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
    let mut bundle = text(&picture.to_text(usual_columns(), false)?);
    let still = picture.to_svg()?;
    if still.len() > LARGEST_SVG {
        bundle["image/png"] = BASE64_STANDARD.encode(picture.to_png()?).into();
        return Ok(bundle);
    }

    if let Some(page) = picture.to_player()?.filter(|page| page.len() <= LARGEST_SVG) {
        bundle["text/html"] = framed(&page, &still, picture.caption()).into();
    }
    bundle["image/svg+xml"] = still.into();
    Ok(bundle)
}

/// The frame keeps the player's script and styles to itself. A notebook that is not trusted drops
/// the frame, and then the still before it stays.
fn framed(page: &str, still: &str, caption: &str) -> String {
    let page = page.replace('&', "&amp;").replace('"', "&quot;");
    let (still, caption) = (BASE64_STANDARD.encode(still), escape_markup(caption));
    format!(
        concat!(
            r#"<div><img src="data:image/svg+xml;base64,{still}" alt="{caption}">"#,
            r#"<iframe title="{caption}" sandbox="allow-scripts" "#,
            r#"onload="this.previousSibling?.remove()" "#,
            r#"style="width: 100%; max-width: 640px; height: 540px; border: 0" "#,
            r#"srcdoc="{page}"></iframe></div>"#,
        ),
        still = still,
        caption = caption,
        page = page,
    )
}

pub fn table(table: &Table) -> Result<Value, OutputError> {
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
    html += "</tbody></table>";
    Ok(json!({"text/plain": table.to_lines()?.join("\n"), "text/html": html}))
}

fn cell(tag: &str, cell: &Cell, is_on_right: bool) -> String {
    let side = if is_on_right { "right" } else { "left" };
    let text = escape_markup(&visible(&cell.text)).replace('\n', "<br>");
    format!(r#"<{tag} style="text-align: {side}">{text}</{tag}>"#)
}
