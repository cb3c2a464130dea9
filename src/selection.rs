//! Which code is the programmer's own, for the tools that leave the library out.

use pjuliac_ir::{Function, Program, Site, SiteData, reverse_postorder};

use crate::petit::stdlib;

/// A site, then the calls through which it was inlined.
pub fn frames(program: &Program, site: Site) -> impl Iterator<Item = &SiteData> {
    std::iter::successors(Some(&program.sites[site]), |frame| Some(&program.sites[frame.caller?]))
}

/// The sites of a function's instructions and terminators.
pub fn sites(func: &Function) -> impl Iterator<Item = Site> {
    reverse_postorder(func).into_iter().flat_map(|block| {
        let data = &func[block];
        data.insts.iter().map(|&inst| func[inst].site).chain([data.site]).flatten()
    })
}

pub fn is_in_library(program: &Program, frame: &SiteData) -> bool {
    program.files[frame.position.file].path.starts_with(stdlib::FOLDER)
}

/// Whether a function is a primitive, or comes from a built-in package.
pub fn is_library(program: &Program, func: &Function) -> bool {
    let is_own = |site| frames(program, site).last().is_some_and(|frame| !is_in_library(program, frame));
    func.is_primitive() || (sites(func).next().is_some() && !sites(func).any(is_own))
}
