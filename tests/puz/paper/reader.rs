//! Reads back the text and the paths of the PDFs that puz writes. Lengths are in millimetres from
//! the top left of a page.

use std::collections::HashMap;
use std::io::Read;
use std::str::Chars;

use flate2::read::ZlibDecoder;
use itertools::Itertools;

pub struct Pdf {
    /// The file, with a character for each byte.
    pub source: String,
    pub pages: Vec<Page>,
}

pub struct Page {
    pub size: [f64; 2],
    pub texts: Vec<Text>,
    /// The ends of all lines and curves.
    pub points: Vec<[f64; 2]>,
}

/// Glyphs of one font that follow each other.
pub struct Text {
    pub text: String,
    pub font: String,
    /// In points.
    pub size: f64,
    /// The start of the baseline.
    pub at: [f64; 2],
}

impl Page {
    pub fn strings(&self) -> Vec<&str> {
        self.texts.iter().map(|text| &text.text[..]).collect()
    }

    #[track_caller]
    pub fn find(&self, wanted: &str) -> &Text {
        self.texts.iter().find(|text| text.text == wanted).expect(wanted)
    }

    /// The least and the greatest coordinate of the paths along an axis.
    pub fn extent(&self, axis: usize) -> [f64; 2] {
        self.points.iter().map(|point| point[axis]).minmax().into_option().unwrap().into()
    }
}

fn millimetres(points: &str) -> f64 {
    points.parse::<f64>().expect(points) * 25.4 / 72.0
}

fn inside<'a>(text: &'a str, opening: &str, closing: &str) -> &'a str {
    let rest = text.split_once(opening).expect(opening).1;
    rest.split_once(closing).expect(closing).0
}

fn codes(hex: &str) -> impl Iterator<Item = u16> {
    (0..hex.len()).step_by(4).map(|at| u16::from_str_radix(&hex[at..at + 4], 16).unwrap())
}

fn hex_strings(text: &str) -> impl Iterator<Item = &str> {
    text.split('<').skip(1).map(|part| part.split_once('>').unwrap().0)
}

/// The codes in the strings before the first operator.
fn shown_codes(operands: &str) -> Vec<u16> {
    let mut rest = operands.chars();
    let mut shown = Vec::new();
    loop {
        match rest.next().unwrap() {
            'T' => return shown,
            '<' => {
                shown.extend(codes(&rest.by_ref().take_while(|&c| c != '>').collect::<String>()))
            }
            '(' => shown
                .extend(literal(&mut rest).as_chunks().0.iter().copied().map(u16::from_be_bytes)),
            _ => {}
        }
    }
}

/// The bytes of a string, from after its opening parenthesis.
fn literal(rest: &mut Chars) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut depth = 0;
    loop {
        let character = rest.next().unwrap();
        depth += i32::from(character == '(') - i32::from(character == ')');
        match character {
            _ if depth < 0 => return bytes,
            '\\' => bytes.push(escaped(rest)),
            plain => bytes.push(plain as u8),
        }
    }
}

fn escaped(rest: &mut Chars) -> u8 {
    match rest.next().unwrap() {
        first @ '0'..='3' => {
            u8::from_str_radix(&format!("{first}{}", rest.take(2).join("")), 8).unwrap()
        }
        'b' => 8,
        't' => 9,
        'n' => 10,
        'f' => 12,
        'r' => 13,
        other => other as u8,
    }
}

impl Pdf {
    pub fn read(bytes: &[u8]) -> Self {
        let mut pdf =
            Self { source: bytes.iter().copied().map(char::from).collect(), pages: Vec::new() };
        assert!(pdf.source.starts_with("%PDF-"));
        let kids = inside(&pdf.source, "/Kids[", "]").split_terminator(" 0 R");
        pdf.pages = kids.map(|number| pdf.page(pdf.object(number.trim()))).collect();
        pdf
    }

    pub fn strings(&self) -> Vec<&str> {
        self.pages.iter().flat_map(Page::strings).collect()
    }

    fn object(&self, number: &str) -> &str {
        inside(&self.source, &format!("\n{number} 0 obj\n"), "\nendobj")
    }

    /// The object that an entry of a dictionary refers to.
    fn entry(&self, dictionary: &str, key: &str) -> &str {
        self.object(inside(dictionary, &format!("/{key} "), " 0 R"))
    }

    fn stream(&self, dictionary: &str, key: &str) -> String {
        let content = self.entry(dictionary, key).split_once("stream\n").unwrap().1;
        let packed = content.chars().map(|byte| byte as u8).collect_vec();
        let mut text = String::new();
        ZlibDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
        text
    }

    /// The font's name, and what each of its codes stands for.
    fn font(&self, page: &str, key: &str) -> (String, HashMap<u16, String>) {
        let font = self.entry(self.entry(page, "Resources"), key);
        let map = self.stream(font, "ToUnicode");
        let blocks =
            map.split("beginbfchar").skip(1).map(|block| block.split_once("endbfchar").unwrap().0);
        let meaning = |(code, text)| {
            (codes(code).next().unwrap(), String::from_utf16(&codes(text).collect_vec()).unwrap())
        };
        (
            inside(font, "+", "/").to_owned(),
            blocks.flat_map(hex_strings).tuples().map(meaning).collect(),
        )
    }

    fn page(&self, page: &str) -> Page {
        let size = inside(page, "/MediaBox[0 0 ", "]").split(' ').map(millimetres);
        let content = self.stream(page, "Contents");

        let mut fonts = HashMap::new();
        let mut texts = Vec::new();
        for run in content.split(" Tr/").skip(1) {
            let key = run.split_once(' ').unwrap().0;
            let (font, meanings) = fonts.entry(key).or_insert_with(|| self.font(page, key));
            let (at, shown) = run.split_once(" Tf 1 0 0 -1 ").unwrap().1.split_once(" Tm").unwrap();
            let shown = shown_codes(shown).into_iter();
            texts.push(Text {
                text: shown
                    .map(|code| meanings.get(&code).map_or("\u{fffd}", |text| text))
                    .collect(),
                font: font.clone(),
                size: inside(run, " ", " Tf").parse().unwrap(),
                at: at.split(' ').map(millimetres).collect_array().unwrap(),
            });
        }

        let words = content.split_whitespace().tuple_windows();
        let ends = words.filter(|(_, _, operator)| ["m", "l", "c"].contains(operator));
        let points = ends.map(|(x, y, _)| [x, y].map(millimetres)).collect();
        Page { size: size.collect_array().unwrap(), texts, points }
    }
}
