use tengen::board::Size;
use tengen::formats::{self, Document, Format, Hints, Target};
use tengen::game::{
    GameKind, GameSetup, Markup, Played, Property, Record, Replay, resembles_gomoku,
};

pub fn check(format: Format, bytes: &[u8]) {
    // Asked directly, since the content could send the bytes to another reader.
    if let Ok(document) = format.read(bytes, Hints::default()) {
        assert_eq!(document.format, format);
        check_document(&document);
    }
    match formats::read_with(bytes, Hints { format: Some(format), ..Hints::default() }) {
        Ok(document) if document.format != format => check_document(&document),
        Ok(_) => {}
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

fn check_document(document: &Document) {
    games(document).for_each(judge);
    check_sgf(document);
    for target in [Target::Psq, Target::MoveList] {
        if let Ok(export) = target.write(&document.first, &document.others) {
            let copy = read_back(&String::from_utf8_lossy(&export.bytes));
            let original = main_line(&document.first).expect("what is exported can be played");
            assert_eq!(main_line(&copy.first), Some(original), "{:?}", export.bytes);
        }
    }
}

/// As either game, since `--game` overrides the file.
fn judge(record: &Record) {
    resembles_gomoku(record);
    for kind in [GameKind::Gomoku, GameKind::Go] {
        let Ok(setup) = GameSetup::read(record, kind, &mut Vec::new()) else { continue };
        let judged = Replay::judged(record, &setup, record.line_from(Record::ROOT));
        assert!(judged.position.moves().len() <= record.line_from(Record::ROOT).count());
        // Bare moves would take most of the time, and show nothing.
        let is_move = |property: &Property| matches!(property.name(), "B" | "W");
        for node in record.walk().filter(|&node| !record.properties(node).iter().all(is_move)) {
            let markup = Markup::of(record, node, setup.size);
            let mut points = markup.marks.keys().chain(markup.territory.keys());
            assert!(points.all(|&point| setup.size.contains(point)));
        }
    }
}

fn check_sgf(document: &Document) {
    let export = Target::Sgf.write(&document.first, &document.others).expect("SGF holds any game");
    let copy = read_back(&String::from_utf8_lossy(&export.bytes));
    assert_eq!(copy.format, Format::Sgf);
    let [original, copy] = [document, &copy].map(|it| games(it).map(tree).collect::<Vec<_>>());
    assert_eq!(original, copy);
}

fn read_back(text: &str) -> Document {
    let document =
        formats::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}: {text:?}"));
    assert_eq!(document.warnings, [], "{text:?}");
    document
}

fn games(document: &Document) -> impl Iterator<Item = &Record> {
    std::iter::once(&document.first).chain(&document.others)
}

/// Each node's number of children and its properties, but for those that writing changes.
fn tree(record: &Record) -> Vec<(usize, Vec<&Property>)> {
    let describe = |node| {
        let is_kept =
            |property: &&Property| node != Record::ROOT || !matches!(property.name(), "CA" | "FF");
        (record.children(node).count(), record.properties(node).iter().filter(is_kept).collect())
    };
    record.walk().map(describe).collect()
}

fn main_line(record: &Record) -> Option<(GameKind, Size, Vec<Played>)> {
    let kind = GameKind::of(record).ok()?;
    let setup = GameSetup::read(record, kind, &mut Vec::new()).ok()?;
    let replay = Replay::through(record, &setup, record.line_from(Record::ROOT));
    Some((kind, setup.size, replay.position.moves().to_vec()))
}
