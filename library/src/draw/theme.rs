//! How each sort of edge and instruction looks, in SVG and DOT alike.

use super::graph::{Class, Edge, EdgeKind};

pub(super) const FAINT: &str = "#59636e";
pub(super) const LOOP: &str = "#bc4c00";
pub(super) const LOOP_FILL: &str = "#fff4e8";

/// How an edge is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stroke {
    Plain,
    Taken,
    Back,
    Possible,
}

impl Stroke {
    pub(super) const ALL: [Self; 4] = [Self::Plain, Self::Taken, Self::Back, Self::Possible];

    pub(super) fn of(edge: &Edge) -> Self {
        match edge.kind {
            EdgeKind::Possible => Self::Possible,
            _ if edge.back => Self::Back,
            EdgeKind::Taken => Self::Taken,
            EdgeKind::Always | EdgeKind::NotTaken => Self::Plain,
        }
    }

    pub(super) fn color(self) -> &'static str {
        match self {
            Self::Plain | Self::Possible => FAINT,
            Self::Taken => "#1a7f37",
            Self::Back => LOOP,
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Plain => "next",
            Self::Taken => "branch taken",
            Self::Back => "loop repeats",
            Self::Possible => "unknown",
        }
    }
}

impl Class {
    pub(super) fn color(self) -> &'static str {
        match self {
            Self::Plain => "#1f2328",
            Self::Memory => "#0550ae",
            Self::Collective => "#8250df",
            Self::Unparsed => "#cf222e",
        }
    }
}
