//! Guesses at how many states a sweep will have, and at what they will cost.
//!
//! The numbers here are empirical. They rank plans and methods, move the progress bar and tell a
//! hopeless count, but no count's value depends on them. Costs are in units of about ten
//! nanoseconds.
//!
//! The guess at the states lies between two others. The *capacity* is about as many as the frontier
//! can hold. The *unmerged* count lets each step multiply them, as if no two ever became equal.

/// What a frontier vertex multiplies the number of states by, if its degree has 1, 2 or 3 possible
/// values. These fit the knight on strips of 4 to 8 rows.
const STATES_PER_VERTEX: [f64; 3] = [1.0, 2.3, 3.6];

/// What each edge that a step may take or leave adds to the number of states, as a share of it.
const GROWTH_PER_FREE_EDGE: f64 = 0.36;

/// What an inner edge multiplies a side's states by, for sharing those edges out.
pub const GROWTH_PER_INNER_EDGE: f64 = 1.3;

/// The guess is the geometric mean of the unmerged count and the capacity, with these weights.
const UNMERGED_WEIGHT: f64 = 0.6;
const CAPACITY_WEIGHT: f64 = 0.4;

/// What a step costs however small it is, and for each state that it reads or writes.
const COST_PER_STEP: f64 = 300.0;
const STEP_COST_PER_STATE: f64 = 0.8;

const MEETING_COST_PER_STATE: f64 = 25.0;

const DRAFTING_COST_PER_VERTEX: f64 = 100.0;

/// The number of states along one sweep.
pub struct StateCount {
    pub now: f64,
    pub peak: f64,
    /// It is kept down to the capacity.
    unmerged: f64,
}

impl StateCount {
    pub const AT_START: Self = Self { now: 1.0, peak: 1.0, unmerged: 1.0 };

    /// Moves past a step, and gives its cost. The frontier after it can hold `capacity` states.
    pub fn step(&mut self, free_edges: usize, capacity: f64) -> f64 {
        let before = self.now;
        let growth = 1.0 + GROWTH_PER_FREE_EDGE * free_edges as f64;

        self.unmerged = (self.unmerged * growth).min(capacity);
        self.now = self.unmerged.powf(UNMERGED_WEIGHT) * capacity.powf(CAPACITY_WEIGHT);
        self.peak = self.peak.max(self.now);

        COST_PER_STEP + STEP_COST_PER_STATE * (before + self.now)
    }
}

/// A frontier vertex's factor in the capacity, by its numbers of edges. Its degree is at most
/// `decided`, and at least 2 less `undecided`.
pub fn vertex_capacity(decided: u32, undecided: u32) -> f64 {
    // One less than the number of possible degrees.
    let leeway = (decided.min(2) + undecided.min(2)).saturating_sub(2);
    STATES_PER_VERTEX[leeway as usize]
}

pub fn meeting_cost(states: [f64; 2], symmetries: usize) -> f64 {
    MEETING_COST_PER_STATE * (states[0] + states[1]) / symmetries.max(1) as f64
}

/// What it costs to draft one plan.
pub fn drafting_cost(vertices: usize) -> f64 {
    DRAFTING_COST_PER_VERTEX * vertices as f64
}
