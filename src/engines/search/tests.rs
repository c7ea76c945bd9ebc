//! Each search against a walk through every path, on small random graphs.

use dashu_int::UBig;
use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::budget::Budget;

/// States are one byte. With `is_folded`, bit 7 makes a twin of each state, and every other move
/// changes it.
#[derive(Clone)]
struct Maze {
    moves: Vec<Vec<(u8, u32)>>,
    goal: u8,
    estimates: Vec<u32>,
    is_folded: bool,
}

impl Maze {
    fn random(random: &mut Rng, dearest: u32) -> Self {
        let size = random.u8(1..9);
        let mut moves = |_| {
            (0..size)
                .map(|to| (to, random.u32(1..=3 * dearest)))
                .filter(|step| step.1 <= dearest)
                .collect()
        };
        Self {
            moves: (0..size).map(&mut moves).collect(),
            goal: size - 1,
            estimates: vec![0; 8],
            is_folded: false,
        }
    }

    fn reversed(&self) -> Self {
        let into = |to: u8| {
            (0..=self.goal)
                .filter(|&from| self.cost(from, to).is_some())
                .map(|from| (from, 1))
                .collect()
        };
        Self { moves: (0..=self.goal).map(into).collect(), ..self.clone() }
    }

    fn cost(&self, from: u8, to: u8) -> Option<u32> {
        self.moves[usize::from(from % 128)]
            .iter()
            .find(|step| step.0 == to % 128)
            .map(|step| step.1)
    }

    fn total(&self, path: &Path) -> u32 {
        assert_eq!((path[0][0], path[path.len() - 1][0] % 128), (0, self.goal));
        let is_real = |(from, to): (&Vec<u8>, &Vec<u8>)| {
            !self.is_folded || (from[0] ^ to[0]) / 128 == to[0] % 2
        };
        assert!(path.iter().tuple_windows().all(is_real));
        path.windows(2).map(|pair| self.cost(pair[0][0], pair[1][0]).unwrap()).sum()
    }

    /// The costs of the cheapest paths that go on from this one.
    fn best(&self, path: &[u8]) -> Vec<u32> {
        let at = path[path.len() - 1];
        let onward = self.moves[usize::from(at)].iter().filter(|step| !path.contains(&step.0));
        let totals = onward.flat_map(|&(to, cost)| {
            self.best(&[path, &[to]].concat()).into_iter().map(move |rest| cost + rest)
        });
        if at == self.goal { vec![0] } else { totals.min_set() }
    }
}

impl Space for Maze {
    type Error = Stop;

    fn expand(&mut self, state: &[u8], next: &mut Successors) -> Result<(), Stop> {
        let twin = |to: u8| if self.is_folded { (state[0] / 128 + to) % 2 * 128 } else { 0 };
        self.moves[usize::from(state[0] % 128)]
            .iter()
            .for_each(|&(to, _)| next.states.push(&[to + twin(to)]));
        Ok(())
    }

    fn is_goal(&mut self, state: &[u8]) -> Result<bool, Stop> {
        Ok(state[0] % 128 == self.goal)
    }

    fn fold(&mut self, state: &[u8], key: &mut Vec<u8>) -> Result<bool, Stop> {
        key.push(state[0] % 128);
        Ok(self.is_folded)
    }
}

impl Weighted for Maze {
    type Cost = u32;

    fn extend(&mut self, cost: &u32, from: &[u8], to: &[u8]) -> Result<u32, Stop> {
        Ok(cost + self.cost(from[0], to[0]).unwrap())
    }

    fn bound(&mut self, cost: &u32, state: &[u8]) -> Result<u32, Stop> {
        Ok(cost + self.estimates[usize::from(state[0] % 128)])
    }
}

fn check_paths(maze: &Maze, paths: &Paths) {
    let path = |links: Vec<Link>| {
        [vec![0]]
            .into_iter()
            .chain(links.iter().map(|link| paths.states.get(link.to).to_vec()))
            .collect()
    };
    let listed: Vec<Path> =
        (0u32..).map_while(|index| paths.nth(&index.into())).map(path).collect();
    assert!(listed.iter().all_unique() && paths.count() == UBig::from(listed.len()));
    assert_eq!(listed.iter().map(|path| maze.total(path)).collect_vec(), maze.best(&[0]));
}

#[test]
fn shortest_paths_are_the_best_of_all_paths() {
    let random = &mut Rng::with_seed(1);
    let meter = &mut Budget::default().meter();
    for _ in 0..2000 {
        let mut maze = Maze::random(random, 1);
        let best = maze.best(&[0]).pop();
        let both = &mut [maze.clone(), maze.reversed()];
        let ends = [&[0], &[maze.goal][..]];
        assert_eq!(between(both, ends, meter).unwrap().map(|path| maze.total(&path)), best);
        check_paths(&maze, &all_between(both, ends, meter).unwrap());
        check_paths(&maze, &all_shortest(&mut maze.clone(), &[0], meter).unwrap());
        maze.is_folded = random.bool();
        assert_eq!(
            shortest(&mut maze.clone(), &[0], meter).unwrap().map(|path| maze.total(&path)),
            best
        );
    }
}

#[test]
fn cheapest_paths_need_only_estimates_that_are_not_too_high() {
    let random = &mut Rng::with_seed(2);
    let meter = &mut Budget::default().meter();
    for _ in 0..3000 {
        let mut maze = Maze::random(random, 4);
        maze.estimates = (0..=maze.goal)
            .map(|state| random.u32(..=maze.best(&[state]).pop().unwrap_or(9)))
            .collect();
        check_paths(&maze, &all_cheapest(&mut maze.clone(), &[0], meter).unwrap());
        maze.is_folded = random.bool();
        assert_eq!(
            cheapest(&mut maze.clone(), &[0], meter).unwrap().map(|path| maze.total(&path)),
            maze.best(&[0]).pop()
        );
    }
}

/// A maze whose states are not stored.
struct Unstored {
    maze: Maze,
    path: Vec<u8>,
}

impl Deepening for Unstored {
    type State = u8;
    type Cost = u32;
    type Error = Stop;

    fn successors(&mut self, &state: &u8) -> Result<Vec<u8>, Stop> {
        Ok(self.maze.moves[usize::from(state)].iter().map(|step| step.0).collect())
    }

    fn is_goal(&mut self, &state: &u8) -> Result<bool, Stop> {
        self.maze.is_goal(&[state])
    }

    fn extend(&mut self, cost: &u32, &from: &u8, &to: &u8) -> Result<u32, Stop> {
        self.maze.extend(cost, &[from], &[to])
    }

    fn bound(&mut self, cost: &u32, &state: &u8) -> Result<u32, Stop> {
        self.maze.bound(cost, &[state])
    }

    fn is_within(cost: &u32, limit: &u32) -> bool {
        cost <= limit
    }

    fn measure(&cost: &u32) -> f64 {
        cost.into()
    }

    fn is_on_path(&mut self, state: &u8) -> Result<bool, Stop> {
        Ok(self.path.contains(state))
    }

    fn enter(&mut self, &state: &u8) -> Result<(), Stop> {
        assert!(!self.path.contains(&state));
        self.path.push(state);
        Ok(())
    }

    fn leave(&mut self, &state: &u8) -> Result<(), Stop> {
        assert_eq!(self.path.pop(), Some(state));
        Ok(())
    }
}

#[test]
fn deepening_finds_a_cheapest_path_however_finely_the_costs_differ() {
    let random = &mut Rng::with_seed(3);
    let meter = &mut Budget::default().meter();
    for dearest in [1, 4, 1000].repeat(1500) {
        let mut maze = Maze::random(random, dearest);
        if random.bool() {
            maze.estimates = (0..=maze.goal)
                .map(|state| random.u32(..=maze.best(&[state]).pop().unwrap_or(9)))
                .collect();
        }
        let space = &mut Unstored { maze: maze.clone(), path: Vec::new() };
        let found = deepening(space, &0, meter).unwrap();
        let total = |states: Vec<u8>| maze.total(&states.iter().map(|&it| vec![it]).collect());
        assert_eq!(found.map(total), maze.best(&[0]).pop());
    }
}
