//! The fonts that are installed.

use std::cmp::Reverse;
use std::sync::OnceLock;

use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use itertools::Itertools;
use ttf_parser::Face;

/// They are listed when one is first needed.
#[derive(Default)]
pub struct Installed(OnceLock<Database>);

impl Installed {
    /// Few fonts that have as many of the characters as possible, so that a text keeps one look.
    pub fn covering(&self, characters: &[char]) -> Vec<(Vec<u8>, u32)> {
        let database = self.0.get_or_init(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        });

        // Apple's last resort has a placeholder for every character.
        let faces = database.faces().filter(|face| face.post_script_name != "LastResort");
        let offer = |face: &FaceInfo| {
            let own =
                database.with_face_data(face.id, |file, index| drawn(file, index, characters));
            Some((face.id, own??))
        };
        let mut offers =
            faces.sorted_by_key(|face| plainness(face)).filter_map(offer).collect_vec();

        let mut chosen = Vec::new();
        while let Some(best) = offers.iter().position_min_by_key(|(_, own)| Reverse(own.len())) {
            let (id, covered) = offers.remove(best);
            if covered.is_empty() {
                break;
            }
            chosen.extend(database.with_face_data(id, |file, index| (file.to_vec(), index)));
            for (_, own) in &mut offers {
                own.retain(|character| covered.binary_search(character).is_err());
            }
        }
        chosen
    }
}

/// Least for a font like the built-in one. The name settles ties the same way on every run.
fn plainness(face: &FaceInfo) -> impl Ord {
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.stretch != Stretch::Normal,
        !face.post_script_name.contains("Sans"),
        face.monospaced,
        face.index,
        &face.post_script_name,
    )
}

/// The characters that the font has outlines for, in order. A font of bitmaps has none.
fn drawn(file: &[u8], index: u32, characters: &[char]) -> Option<Vec<char>> {
    let face = Face::parse(file, index).ok()?;
    let is_drawn = |character: &char| {
        let has_ink = |glyph| character.is_whitespace() || face.glyph_bounding_box(glyph).is_some();
        face.glyph_index(*character).is_some_and(has_ink)
    };
    Some(characters.iter().copied().filter(is_drawn).sorted().collect())
}
