//! Options and pieces are known by their names if they have any, and else by their indexes.

use crate::library::prelude::*;

/// Which of `count` entries the key stands for. The keys of `names` are their names.
pub fn index_with_key(
    key: &Value,
    names: Option<&Map>,
    count: usize,
    meter: &mut Meter,
) -> Outcome<Option<usize>> {
    let index = match names {
        Some(names) => names.index_of(key, meter)?,
        None => key.as_whole().and_then(|index| usize::try_from(index).ok()),
    };
    Ok(index.filter(|&index| index < count))
}
