//! Exact covers: a small one as its matrix, and a large one as a list of options.

use std::sync::Arc;

use itertools::Itertools;

use crate::engines::cover::Lists;
use crate::picture::{Colour, Element, Hue, PaintedTile, Scene, Tiles};

/// The most options and items in a matrix, and the most characters in a name there.
const MOST_ROWS: usize = 40;
const MOST_COLUMNS: usize = 24;
const LONGEST_NAME: usize = 8;

/// The most options in a list, and the most items that are named of each.
const MOST_LISTED: usize = 100;
const MOST_NAMED: usize = 12;

const HUES: [Hue; 7] =
    [Hue::Red, Hue::Blue, Hue::Yellow, Hue::Green, Hue::Purple, Hue::Orange, Hue::Cyan];

pub struct Cover<'a> {
    pub options: &'a Lists,
    /// The number of items, of which the `required` come first.
    pub items: usize,
    pub required: usize,
    pub chosen: &'a [u32],
    pub option_name: &'a dyn Fn(u32) -> String,
    pub item_name: &'a dyn Fn(u32) -> String,
}

pub fn figure(cover: &Cover, caption: String) -> Scene {
    let element = matrix(cover).map_or_else(|| Element::Text(list(cover)), Element::Tiles);
    let is_empty = cover.options.len() + cover.items == 0;
    Scene { caption, elements: Vec::from_iter((!is_empty).then_some(element)) }
}

/// A chosen option has a colour and full dots. The optional items are in brackets.
fn matrix(cover: &Cover) -> Option<Arc<Tiles>> {
    if cover.options.len() > MOST_ROWS || cover.items > MOST_COLUMNS {
        return None;
    }
    let tile = |text: &str, fill| Some(PaintedTile { text: text.to_owned(), fill });
    let heading = |item: u32| match (cover.item_name)(item) {
        name if (item as usize) < cover.required => tile(&name, Some(Colour::PALE)),
        name => tile(&format!("({name})"), Some(Colour::PALE)),
    };
    let mut rows =
        vec![[None].into_iter().chain((0..cover.items as u32).map(heading)).collect_vec()];

    for (items, option) in cover.options.iter().zip(0..) {
        let turn = cover.chosen.iter().position(|&chosen| chosen == option);
        let fill = turn.map(|turn| Colour(HUES[turn % HUES.len()].rgb()));
        let dot = if turn.is_some() { "●" } else { "○" };
        let entry = |item| if items.contains(&item) { tile(dot, fill) } else { tile("", None) };
        let name = tile(&(cover.option_name)(option), fill.or(Some(Colour::PALE)));
        rows.push([name].into_iter().chain((0..cover.items as u32).map(entry)).collect());
    }

    let is_short = |tile: &PaintedTile| tile.text.chars().count() <= LONGEST_NAME;
    rows.iter().flatten().flatten().all(is_short).then(|| Arc::new(Tiles { rows }))
}

/// The chosen options, or all while none is chosen.
fn list(cover: &Cover) -> Vec<String> {
    let all = Vec::from_iter(0..cover.options.len().min(MOST_LISTED) as u32);
    let (listed, count, dot) = match cover.chosen {
        [] => (&all[..], cover.options.len(), '○'),
        chosen => (chosen, chosen.len(), '●'),
    };
    let line = |&option: &u32| {
        let items = cover.options.get(option);
        let names = items.iter().take(MOST_NAMED).map(|&item| (cover.item_name)(item)).join(", ");
        let more = if items.len() > MOST_NAMED { ", ..." } else { "" };
        format!("{dot} {}: {names}{more}", (cover.option_name)(option))
    };

    let mut lines = listed.iter().take(MOST_LISTED).map(line).collect_vec();
    lines.extend((count > MOST_LISTED).then(|| format!("and {} more", count - MOST_LISTED)));
    lines
}
