//! Products of large matrices of Float64. A tile of the result stays in registers while it gathers its terms.
//!
//! Each element adds its terms in order, and nothing is fused, so every processor gives the same bits.

use alloc::vec::Vec;
use core::arch::x86_64::*;
use core::array::from_fn;
use core::cell::Cell;

use crate::state::STATE;

/// Twelve of the sixteen `ymm` registers hold a tile.
const TILE_ROWS: usize = 8;
const TILE_COLUMNS: usize = 6;
/// A panel of the left factor is at most this large, and stays in the second-level cache.
const PANEL_ROWS: usize = 128;
const PANEL_TERMS: usize = 256;

/// Part of a matrix, whose columns start `stride` elements apart. Two parts may be of one matrix.
#[derive(Clone, Copy)]
struct Block<'a> {
    elements: &'a [Cell<f64>],
    stride: usize,
}

impl<'a> Block<'a> {
    #[inline(always)]
    fn column(self, column: usize, first_row: usize, rows: usize) -> &'a [Cell<f64>] {
        &self.elements[column * self.stride + first_row..][..rows]
    }
}

#[derive(Clone, Copy)]
struct Shape {
    rows: usize,
    columns: usize,
    terms: usize,
}

/// Adds a product to a result, which has no element in common with either factor. The layout has the start and the stride
/// of the result and of each factor, and then the numbers of rows, columns and terms.
pub fn add_product(arrays: [&[Cell<f64>]; 3], layout: &[usize]) {
    let [result, left, right] = from_fn(|index| Block {
        elements: &arrays[index][layout[2 * index]..],
        stride: layout[2 * index + 1],
    });
    let shape = Shape { rows: layout[6], columns: layout[7], terms: layout[8] };
    if STATE.has_v3.get() != 0 {
        // SAFETY: x86-64-v3 includes AVX2.
        unsafe { add_by_tiles(result, left, right, shape) }
    } else {
        add_by_columns(result, left, right, shape);
    }
}

fn add_by_columns(result: Block, left: Block, right: Block, shape: Shape) {
    for column in 0..shape.columns {
        let totals = result.column(column, 0, shape.rows);
        for (term, weight) in right.column(column, 0, shape.terms).iter().map(Cell::get).enumerate() {
            for (total, factor) in totals.iter().zip(left.column(term, 0, shape.rows)) {
                total.set(total.get() + factor.get() * weight);
            }
        }
    }
}

/// The part of a column that is in one tile.
type Strip = [Cell<f64>; TILE_ROWS];

#[target_feature(enable = "avx2")]
fn add_by_tiles(result: Block, left: Block, right: Block, shape: Shape) {
    let mut panel = Vec::with_capacity(PANEL_ROWS / TILE_ROWS * PANEL_TERMS);
    for first_term in (0..shape.terms).step_by(PANEL_TERMS) {
        let terms = PANEL_TERMS.min(shape.terms - first_term);
        for top in (0..shape.rows).step_by(PANEL_ROWS) {
            let tile_tops = (top..shape.rows.min(top + PANEL_ROWS)).step_by(TILE_ROWS);
            let height = |row: usize| TILE_ROWS.min(shape.rows - row);
            panel.clear();
            for row in tile_tops.clone() {
                panel.extend((0..terms).map(|term| padded(left.column(first_term + term, row, height(row)))));
            }
            for first_column in (0..shape.columns).step_by(TILE_COLUMNS) {
                // A tile that overhangs does the last column several times, all with one outcome.
                let columns: [_; TILE_COLUMNS] =
                    from_fn(|index| (first_column + index).min(shape.columns - 1));
                let weights = columns.map(|column| right.column(column, first_term, terms));
                let totals = columns.map(|column| result.column(column, 0, shape.rows));
                for (row, factors) in tile_tops.clone().zip(panel.chunks(terms)) {
                    if height(row) == TILE_ROWS {
                        add_to_tile(&totals, row, factors, &weights);
                    } else {
                        add_to_short_tile(&totals, row, factors, &weights);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn padded(cells: &[Cell<f64>]) -> Strip {
    match cells.first_chunk() {
        Some(whole) => Strip::clone(whole),
        None => from_fn(|row| cells.get(row).cloned().unwrap_or_default()),
    }
}

type Columns<'a> = [&'a [Cell<f64>]; TILE_COLUMNS];

#[target_feature(enable = "avx2")]
fn add_to_short_tile(totals: &Columns, row: usize, factors: &[Strip], weights: &Columns) {
    let copies = totals.map(|column| padded(&column[row..]));
    add_to_tile(&from_fn(|column| &copies[column][..]), 0, factors, weights);
    for (column, copy) in totals.iter().zip(&copies) {
        for (total, value) in column[row..].iter().zip(copy) {
            total.set(value.get());
        }
    }
}

#[target_feature(enable = "avx2")]
#[inline(never)]
fn add_to_tile(totals: &Columns, row: usize, factors: &[Strip], weights: &Columns) {
    if STATE.has_avx512.get() != 0 {
        // SAFETY: the processor has just been seen to have it.
        return unsafe { add_to_tile_with_avx512(totals, row, factors, weights) };
    }
    let address = |cells: &[Cell<f64>]| cells[..TILE_ROWS].as_ptr().cast::<[__m256d; 2]>().cast_mut();
    // SAFETY: `address` has checked that there are eight cells.
    let load = |cells| unsafe { address(cells).read_unaligned() };
    let mut tile = [[_mm256_setzero_pd(); 2]; TILE_COLUMNS];
    for column in 0..TILE_COLUMNS {
        assert!(weights[column].len() == factors.len());
        tile[column] = load(&totals[column][row..]);
    }
    for (term, strip) in factors.iter().enumerate() {
        let [upper, lower] = load(strip);
        for column in 0..TILE_COLUMNS {
            let weight = _mm256_set1_pd(weights[column][term].get());
            tile[column][0] = _mm256_add_pd(tile[column][0], _mm256_mul_pd(upper, weight));
            tile[column][1] = _mm256_add_pd(tile[column][1], _mm256_mul_pd(lower, weight));
        }
    }
    for column in 0..TILE_COLUMNS {
        // SAFETY: likewise, and cells may be written through a shared reference.
        unsafe { address(&totals[column][row..]).write_unaligned(tile[column]) };
    }
}

/// The same with one register for each column.
#[target_feature(enable = "avx512f")]
fn add_to_tile_with_avx512(totals: &Columns, row: usize, factors: &[Strip], weights: &Columns) {
    let address = |cells: &[Cell<f64>]| cells[..TILE_ROWS].as_ptr().cast::<__m512d>().cast_mut();
    // SAFETY: `address` has checked that there are eight cells.
    let load = |cells| unsafe { address(cells).read_unaligned() };
    let mut tile = [_mm512_setzero_pd(); TILE_COLUMNS];
    for column in 0..TILE_COLUMNS {
        assert!(weights[column].len() == factors.len());
        tile[column] = load(&totals[column][row..]);
    }
    for (term, strip) in factors.iter().enumerate() {
        let strip = load(strip);
        for column in 0..TILE_COLUMNS {
            let weight = _mm512_set1_pd(weights[column][term].get());
            tile[column] = _mm512_add_pd(tile[column], _mm512_mul_pd(strip, weight));
        }
    }
    for column in 0..TILE_COLUMNS {
        // SAFETY: likewise, and cells may be written through a shared reference.
        unsafe { address(&totals[column][row..]).write_unaligned(tile[column]) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::processor::Level;

    fn matrix(count: usize, seed: f64) -> Vec<Cell<f64>> {
        (0..count).map(|index| Cell::new(1.0 / (index as f64 + seed))).collect()
    }

    #[test]
    fn tiles_of_every_size_round_as_a_plain_loop_does() {
        if Level::of_this_processor() < Level::V3 {
            return;
        }
        for (rows, columns, terms) in
            [(1, 1, 1), (8, 6, 128), (7, 5, 3), (17, 13, 257), (9, 7, 0), (131, 8, 5)]
        {
            let stride = rows + 2;
            let (left, right) = (matrix(stride * terms, 0.3), matrix(terms * columns, 0.7));
            let result = matrix(stride * columns, 1.1);
            let expected = result.clone();
            let block = |elements, stride| Block { elements, stride };
            let shape = Shape { rows, columns, terms };
            add_by_columns(block(&expected, stride), block(&left, stride), block(&right, terms), shape);
            // SAFETY: the processor has AVX2.
            unsafe {
                add_by_tiles(block(&result, stride), block(&left, stride), block(&right, terms), shape)
            };
            assert_eq!(result, expected);
        }
    }
}
