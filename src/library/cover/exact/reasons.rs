//! Reasons that there is no exact cover, which take no search.

use itertools::Itertools;

use super::position::{Checker, Position};
use crate::engines::cover::Lists;
use crate::library::prelude::*;
use crate::library::puzzles::counted;

/// As a clause.
pub fn obstacle(position: &Position, meter: &mut Meter) -> Outcome<Option<String>> {
    let problem = &position.problem;
    let checker = Checker::new(position);
    let legal = checker.legal().collect_vec();
    let pairs =
        legal.iter().flat_map(|&it| problem.options.get(it).iter().map(move |&item| (item, it)));
    let columns = Lists::grouped(problem.items.len(), pairs);
    let left = if position.chosen.is_empty() { "" } else { " that is left" };

    if let Some(item) = checker.open_items().find(|&item| columns.get(item).is_empty()) {
        return Ok(Some(format!("no option{left} has the item {}", problem.item_text(item))));
    }

    let is_required = |&&item: &&u32| (item as usize) < problem.required;
    let sizes = legal.iter().map(|&it| problem.options.get(it).iter().filter(is_required).count());
    let open = checker.open_items().count();
    if let Ok(size) = { sizes }.all_equal_value()
        && !open.is_multiple_of(size)
    {
        let items = counted(open, "item");
        return Ok(Some(format!(
            "each option{left} covers {size} of the {items}, and {open} is no multiple of {size}"
        )));
    }
    forced_clash(position, &checker, &columns, meter)
}

/// Two items that have one option each, and those clash.
fn forced_clash(
    position: &Position,
    checker: &Checker,
    columns: &Lists,
    meter: &mut Meter,
) -> Outcome<Option<String>> {
    let problem = &position.problem;
    let mut claims: Vec<Option<(u32, u32)>> = vec![None; problem.items.len()];
    for item in checker.open_items() {
        meter.poll()?;
        let [option] = *columns.get(item) else { continue };
        if claims[item as usize].is_some_and(|(_, claimant)| claimant == option) {
            continue;
        }
        for &shared in problem.options.get(option) {
            if let Some((other_item, other)) = claims[shared as usize].replace((item, option)) {
                let [first, second, shared] =
                    [other_item, item, shared].map(|it| problem.item_text(it));
                let [other, option] = [other, option].map(|it| problem.option_text(it));
                return Ok(Some(format!(
                    "the item {first} needs option {other} and the item {second} needs option \
                     {option}, but both have the item {shared}"
                )));
            }
        }
    }
    Ok(None)
}
