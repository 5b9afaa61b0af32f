//! Diagrams and thumbnails, judged by their pixels and their SVG.

use std::fs;
use std::process::Output;
use std::sync::Arc;

use image::RgbImage;
use tempfile::TempDir;
use tengen::board::{Grid, Orientation, Point, Rect, Size, Stone};
use tengen::formats;
use tengen::game::{GameSetup, Mark, Markup, Record, Replay};
use tengen::paint::{
    Canvas, Colour, Diagram, Fit, ImageFormat, Picture, StoneStyle, Surface, thumbnail,
};

/// One diagram in both formats. The SVG's coordinates say where to look in the PNG.
struct Drawn {
    png: RgbImage,
    svg: String,
}

impl Drawn {
    fn new(mut encode: impl FnMut(ImageFormat) -> Vec<u8>) -> Self {
        let png =
            image::load_from_memory_with_format(&encode(ImageFormat::Png), image::ImageFormat::Png);
        Self {
            png: png.unwrap().into_rgb8(),
            svg: String::from_utf8(encode(ImageFormat::Svg)).unwrap(),
        }
    }

    fn of(diagram: &Diagram) -> Self {
        Self::new(|format| diagram.encode(format).unwrap())
    }

    fn by_command(sgf: &str, options: &[&str]) -> Self {
        Self::new(|format| {
            let name = if format == ImageFormat::Png { "out.PNG" } else { "out.svg" };
            let folder = folder_with(sgf);
            let output = render(&folder, &[&["game.sgf", name], options].concat());
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            fs::read(folder.path().join(name)).unwrap()
        })
    }

    fn elements<T>(&self, tag: &str, read: impl Fn(roxmltree::Node) -> Option<T>) -> Vec<T> {
        let document = roxmltree::Document::parse(&self.svg).unwrap();
        document
            .root_element()
            .children()
            .filter(|it| it.has_tag_name(tag))
            .filter_map(read)
            .collect()
    }

    /// The crossing of the nth column and row that are seen, found from the grid's rectangles.
    fn crossing(&self, column: u32, row: u32) -> (u32, u32) {
        let pieces = self.elements("rect", |it| {
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(it, name));
            Some([x?, y?, width?, height?])
        });
        let line = |axis: usize, index: u32| {
            let thin = pieces.iter().filter(|it| it[axis + 2] < 5.0);
            let mut lines: Vec<_> = thin.map(|it| (it[axis] + it[axis + 2] / 2.0) as u32).collect();
            lines.dedup();
            lines[index as usize]
        };
        (line(0, column), line(1, row))
    }

    /// The stone that both formats show at a crossing.
    fn stone(&self, column: u32, row: u32) -> Option<Stone> {
        let (x, y) = self.crossing(column, row);
        let in_svg = self.elements("use", |it| {
            let is_here = number(it, "x")? as u32 == x && number(it, "y")? as u32 == y;
            let is_black = it.attributes().any(|it| it.value() == "#black");
            is_here.then_some(if is_black { Stone::Black } else { Stone::White })
        });
        let in_png = stone_of(self.png[(x - 4, y + 20)].0);
        assert_eq!(in_svg, Vec::from_iter(in_png), "at {column}, {row}");
        in_png
    }

    /// Labels and numbers, without the coordinates.
    fn writing(&self) -> Vec<String> {
        self.elements("text", |it| it.attribute("font-weight").and(it.text()).map(String::from))
    }

    /// How many pixels near a crossing have this stone's colour.
    fn ink(&self, column: u32, row: u32, stone: Stone) -> usize {
        let (x, y) = self.crossing(column, row);
        let near = (x - 17..x + 17).flat_map(|x| (y - 17..y + 17).map(move |y| (x, y)));
        near.filter(|&at| stone_of(self.png[at].0) == Some(stone)).count()
    }
}

fn number(node: roxmltree::Node, name: &str) -> Option<f32> {
    node.attribute(name)?.parse().ok()
}

fn stone_of(pixel: [u8; 3]) -> Option<Stone> {
    match pixel {
        [..50, ..50, ..50] => Some(Stone::Black),
        [190..=255, 190..=255, 180..=255] => Some(Stone::White),
        _ => None,
    }
}

fn folder_with(sgf: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sgf"), sgf).unwrap();
    folder
}

fn render(folder: &TempDir, arguments: &[&str]) -> Output {
    let mut command = assert_cmd::cargo_bin_cmd!("tengen");
    command.env("TENGEN_HOME", folder.path()).current_dir(folder.path());
    command.arg("render").args(arguments).output().unwrap()
}

fn diagram(sgf: &str) -> Diagram {
    let record = formats::read(sgf.as_bytes()).unwrap().first;
    let setup = GameSetup::of(&record, &mut Vec::new()).unwrap();
    let last = record.line_from(Record::ROOT).last().unwrap();
    let position = Replay::through(&record, &setup, record.line_from(Record::ROOT)).position;
    Diagram::new(position, Markup::of(&record, last, setup.size))
}

#[test]
fn the_end_of_the_main_line_is_drawn_with_its_captures() {
    let drawn = Drawn::by_command("(;SZ[7];B[ba];W[aa];B[ab](;W[fe])(;W[cc]))", &[]);
    let stones = [(1, 0), (0, 0), (0, 1), (5, 4), (2, 2)].map(|(x, y)| drawn.stone(x, y));
    assert_eq!(stones, [Some(Stone::Black), None, Some(Stone::Black), Some(Stone::White), None]);
    assert!(drawn.ink(5, 4, Stone::Black) > 50, "the last move has a ring");
    assert_eq!(drawn.ink(1, 0, Stone::White), 0);
    assert!(!drawn.svg.contains("<image"));
}

#[test]
fn a_move_is_drawn_with_its_own_marks() {
    let sgf = "(;SZ[7];AB[aa]LB[gg:start];W[bb]LB[gg:one];C[no move];B[];W[cc];LB[gg:end])";
    let white = Some(Stone::White);
    for (options, stones, writing) in [
        (&["--move", "0"][..], [None, None], &["start"][..]),
        (&["--move", "1"], [white, None], &["one"]),
        (&["--move", "2"], [white, None], &[]),
        (&["--move", "3"], [white, white], &[]),
        (&[], [white, white], &["end"]),
    ] {
        let drawn = Drawn::by_command(sgf, options);
        assert_eq!(drawn.stone(0, 0), Some(Stone::Black));
        assert_eq!([drawn.stone(1, 1), drawn.stone(2, 2)], stones, "{options:?}");
        assert_eq!(drawn.writing(), writing);
    }
}

#[test]
fn the_start_has_the_stones_set_up_beside_the_first_move() {
    let drawn = Drawn::by_command("(;SZ[7]AB[aa]W[bb])", &["--move", "0"]);
    assert_eq!([drawn.stone(0, 0), drawn.stone(1, 1)], [Some(Stone::Black), None]);
}

#[test]
fn only_gomoku_is_numbered_by_default() {
    for (options, is_numbered) in [
        (&[][..], false),
        (&["--numbers"], true),
        (&["--game", "gomoku"], true),
        (&["--game", "gomoku", "--no-numbers"], false),
        (&["--numbers", "--no-numbers"], false),
        (&["--no-numbers", "--numbers"], true),
    ] {
        let writing = Drawn::by_command("(;SZ[5];B[aa];W[bb])", options).writing();
        assert_eq!(writing, if is_numbered { &["1", "2"][..] } else { &[] }, "{options:?}");
    }
}

#[test]
fn a_winning_five_lies_on_a_band() {
    let sgf = "(;GM[4]SZ[7]AB[bb:eb];B[fb])";
    let green = |options| {
        let drawn = Drawn::by_command(sgf, options);
        let (x, y) = drawn.crossing(2, 1);
        drawn.png[(x + 30, y - 25)][1]
    };
    assert!(green(&[]) + 30 < green(&["--move", "0"]));
}

#[test]
fn turning_the_board_turns_its_stones_marks_and_coordinates() {
    let orientation = Orientation::default().rotated();
    let drawn = Drawn::of(&Diagram { orientation, ..diagram("(;SZ[7:3]AB[aa]AW[gc]TR[gc])") });
    assert!(drawn.png.height() > drawn.png.width());
    let corners = [(0, 0), (2, 0), (0, 6), (2, 6)].map(|(x, y)| drawn.stone(x, y));
    assert_eq!(corners, [None, Some(Stone::Black), Some(Stone::White), None]);
    assert!(drawn.ink(0, 6, Stone::Black) > 100);
    assert_eq!(drawn.elements("text", |it| it.text().map(String::from)).concat(), "123ABCDEFG");
}

#[test]
fn every_mark_shows_on_both_stones_and_on_the_board() {
    let marks = "TR[aa:ac]SQ[ba:bc]CR[ca:cc]MA[da:dc]LB[ea:A][eb:A][ec:A][fa:黑][fb:黑][fc:黑]";
    let missing = "[ga:한][gb:한][gc:한]";
    let drawn = Drawn::of(&diagram(&format!("(;SZ[7]AB[aa:ga]AW[ab:gb]{marks}{missing})")));
    for column in 0..7 {
        for (row, ink) in [(0, Stone::White), (1, Stone::Black), (2, Stone::Black)] {
            assert!(drawn.ink(column, row, ink) > 60, "at {column}, {row}");
        }
    }
}

#[test]
fn territory_and_arrows_are_drawn() {
    let drawn = Drawn::of(&diagram("(;SZ[7]AB[bb]TB[aa]TW[bb][cc]AR[ae:ee]LN[af:ef])"));
    assert!(drawn.ink(0, 0, Stone::Black) > 400 && drawn.ink(2, 2, Stone::White) > 400);
    assert_eq!(drawn.elements("use", |it| number(it, "opacity")), [0.45]);
    let mark = Surface::Wood.ink().mark.0;
    for (row, has_head) in [(4, true), (5, false)] {
        let (x, y) = drawn.crossing(4, row);
        assert_eq!(drawn.png[(x - 90, y)].0, mark);
        assert_eq!(drawn.png[(x - 18, y + 5)].0 == mark, has_head);
    }
}

#[test]
fn a_label_hides_the_lines_and_stays_within_its_point() {
    let surface = Surface::Plain(Surface::CLASSIC);
    let [bare, dot, long] = ["", "LB[dd:.]", "LB[dd:WWWWWWWW]"].map(|label| {
        Drawn::of(&Diagram { surface: surface.clone(), ..diagram(&format!("(;SZ[7]{label})")) })
    });
    let (x, y) = bare.crossing(3, 3);
    for at in [(x, y), (x - 15, y), (x, y - 15)] {
        assert_eq!(bare.png[at].0, surface.ink().line.0);
        assert_eq!(dot.png[at].0, Surface::CLASSIC.0);
    }
    for (column, row, pixel) in long.png.enumerate_pixels() {
        assert!(column.abs_diff(x).max(row.abs_diff(y)) < 30 || *pixel == bare.png[(column, row)]);
    }
}

#[test]
fn hostile_labels_stay_text() {
    let labels = ["</text><script>", "&amp;\"'", "]]><!--", "a\0\u{1b}\u{FFFE}\u{FFFF}b", "\u{8}"];
    let mut diagram = diagram("(;SZ[5])");
    let marks = (0..).zip(labels).map(|(x, it)| (Point::new(x, 1), Mark::Label(it.into())));
    diagram.markup.marks.extend(marks);
    assert_eq!(Drawn::of(&diagram).writing(), [labels[0], labels[1], labels[2], "ab"]);

    assert_eq!(Drawn::by_command("(;SZ[5]LB[bb:<a>&\u{FFFF}])", &[]).writing(), ["<a>&"]);
}

#[test]
fn every_look_is_drawn_at_the_extreme_sizes_on_another_thread() {
    let green = Diagram { surface: Surface::Plain(Colour([90, 160, 90])), ..diagram("(;SZ[2])") };
    let picture = Picture::decode(&green.encode(ImageFormat::Png).unwrap()).unwrap();
    for (width, height, surface, stones, coordinates) in [
        (2, 2, Surface::Wood, StoneStyle::Shaded, false),
        (25, 25, Surface::Plain(Surface::SLATE), StoneStyle::Flat, true),
        (2, 25, Surface::Wood, StoneStyle::Shell, true),
        (25, 2, Surface::Picture(Arc::new(picture), Fit::Fill), StoneStyle::Flat, false),
    ] {
        let corner: String =
            [width, height].map(|side| char::from(b'a' + side - 1)).iter().collect();
        let sgf = format!("(;SZ[{width}:{height}]AB[aa]AW[{corner}])");
        let diagram = Diagram { surface, stones, coordinates, ..diagram(&sgf) };
        let drawn = std::thread::spawn(move || Drawn::of(&diagram)).join().unwrap();
        assert_eq!(drawn.stone(0, 0), Some(Stone::Black));
        assert_eq!(drawn.stone(u32::from(width) - 1, u32::from(height) - 1), Some(Stone::White));
        assert_eq!(drawn.svg.contains("<text"), coordinates);
    }
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_output_alone() {
    let folder = folder_with("(;SZ[9];B[aa];W[bb])");
    fs::write(folder.path().join("chess.sgf"), "(;GM[3])").unwrap();
    fs::write(folder.path().join("out.png"), "old").unwrap();
    for (arguments, status, words) in [
        (&["game.sgf", "out.jpg"][..], 2, ["out.jpg", ".png or .svg"]),
        (&["game.sgf", "out.png", "--move", "-1"], 2, ["--move", "-1"]),
        (&["game.sgf", "out.png", "--move", "3"], 1, ["game.sgf", "has 2 moves"]),
        (&["absent.sgf", "out.png"], 1, ["cannot read", "absent.sgf"]),
        (&["chess.sgf", "out.png"], 1, ["chess.sgf", "GM[3]"]),
        (&["game.sgf", "absent/out.png"], 1, ["cannot write", "absent/out.png"]),
    ] {
        let output = render(&folder, arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{message}");
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
    assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_damaged_record_is_drawn_with_warnings() {
    let folder = folder_with("(;SZ[9];B[aa];W[zz];B[b");
    let output = render(&folder, &["game.sgf", "out.svg"]);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && output.stdout.is_empty());
    assert!(message.contains("game.sgf: The file ends") && message.contains("W[zz]"), "{message}");
}

const BEHIND: Colour = Colour([0, 0, 255]);

fn small(grid: &Grid, side: u32) -> RgbImage {
    let mut image = RgbImage::new(side, side);
    thumbnail(&mut Canvas::from_raw(side, side, &mut image).unwrap(), grid, BEHIND);
    image
}

#[test]
fn a_thumbnail_shows_each_stone_in_its_place() {
    let size = Size::square(19).unwrap();
    for (point, stone) in size.points().zip(Stone::BOTH.into_iter().cycle()) {
        let mut grid = Grid::new(size);
        grid[point] = Some(stone);
        let image = small(&grid, 56);
        let found: Vec<_> =
            image.enumerate_pixels().filter(|it| stone_of(it.2.0) == Some(stone)).collect();
        assert!(found.len() >= 5, "{point:?}");
        let is_near = |at: u32, line: u8| at.abs_diff((2 * u32::from(line) + 1) * 56 / 38) <= 3;
        assert!(found.iter().all(|&(x, y, _)| is_near(x, point.x) && is_near(y, point.y)));
    }
}

#[test]
fn a_thumbnail_of_any_size_is_centred() {
    for (width, height) in [(2, 2), (25, 25), (25, 2), (5, 19)] {
        let mut grid = Grid::new(Size::new(width, height).unwrap());
        grid[Point::new(width - 1, height - 1)] = Some(Stone::Black);
        for side in 0..=200 {
            let image = small(&grid, side);
            if side >= 48 {
                let middle = side / 2;
                let is_behind =
                    [(middle, middle), (middle, 0), (0, middle)].map(|at| image[at].0 == BEHIND.0);
                assert_eq!(is_behind, [false, height < width, width < height]);
            }
        }
    }
}

#[test]
fn a_diagram_for_print_has_no_colour() {
    let record = "(;GM[4];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]AR[cc:ff]TR[gg])";
    let picture = Diagram { is_for_print: true, ..diagram(record) }.paint().unwrap();
    assert!(picture.pixels().all(|it| it[0] == it[1] && it[1] == it[2]));
}

#[test]
fn a_diagram_for_print_lists_the_moves_that_it_cannot_number() {
    let record = "(;SZ[9];B[ee];W[aa];B[ab];W[cc];B[ba]TR[ba])";
    let diagram = Diagram { is_for_print: true, numbered_from: Some(2), ..diagram(record) };
    let svg = String::from_utf8(diagram.encode(ImageFormat::Svg).unwrap()).unwrap();
    assert!(svg.contains(">2: A9 · 5: B9<"));
}

#[test]
fn a_caption_in_kana_or_hangul_has_its_own_letters() {
    let painted = |text: &str| Diagram { caption: text.into(), ..diagram("(;SZ[5])") }.paint();
    let with_no_font = painted("\u{e000}");
    for letter in ["あ", "ヴ", "한", "碁"] {
        assert!(painted(letter) != with_no_font, "{letter}");
    }
}

#[test]
fn a_crop_keeps_what_is_inside_in_every_orientation() {
    let record = "(;GM[4];B[aa];W[bb];B[oo]LB[nn:far]AR[aa:oo])";
    let crop = Rect::bounding(&[Point::new(0, 0), Point::new(4, 2)], 0, Size::square(15).unwrap());
    for orientation in Orientation::all() {
        let diagram = Diagram { crop, orientation, numbered_from: Some(1), ..diagram(record) };
        let svg = String::from_utf8(diagram.encode(ImageFormat::Svg).unwrap()).unwrap();
        assert_eq!((svg.matches("<use ").count(), svg.matches("<text ").count()), (2, 10));
    }
}
