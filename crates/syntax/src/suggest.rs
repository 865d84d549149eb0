//! Finding what a misspelt name was meant to be.

/// Comparing two names costs the product of their lengths.
const LONGEST_COMPARED: usize = 80;

/// The candidate most like `wrong`, if any is close enough to be a slip.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if wrong.len() > LONGEST_COMPARED * 2 {
        return None;
    }
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    let allowed = (length / 3).max(1);
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let shares_a_word = |long: &str, short: &str| long.split(' ').any(|word| word == short);
        if shares_a_word(&candidate, &wrong) || shares_a_word(&wrong, &candidate) {
            return allowed;
        }
        if candidate.chars().count().abs_diff(length) > allowed {
            return usize::MAX;
        }
        strsim::osa_distance(&wrong, &candidate)
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_COMPARED * 2)
        .map(|candidate| (distance(candidate), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
