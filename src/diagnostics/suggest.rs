//! Finds the name that a misspelt one was meant to be.

/// Nobody mistypes longer names, and comparing them takes quadratic time.
const LONGEST_COMPARED: usize = 64;

/// A hint naming the candidate closest to `name`, if one is close enough to be a slip.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    if name.len() > LONGEST_COMPARED {
        return None;
    }
    let lowercase = name.to_lowercase();
    let tolerance = (name.chars().count() + 1) / 3;
    let (_, closest) = candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= 2 * tolerance)
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        // On a tie the longer wins, as leaving a letter out is the commonest slip.
        .min_by_key(|&(distance, candidate)| (distance, std::cmp::Reverse(candidate.len()), candidate))?;
    Some(format!("did you mean `{closest}`?"))
}
