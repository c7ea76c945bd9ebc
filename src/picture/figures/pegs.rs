//! Positions, plans and state graphs of pegs.

use dashu_int::UBig;
use itertools::Itertools;

use crate::budget::{Meter, Stop};
use crate::engines::pegs::{
    self, Basis, Move, Peg, Pegs, Plain, Plan, PositionGraph, Rules, Stacks,
};
use crate::picture::errors::TooLarge;
use crate::picture::{Disc, Element, Graph, Hue, Medium, Node, Scene, Stack, View};

const MOST_LISTED: usize = 15;
const MOST_DRAWN: usize = 150;
const MOST_FILMED: usize = 1023;
/// The triangle's side doubles with each disc. Further out its places are too large for Graphviz,
/// and then for floats.
const MOST_IN_TRIANGLE: usize = 20;
const RAINBOW: [Hue; 7] =
    [Hue::Red, Hue::Orange, Hue::Yellow, Hue::Green, Hue::Cyan, Hue::Blue, Hue::Purple];

/// How each disc of a puzzle looks.
struct Palette<'a> {
    rules: &'a Rules,
    sizes: Vec<u64>,
    /// For each colour. Without colours, the size picks the hue.
    hues: Vec<Hue>,
}

/// The hue of the first of these names that begins with a colour's name.
fn named_hue(colour: &str) -> Option<Hue> {
    const NAMES: [(&str, Hue); 13] = [
        ("red", Hue::Red),
        ("north", Hue::Red),
        ("orange", Hue::Orange),
        ("yellow", Hue::Yellow),
        ("green", Hue::Green),
        ("cyan", Hue::Cyan),
        ("blue", Hue::Blue),
        ("south", Hue::Blue),
        ("purple", Hue::Purple),
        ("violet", Hue::Purple),
        ("white", Hue::White),
        ("black", Hue::Black),
        ("k", Hue::Black),
    ];
    let named = NAMES.into_iter().find(|(name, _)| !colour.is_empty() && name.starts_with(colour));
    named.map(|(_, hue)| hue)
}

impl<'a> Palette<'a> {
    fn of(pegs: &'a Pegs) -> Self {
        let rules = &*pegs.rules;
        let mut hues = vec![Hue::White];
        let named = rules.colours.iter().filter_map(|colour| named_hue(colour)).collect_vec();
        for colour in &rules.colours[1..] {
            let free = RAINBOW.into_iter().find(|hue| !named.contains(hue) && !hues.contains(hue));
            hues.push(
                named_hue(colour)
                    .filter(|hue| !hues[1..].contains(hue))
                    .or(free)
                    .unwrap_or(Hue::White),
            );
        }
        Self {
            rules,
            sizes: pegs.stacks.iter().flatten().map(|disc| disc.size).sorted().dedup().collect(),
            hues,
        }
    }

    fn disc(&self, disc: pegs::Disc) -> Disc {
        let width = self.sizes.partition_point(|&size| size <= disc.size);
        let hue = if self.hues.len() == 1 {
            RAINBOW[(width - 1) % RAINBOW.len()]
        } else {
            self.hues[usize::from(disc.colour)]
        };
        Disc { width, label: self.rules.label(disc), hue }
    }

    fn painted(&self, stacks: &Stacks) -> Vec<Stack> {
        let stack = |(discs, peg): (&Vec<pegs::Disc>, Peg)| Stack {
            name: self.rules.name(peg).to_owned(),
            discs: discs.iter().map(|&disc| self.disc(disc)).collect(),
            capacity: self.rules.capacity.as_ref().map(|_| self.rules.room(peg)),
        };
        stacks.iter().zip(0..).map(stack).collect()
    }

    fn stacks(&self, stacks: &Stacks, moves: impl IntoIterator<Item = Move>) -> Element {
        let step = |step: Move| {
            ([step.from, step.to].map(usize::from), self.disc(self.rules.moved(step.disc)))
        };
        Element::Stacks(self.painted(stacks), moves.into_iter().map(step).collect())
    }

    fn describe(&self, Move { disc, from, to }: Move, arrow: &str) -> String {
        let rules = self.rules;
        format!("disc {}: {} {arrow} {}", rules.label(disc), rules.name(from), rules.name(to))
    }

    fn each_position(&self, start: &Pegs, moves: impl Iterator<Item = Move>) -> Element {
        let mut position = start.clone();
        let mut panels = vec![("start".to_owned(), self.stacks(&start.stacks, []))];
        for (step, number) in moves.zip(1..) {
            position.make([step.from, step.to]);
            let title = format!("{number}. {}", self.describe(step, "→"));
            panels.push((title, self.stacks(&position.stacks, [])));
        }
        Element::Panels(panels)
    }

    fn start_and_goal(&self, pegs: &Pegs) -> Element {
        Element::Panels(vec![
            ("start".to_owned(), self.stacks(&pegs.stacks, [])),
            ("goal".to_owned(), self.stacks(&pegs.goal, [])),
        ])
    }
}

fn check_size(pegs: &Pegs, view: View) -> Result<(), Stop> {
    if view.medium == Medium::Terminal || pegs.discs() <= MOST_DRAWN {
        return Ok(());
    }
    Err(Stop::limit(TooLarge::Pegs { discs: pegs.discs(), most: MOST_DRAWN }))
}

pub fn stacks_and_goal(pegs: &Pegs) -> [Vec<Stack>; 2] {
    let palette = Palette::of(pegs);
    [palette.painted(&pegs.stacks), palette.painted(&pegs.goal)]
}

pub fn position(pegs: &Pegs, caption: String) -> Scene {
    Scene { caption, elements: vec![Palette::of(pegs).stacks(&pegs.stacks, [])] }
}

/// With the goal too, unless that is a plain tower.
pub fn puzzle(pegs: &Pegs, view: View, caption: String) -> Result<Scene, Stop> {
    check_size(pegs, view)?;
    let is_tower = pegs.goal.iter().filter(|stack| !stack.is_empty()).count() < 2
        && pegs.rules.colours.len() == 1;
    if is_tower || pegs.is_solved() {
        return Ok(position(pegs, caption));
    }
    Ok(Scene { caption, elements: vec![Palette::of(pegs).start_and_goal(pegs)] })
}

/// A film has every move, and a still of a short plan every position. All else lists the first
/// moves.
pub fn plan(plan: &Plan, view: View, caption: String, meter: &mut Meter) -> Result<Scene, Stop> {
    check_size(&plan.start, view)?;
    let palette = Palette::of(&plan.start);
    let moves = plan.moves_from(&UBig::ZERO, meter)?;
    let is_short = plan.length <= MOST_LISTED.into();

    let mut elements = match view.medium {
        Medium::Film if plan.length > MOST_FILMED.into() => {
            let moves = plan.length.clone();
            return Err(Stop::limit(TooLarge::Plan { moves, most: MOST_FILMED }));
        }
        Medium::Film => vec![palette.stacks(&plan.start.stacks, moves)],
        Medium::Still if is_short => vec![palette.each_position(&plan.start, moves)],
        Medium::Still => vec![palette.start_and_goal(&plan.start)],
        Medium::Terminal => {
            let line = |(step, number)| format!("{number:2}. {}", palette.describe(step, "->"));
            let mut lines = moves.zip(1..=MOST_LISTED).map(line).collect_vec();
            if !is_short {
                lines.push("    ...".to_owned());
            }
            vec![palette.stacks(&plan.start.stacks, []), Element::Prose(lines)]
        }
    };

    let needs_caption =
        plan.basis == Basis::Conjecture || (view.medium == Medium::Still && !is_short);
    if needs_caption && view.medium != Medium::Terminal {
        elements.push(Element::Prose(vec![caption.clone()]));
    }
    Ok(Scene { caption, elements })
}

/// A shortest plan is marked. With different discs, a position's label has each disc's peg, largest
/// first.
pub fn graph(pegs: &Pegs, graph: &PositionGraph, meter: &mut Meter) -> Result<Graph, Stop> {
    let rules = &pegs.rules;
    let is_triangle = pegs.stacks.len() == 3 && pegs.discs() <= MOST_IN_TRIANGLE;
    let node = |stacks: &Stacks| {
        let name = stacks
            .iter()
            .map(|stack| stack.iter().map(|&disc| rules.label(disc)).join(" "))
            .join("|");
        let places = Plain::of(&pegs.with(stacks.clone())).map(|plain| plain.start);
        let initials =
            places.as_ref().filter(|_| rules.names.iter().all(|name| name.chars().count() == 1));
        let label = initials.into_iter().flatten().rev().map(|&peg| rules.name(peg)).collect();
        Node {
            name,
            label,
            place: places.filter(|_| is_triangle).map(|places| in_triangle(&places)),
            tint: None,
        }
    };

    let mut nodes = Vec::new();
    for stacks in &graph.positions {
        meter.poll()?;
        nodes.push(node(stacks));
    }

    let goals = graph.positions.iter().positions(|stacks| stacks == &*pegs.goal).collect_vec();
    super::states::graph(nodes, &graph.moves, &goals, meter)
}

/// The largest disc picks a corner of the Sierpiński triangle. Within it the two other pegs change
/// places, since the way to one peg's corner is open when the smaller discs are on the other.
fn in_triangle(places: &[Peg]) -> [f64; 2] {
    let mut corners = [[0.0, 0.0], [-0.5, 0.75_f64.sqrt()], [0.5, 0.75_f64.sqrt()]];
    let mut point = [0.0; 2];
    for peg in places.iter().rev().map(|&peg| usize::from(peg)) {
        point = [0, 1].map(|axis| 2.0 * point[axis] + corners[peg][axis]);
        corners.swap((peg + 1) % 3, (peg + 2) % 3);
    }
    point
}
