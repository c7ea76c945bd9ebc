//! The minimum excluded number, from which nimbers follow.

/// The least of 0, 1, 2, ... that the numbers lack.
pub fn mex(numbers: impl Iterator<Item = usize> + Clone) -> usize {
    let mut is_taken = vec![false; numbers.clone().count()];
    for number in numbers {
        if let Some(taken) = is_taken.get_mut(number) {
            *taken = true;
        }
    }
    is_taken.iter().take_while(|&&taken| taken).count()
}
