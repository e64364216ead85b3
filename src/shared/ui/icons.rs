//! Line icons. Each is SVG on a 24 x 24 grid, rasterised once for each pixel size and tinted when drawn.

use egui::{Color32, ColorImage, Id, Pos2, Rect, TextureHandle, Ui, pos2};
use resvg::{tiny_skia, usvg};

/// An icon as SVG path data: one path that is stroked with round ends, and one that is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    pub stroked: &'static str,
    pub filled: &'static str,
}

pub const fn line(stroked: &'static str) -> Icon {
    Icon { stroked, filled: "" }
}

pub const fn solid(outline: &'static str) -> Icon {
    Icon { stroked: outline, filled: outline }
}

pub const PLAY: Icon = solid("M8 5.5v13L18.5 12z");
pub const PAUSE: Icon = solid("M7 5.5h2.5v13H7zM14.5 5.5H17v13h-2.5z");
pub const STOP: Icon = solid("M7 7h10v10H7z");
pub const STEP: Icon = line("M6.5 6v12l8.5-6zM18 6v12");
pub const STEP_BACK: Icon = line("M17.5 6v12L9 12zM6 6v12");
pub const RESTART: Icon = line("M4.5 12a7.5 7.5 0 1 0 2.4-5.5L4.5 9M4.5 4.5V9H9");
pub const NEW: Icon =
    line("M13.5 3.5h-6a2 2 0 0 0-2 2v13a2 2 0 0 0 2 2h9a2 2 0 0 0 2-2v-10zM12 10.5v6M9 13.5h6");
pub const OPEN: Icon =
    line("M3.5 18V6.5A1.5 1.5 0 0 1 5 5h4l2 2.5h6A1.5 1.5 0 0 1 18.5 9v2M3.5 19l3-8h15l-3 8z");
pub const SAVE: Icon = line("M12 4v10M8 10.5l4 4 4-4M4.5 15v3a2 2 0 0 0 2 2h11a2 2 0 0 0 2-2v-3");
pub const LOAD: Icon = line("M12 15V4.5M8 8l4-4 4 4M4.5 15v3a2 2 0 0 0 2 2h11a2 2 0 0 0 2-2v-3");
pub const UNDO: Icon = line("M8.5 5L4.5 9l4 4M4.5 9h10a5 5 0 0 1 0 10H10");
pub const REDO: Icon = line("M15.5 5l4 4-4 4M19.5 9h-10a5 5 0 0 0 0 10H14");
pub const PENCIL: Icon = line("M4.5 19.5l1-4.5L15.8 4.7a2.47 2.47 0 0 1 3.5 3.5L9 18.5zM14 6.5l3.5 3.5");
pub const SELECT: Icon = line(
    "M4.5 8V6A1.5 1.5 0 0 1 6 4.5h2M16 4.5h2A1.5 1.5 0 0 1 19.5 6v2M19.5 16v2a1.5 1.5 0 0 1-1.5 1.5h-2M8 19.5H6A1.5 1.5 0 0 1 4.5 18v-2M11.3 4.5h1.4M11.3 19.5h1.4M4.5 11.3v1.4M19.5 11.3v1.4",
);
pub const MOVE: Icon = line(
    "M12 3.5v17M3.5 12h17M9.5 6L12 3.5 14.5 6M9.5 18l2.5 2.5 2.5-2.5M6 9.5L3.5 12 6 14.5M18 9.5l2.5 2.5-2.5 2.5",
);
pub const DICE: Icon = Icon {
    stroked: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
    filled: "M7.1 8.5a1.4 1.4 0 1 0 0-.01zM10.6 12a1.4 1.4 0 1 0 0-.01zM14.1 15.5a1.4 1.4 0 1 0 0-.01zM14.1 8.5a1.4 1.4 0 1 0 0-.01zM7.1 15.5a1.4 1.4 0 1 0 0-.01z",
};
pub const TRASH: Icon = line(
    "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l.8 11.5A1.6 1.6 0 0 0 8.9 20h6.2a1.6 1.6 0 0 0 1.6-1.5L17.5 7M10.3 11v5M13.7 11v5",
);
pub const LIBRARY: Icon =
    line("M12 6.5C10 5 7 4.7 3.5 5v13c3.5-.3 6.5 0 8.5 1.5 2-1.5 5-1.8 8.5-1.5V5C17 4.7 14 5 12 6.5v13");
pub const UP: Icon = line("M12 19V5.5M6.5 11L12 5.5l5.5 5.5");
pub const FOLDED: Icon = line("M9 5l7 7-7 7");
pub const LEFT: Icon = line("M15 5l-7 7 7 7");
pub const CLOSE_SMALL: Icon = line("M8 8l8 8M16 8l-8 8");
pub const UNFOLDED: Icon = line("M5 9l7 7 7-7");
pub const HOME: Icon = line("M4.5 11L12 4.5l7.5 6.5v8.5h-5V14h-5v5.5h-5z");
pub const FOLDER: Icon = line(
    "M3.5 6.5A1.5 1.5 0 0 1 5 5h4l2 2.5h8A1.5 1.5 0 0 1 20.5 9v8.5A1.5 1.5 0 0 1 19 19H5a1.5 1.5 0 0 1-1.5-1.5z",
);
pub const FILE: Icon = line("M13.5 3.5h-6a2 2 0 0 0-2 2v13a2 2 0 0 0 2 2h9a2 2 0 0 0 2-2v-10zM13.5 3.5v5h5");
pub const GALLERY: Icon = Icon {
    stroked: "M5.5 5h13a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2zM3.5 16l5-5 6 6 2.5-2.5 3.5 3",
    filled: "M14 9.5a1.6 1.6 0 1 0 0-.01z",
};
pub const SEARCH: Icon = line("M4.5 10.5a6 6 0 1 0 0-.01zM15 15l5 5");
pub const PROMPT: Icon = line("M5 7l5 5-5 5M13 17.5h6.5");
pub const SCRIPT: Icon = line("M8 7.5L3.5 12 8 16.5M16 7.5l4.5 4.5-4.5 4.5M13.5 5.5l-3 13");
pub const KEYBOARD: Icon = line(
    "M5 6h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2zM7 10h.1M10.3 10h.1M13.7 10h.1M17 10h.1M8 14.3h8",
);
pub const TAG: Icon = line("M4 4h7.5l8.5 8.5-7.5 7.5L4 11.5zM8.3 8.3v.1");
pub const LABEL: Icon = line("M4 7.5V5h11v2.5M9.5 5v12M7.5 17h4M15 19l5.5-5.5M16.5 13.5h4v4");
pub const POLYLINE: Icon = line("M4 18.5l5-11 6 8 5-10");
pub const BOOKMARK: Icon = line("M6.5 20V5.5A1.5 1.5 0 0 1 8 4h8a1.5 1.5 0 0 1 1.5 1.5V20L12 16z");
pub const NEXT: Icon = line("M5 12h14M13.5 6.5L19 12l-5.5 5.5");
pub const NEXT_ROW: Icon = line("M12 5v14M6.5 13.5L12 19l5.5-5.5");
pub const HASH: Icon = line("M10 4.5l-2 15M16 4.5l-2 15M5.5 9h14M4.5 15h14");
pub const SORT: Icon = line("M8 5v14M5 16l3 3 3-3M16 19V5M13 8l3-3 3 3");
pub const GRAPH: Icon = line("M4 4.5v15h16M7.5 15l3.5-5 3 3 5-6.5");
pub const SETTLE: Icon = line("M3 13l2.5-7.5 3 13 2.7-9 2.3 3.5H20M20.5 8.5v9");
pub const FIT: Icon =
    Icon { stroked: "M4 8.5V4h4.5M15.5 4H20v4.5M20 15.5V20h-4.5M8.5 20H4v-4.5", filled: "M9 9h6v6H9z" };
pub const GLOBE: Icon =
    line("M3.5 12a8.5 8.5 0 1 0 0-.01zM3.5 12h17M12 3.5c-4.7 4.5-4.7 12.5 0 17 4.7-4.5 4.7-12.5 0-17");
pub const PLANE: Icon = line("M8.5 3.5v17M15.5 3.5v17M3.5 8.5h17M3.5 15.5h17");
pub const TORUS: Icon = line("M2.5 12a9.5 6.5 0 1 0 0-.01zM7.5 10.7c2 3 7 3 9 0M9 12c1.5-1.7 4.5-1.7 6 0");
pub const FOLLOW: Icon = Icon {
    stroked: "M5.5 12a6.5 6.5 0 1 0 0-.01zM12 2.5v3M12 18.5v3M2.5 12h3M18.5 12h3",
    filled: "M9.7 12a2.3 2.3 0 1 0 0-.01z",
};
pub const PIN: Icon =
    line("M12 21c-4.3-4.2-6.5-7.7-6.5-11a6.5 6.5 0 0 1 13 0c0 3.3-2.2 6.8-6.5 11zM10 10a2 2 0 1 0 0-.01z");
pub const CLOCK: Icon = line("M3.5 12a8.5 8.5 0 1 0 0-.01zM12 7.5V12l3 2");
pub const PLUS: Icon = line("M12 5.5v13M5.5 12h13");
pub const MINUS: Icon = line("M5.5 12h13");
pub const CLOSE: Icon = line("M6.5 6.5l11 11M17.5 6.5l-11 11");
pub const CUT: Icon =
    line("M4 17.5a2.7 2.7 0 1 0 0-.01zM14.6 17.5a2.7 2.7 0 1 0 0-.01zM8.3 15.3L17 4M15.7 15.3L7 4");
pub const COPY: Icon = line(
    "M10.5 8.5H18a2 2 0 0 1 2 2V18a2 2 0 0 1-2 2h-7.5a2 2 0 0 1-2-2v-7.5a2 2 0 0 1 2-2zM5 15.3A2 2 0 0 1 4 13.5V6a2 2 0 0 1 2-2h7.5a2 2 0 0 1 1.8 1",
);
pub const PASTE: Icon =
    line("M9 5.5H7a2 2 0 0 0-2 2v11a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-11a2 2 0 0 0-2-2h-2M9 3.5h6v4H9z");
pub const INVERT: Icon = Icon { stroked: "M4 12a8 8 0 1 0 0-.01z", filled: "M12 4a8 8 0 0 1 0 16z" };
pub const ROTATE_RIGHT: Icon = line("M4.5 11.5h9v9h-9zM10 5.5h4.5a5 5 0 0 1 5 5V14M17 11.7l2.5 2.6 2.5-2.6");
pub const ROTATE_LEFT: Icon = line("M19.5 11.5h-9v9h9zM14 5.5H9.5a5 5 0 0 0-5 5V14M7 11.7l-2.5 2.6L2 11.7");
pub const FLIP_ACROSS: Icon =
    Icon { stroked: "M12 3.5v17M8.5 7.5v10h-5zM15.5 7.5v10h5z", filled: "M15.5 7.5v10h5z" };
pub const FLIP_DOWN: Icon =
    Icon { stroked: "M3.5 12h17M7.5 8.5h10v-5zM7.5 15.5h10v5z", filled: "M7.5 15.5h10v5z" };
pub const RESIZE: Icon = line("M4 12.5h7.5V20H4zM4 8.5V4h16v16h-4.5M12.5 11.5l4-4M13.5 7.5h3v3");
pub const SLIDERS: Icon = line(
    "M4 7.5h8.5M17.5 7.5H20M12.5 7.5a2.5 2.5 0 1 0 0-.01zM4 16.5h2.5M11.5 16.5H20M6.5 16.5a2.5 2.5 0 1 0 0-.01z",
);
pub const EYE: Icon = line(
    "M2.5 12C5 7.7 8.2 5.5 12 5.5s7 2.2 9.5 6.5c-2.5 4.3-5.7 6.5-9.5 6.5S5 16.3 2.5 12zM9.2 12a2.8 2.8 0 1 0 0-.01z",
);
pub const CAMERA: Icon = line(
    "M5.5 7.5H8L9.5 5h5L16 7.5h2.5a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2V9.5a2 2 0 0 1 2-2zM9 13a3 3 0 1 0 0-.01z",
);
pub const FILM: Icon = line(
    "M5.5 4.5h13a1.5 1.5 0 0 1 1.5 1.5v12a1.5 1.5 0 0 1-1.5 1.5h-13A1.5 1.5 0 0 1 4 18V6a1.5 1.5 0 0 1 1.5-1.5zM8 4.5v15M16 4.5v15M4 9.5h4M4 14.5h4M16 9.5h4M16 14.5h4",
);
pub const LOOP: Icon =
    line("M4.5 12v-1a4 4 0 0 1 4-4H19M16 4l3 3-3 3M19.5 12v1a4 4 0 0 1-4 4H5M8 20l-3-3 3-3");
pub const EXPORT: Icon =
    line("M14 4h6v6M20 4l-8.5 8.5M10 6H6a2 2 0 0 0-2 2v10a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-4");
pub const FULLSCREEN: Icon = line("M14.5 4.5h5v5M19.5 4.5L14 10M9.5 19.5h-5v-5M4.5 19.5L10 14");
pub const HELP: Icon =
    line("M3.5 12a8.5 8.5 0 1 0 0-.01zM9.6 9.7c.3-3 4.9-2.9 4.9-.1 0 1.8-2.5 1.8-2.5 3.7M12 16.4v.1");
pub const INFO: Icon = line("M3.5 12a8.5 8.5 0 1 0 0-.01zM12 11.3v5M12 7.9V8");
pub const WARNING: Icon = line("M12 4l9 15.5H3zM12 10v4M12 16.7v.1");
pub const POWER: Icon = line("M12 3.5v8M7.3 6.5a7.5 7.5 0 1 0 9.4 0");
pub const MORE: Icon = solid("M5 12a.8.8 0 1 0 0-.01zM11.2 12a.8.8 0 1 0 0-.01zM17.4 12a.8.8 0 1 0 0-.01z");
pub const ERASER: Icon = line("M20 19.5H8.5L4 15l10-10.5 6.5 6.5-8 8.5M8.5 10.3l6.4 6.4");
pub const PIPETTE: Icon = line(
    "M12 6.5l5.5 5.5M13.3 7.8l2.9-2.9a2.05 2.05 0 0 1 2.9 2.9l-2.9 2.9M13.3 7.8l-7.8 7.8-1 3.9 3.9-1 7.8-7.8",
);
pub const REPLACE: Icon = Icon {
    stroked: "M4 4h6.5v6.5H4zM13.5 13.5H20V20h-6.5zM14 5h1a2.5 2.5 0 0 1 2.5 2.5V10M15.3 8l2.2 2.2L19.7 8",
    filled: "M13.5 13.5H20V20h-6.5z",
};
pub const BUCKET: Icon = Icon {
    stroked: "M7.5 3.5l9 9-6.5 6.5-7-7 6.5-6.5M3.5 12.3H16",
    filled: "M19.5 14.5c1.3 2 2 3.2 2 4a2 2 0 0 1-4 0c0-.8.7-2 2-4z",
};
pub const LAST_EDIT: Icon =
    line("M4.5 5.5v13M9.5 19l.8-3.8 7-7a2.1 2.1 0 0 1 3 3l-7 7zM13 6H8.5M10.5 3.8L8.3 6l2.2 2.2");
pub const STEP_SIZE: Icon = line("M3.5 6.5v11l7-5.5zM11 6.5v11l7-5.5zM20.5 6.5v11");
pub const ZERO: Icon = line("M7.5 9a4.5 4.5 0 0 1 9 0v6a4.5 4.5 0 0 1-9 0zM14 9l-4 6");
pub const SHRINK: Icon = line("M9 4.5V9H4.5M15 4.5V9h4.5M9 19.5V15H4.5M15 19.5V15h4.5");
pub const CROP: Icon = line("M7 3.5V17h13.5M3.5 7H17v13.5");
pub const TILES: Icon = line("M4.5 4.5h6v6h-6zM13.5 4.5h6v6h-6zM4.5 13.5h6v6h-6zM13.5 13.5h6v6h-6z");
pub const PICK_UP: Icon = line("M11.5 11.5l3.2 9 1.6-4.2 4.2-1.6zM4 8V4h4M12 4h3.5v3.5M4 12v3.5h3.5");
pub const LANE_FORWARDS: Icon = line("M9.5 9.5l9 9M18.5 11.5v7h-7M5.3 5.3l.6.6");
pub const LANE_BACKWARDS: Icon = line("M14.5 14.5l-9-9M5.5 12.5v-7h7M18.7 18.7l-.6-.6");
pub const BRUSH_SIZE: Icon =
    Icon { stroked: "M11.5 12a5 5 0 1 0 0-.01z", filled: "M2.5 12a2.7 2.7 0 1 0 0-.01z" };
pub const DISC: Icon = solid("M6.5 12a5.5 5.5 0 1 0 0-.01z");
pub const LINE: Icon = line("M5.5 18.5l13-13");
pub const RECTANGLE: Icon = line("M4.5 6.5h15v11h-15z");
pub const STAMP: Icon =
    line("M5 20h14M5 16.5v-3h4.8c.6-2-1.3-3.3-1.3-6a3.5 3.5 0 0 1 7 0c0 2.7-1.9 4-1.3 6H19v3z");
pub const RULE: Icon = Icon {
    stroked: "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16",
    filled: "M9.3 9.3h5.4v5.4H9.3z",
};
pub const MUTATE: Icon = line("M7 3.5c0 8.5 10 8.5 10 17M17 3.5c0 8.5-10 8.5-10 17M8.5 6.5h7M8.5 17.5h7");
pub const SOUP: Icon = line(
    "M6 6h.5M11 5h.5M17.5 7h.5M8.5 10.5h.5M14 10h.5M5 14h.5M11 14.5h.5M18.5 13h.5M7.5 18.5h.5M15.5 18h.5",
);
pub const TELESCOPE: Icon =
    line("M4 11.5l10.5-5 2.2 5L6 15.5zM14 5.3l4.3-1.9 3 6.9-4.3 1.9zM11.5 13.8L8 20.5M11.5 13.8l3.8 6.7");
pub const STAR: Icon = line("M12 4l2.5 5.2 5.6.8-4.1 4 1 5.6-5-2.7-5 2.7 1-5.6-4.1-4 5.6-.8z");
pub const FILLED_STAR: Icon = solid(STAR.stroked);
pub const PINWHEEL: Icon = line("M12 12V4l5 4zM12 12h8l-4 5zM12 12v8l-5-4zM12 12H4l4-5z");
pub const SNOWFLAKE: Icon = line("M12 3.5v17M3.5 12h17M6.5 6.5l11 11M17.5 6.5l-11 11");
pub const MOORE: Icon = line("M4.5 4.5h15v15h-15zM9.5 4.5v15M14.5 4.5v15M4.5 9.5h15M4.5 14.5h15");
pub const HEXAGON: Icon = line("M12 3.5l7.4 4.25v8.5L12 20.5l-7.4-4.25v-8.5z");
pub const VON_NEUMANN: Icon = line("M9.5 4.5h5v15h-5zM4.5 9.5h15v5h-15z");
pub const GLIDER: Icon = solid(
    "M10.4 4h3.2v3.2h-3.2zM16.8 10.4H20v3.2h-3.2zM4 16.8h3.2V20H4zM10.4 16.8h3.2V20h-3.2zM16.8 16.8H20V20h-3.2z",
);
pub const GOURD: Icon = line(
    "M12 5.5a3.2 3.2 0 0 0-2.2 5.6 5.3 5.3 0 1 0 4.4 0A3.2 3.2 0 0 0 12 5.5V4.2c0-1 .7-1.6 1.8-1.7M9.8 11.1h4.4",
);

impl Icon {
    /// Draws the icon `side` points wide, aligned to pixels.
    pub fn paint(self, ui: &Ui, centre: Pos2, side: f32, colour: Color32) {
        let scale = ui.pixels_per_point();
        let side_px = (side * scale).round().max(1.0);
        let corner = (centre * scale - egui::Vec2::splat(side_px / 2.0)).round();
        let rect = Rect::from_min_size(corner, egui::Vec2::splat(side_px)) / scale;
        let id = Id::unique((self, side_px as u32));
        let texture = ui.ctx().data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
            let texture = ui.ctx().load_texture("icon", self.rasterise(side_px as u32), Default::default());
            ui.ctx().data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
        ui.painter().image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), colour);
    }

    fn rasterise(self, side_px: u32) -> ColorImage {
        let Self { stroked, filled } = self;
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path d='{filled}' fill='#fff'/>\
             <path d='{stroked}' fill='none' stroke='#fff' stroke-width='1.7' stroke-linecap='round' \
             stroke-linejoin='round'/></svg>"
        );
        rasterise_svg(&svg, side_px)
    }
}

/// Renders one of the program's built-in SVG documents as a square image.
pub fn rasterise_svg(svg: &str, side_px: u32) -> ColorImage {
    let tree =
        usvg::Tree::from_str(svg, &Default::default(), &Default::default()).expect("built-in SVG is valid");
    let mut pixmap = tiny_skia::Pixmap::new(side_px, side_px).expect("icons are not empty");
    let scale = side_px as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    ColorImage::from_rgba_premultiplied([side_px as usize; 2], pixmap.data())
}
