//! Choosing a terrain's tile by the cells around it.

use super::{Face, Grid, Tile, Turn};
use fastloop_program::{Point, Size};
use fastloop_syntax::Openings;

#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    pub letter: u8,
    pub name: String,
    pub pieces: Vec<(Openings, u16)>,
    /// In order: the tiles that it has no edge against, which include its own.
    joins: Vec<u16>,
    /// For each of the 256 ways that a cell's neighbours can be. Several are variants.
    faces: Vec<Vec<[u16; 4]>>,
}

impl Terrain {
    pub(crate) fn new(letter: u8, name: String, pieces: Vec<(Openings, u16)>, mut joins: Vec<u16>) -> Terrain {
        joins.extend(pieces.iter().map(|piece| piece.1));
        joins.sort_unstable();
        let faces = (0..=u8::MAX).map(|bits| faces_for(Openings(bits).plainest(), &pieces)).collect();
        Terrain { letter, name, pieces, joins, faces }
    }

    /// `None` if it has no pieces.
    pub fn face_for(&self, open: Openings, variant: usize) -> Option<Face> {
        let faces = &self.faces[usize::from(open.0)];
        Some(Face { quarters: faces[variant.checked_rem(faces.len())?], turn: Turn::default() })
    }

    pub(super) fn face_at(&self, grid: &Grid, cell: Point, bounds: Size) -> Option<Face> {
        let mut open = 0;
        for (bit, across, down) in Openings::NEIGHBOURS {
            // Past an edge, the level is taken to go on as it is at that edge.
            let x = (cell.x + across).min(cell.x.max(bounds.width - 1)).max(0);
            let y = (cell.y + down).min(cell.y.max(bounds.height - 1)).max(0);
            let goes_on = match grid.at(Point::new(x, y)) {
                Tile::Empty => false,
                Tile::Terrain(letter) => letter == self.letter,
                Tile::Plain(number, _) => self.joins.binary_search(&number).is_ok(),
            };
            if !goes_on {
                open |= bit;
            }
        }
        self.face_for(Openings(open), scattered(cell))
    }
}

/// The pieces that fit. If there is none, each quarter comes from the piece that fits best there.
fn faces_for(open: Openings, pieces: &[(Openings, u16)]) -> Vec<[u16; 4]> {
    let fitting = Vec::from_iter(pieces.iter().filter(|piece| piece.0 == open).map(|piece| [piece.1; 4]));
    if !fitting.is_empty() || pieces.is_empty() {
        return fitting;
    }
    let best_at = |(corner, edges): (u8, u8)| {
        // A floor's top matters more than its sides.
        let upright = edges & (Openings::TOP | Openings::BOTTOM);
        let misfit = |piece: &&(Openings, u16)| {
            let differs = piece.0.0 ^ open.0;
            (differs & upright, differs & edges, differs & corner, differs.count_ones())
        };
        pieces.iter().min_by_key(misfit).expect("there are pieces").1
    };
    vec![Openings::CORNERS.map(best_at)]
}

/// A number that depends on the place alone, and shows no pattern. A game's play may depend on it, so it must not change.
fn scattered(Point { x, y }: Point) -> usize {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 16) as usize
}
