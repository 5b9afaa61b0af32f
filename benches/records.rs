//! Reads, writes, copies and refuses large records of every shape and format.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use clap::Parser;
use tengen::formats::{self, MAX_BYTES, MAX_NODES, Target};
use tengen::game::Record;

/// Makes this program act as `tengen`, and then say what that cost.
const AS_TENGEN: &str = "TENGEN_BENCH_CHILD";
const ENGLISH: &str = "Black should have played [the hane\\] first. White now lives in the corner, \
                       and the ko is too heavy to fight.\nSee the variation.";
const CHINESE: &str = "黑棋应该先扳，白棋现在角上已经活了，这个劫太重。请看变化图。";

/// Makes a file of about this many nodes, or of whatever else it repeats.
type Shape = fn(usize) -> Vec<u8>;

const SHAPES: [(&str, Shape); 26] = [
    ("line", |n| game(&moves(n))),
    ("line, superko", |n| game(&format!("RU[Chinese]{}", moves(n)))),
    ("nested", |n| game(&(repeat(n, |i| format!("({}", node(i))) + &")".repeat(n)))),
    ("siblings", |n| game(&repeat(n, |i| format!("({})", node(i))))),
    ("bushy", |n| game(&bush(n))),
    ("games of 10", |n| game(&moves(9)).repeat(n / 10)),
    ("games of 1", |n| game("").repeat(n)),
    ("commented", |n| commented(n, ENGLISH).into()),
    ("commented, Chinese", |n| commented(n, CHINESE).into()),
    ("commented, GBK", |n| encoding_rs::GBK.encode(&commented(n, CHINESE)).0.into()),
    ("values in a node", |n| game(&format!("AB{}", repeat(n, |i| format!("[{}]", point(i)))))),
    ("names in a node", |n| game(&repeat(n, |i| format!("X{i}[]")))),
    ("moves in a node", |n| game(&moves(n).replace(';', ""))),
    ("faults", |n| game(&"?;B[zz]".repeat(n))),
    ("CA", |n| game(&"CA[GBK]".repeat(n))),
    ("parentheses", |n| [b"(a(".repeat(n), game(&"()".repeat(n))].concat()),
    ("escapes", |n| game(&format!("C[{}]", r"\]\\".repeat(n)))),
    ("GIB", |n| lines("\\HS\n\\HE\n\\GS\n", n, |x, y| format!("STO 0 2 1 {x} {y}"))),
    ("NGF", |n| {
        let header = "Game\n19\nBo\nAnn\nsite\n0\n0\n6\n20170316\n5\n?\n1\n";
        lines(header, n, |x, y| format!("PMABB{}{}", char::from(b'B' + x), char::from(b'B' + y)))
    }),
    ("UGF", |n| {
        let line = |x, y| format!("{}{},B1,1,0", char::from(b'A' + x), char::from(b'A' + y));
        lines("[Header]\n[Data]\n", n, line)
    }),
    ("PSQ", |n| lines("Piskvorky 20x20\n", n, |x, y| format!("{},{},250", x + 1, y + 1))),
    ("REC", |n| lines("Ann\nBo\n", n, |x, y| format!("{x},{y},250"))),
    ("Yixin", |n| lines(&format!("20\n20\n{n}\n"), n, |x, y| format!("{x} {y}"))),
    ("move list", |n| lines("", n, |x, y| format!("{}{}", char::from(b'a' + x), y + 1))),
    ("RenLib", |n| library(b"\x78\x00", n)),
    ("RenLib, labels", |n| library(b"\x78\xC1\x00\x01A\0", n)),
];

#[derive(Parser)]
struct Options {
    /// Measures only the shapes whose names contain this.
    #[arg(default_value = "")]
    shape: String,
    /// Each figure is the best of this many runs.
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    if env::var_os(AS_TENGEN).is_some() {
        let start = clock();
        let status = tengen::run();
        eprintln!("{} {}", (clock() - start).as_nanos(), peak_kilobytes().unwrap_or(0));
        return status;
    }
    let Options { shape: wanted, runs, .. } = Options::parse();
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let path = folder.path().join("record");

    println!("Times are in ms. Peak memory is that of `tengen info`, where Linux reports it.");
    println!(
        "{:<19}{:>8}{:>7}{:>8}{:>7}{:>8}{:>8}{:>8}{:>8}{:>9}",
        "shape", "count", "MB", "read", "MB/s", "write", "copy", "info", "peak MB", "refusal"
    );
    for (name, shape) in SHAPES.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        for count in [MAX_NODES / 10, MAX_NODES] {
            print!("{name:<19}{count:>8}");
            measure(&shape(count), &path, runs);
            if count == MAX_NODES {
                let bytes = shape(count + count / 2);
                if formats::read(&bytes).is_err() {
                    print!("{:>9.1}", best(runs, || formats::read(&bytes)));
                }
            }
            println!();
        }
    }
    let file = fs::File::create(&path).expect("the file can be written");
    file.set_len(MAX_BYTES + 1).expect("the file can grow");
    let refusal = best(runs, || formats::read_file(&path).expect_err("it is too large"));
    println!("A file over {} MiB is refused in {refusal:.3} ms.", MAX_BYTES >> 20);
    ExitCode::SUCCESS
}

fn measure(bytes: &[u8], path: &Path, runs: u32) {
    let megabytes = bytes.len() as f64 / 1e6;
    let read = best(runs, || formats::read(bytes));
    let document = formats::read(bytes).expect("every shape reads");
    let write = best(runs, || Target::Sgf.write(&document.first, &document.others));
    // As for a step of undo: a copy, and an edit to it.
    let copy = best(runs, || {
        let mut copy = document.first.clone();
        copy.add_child(Record::ROOT);
        copy
    });
    fs::write(path, bytes).expect("the file can be written");
    let (info, peak) = (0..runs).map(|_| info(path)).min().unwrap_or_default();
    print!(
        "{megabytes:>7.1}{read:>8.1}{:>7.0}{write:>8.1}{copy:>8.3}{:>8.0}{:>8}",
        megabytes / read * 1e3,
        info as f64 / 1e6,
        peak * 1024 / 1_000_000
    );
}

/// The nanoseconds and kilobytes of `tengen info`, in a process of its own for a true peak.
fn info(path: &Path) -> (u64, u64) {
    let mut command = Command::new(env::current_exe().expect("the benchmark has a path"));
    command.env(AS_TENGEN, "1").arg("info").arg(path).stdout(Stdio::null());
    let output = command.output().expect("the benchmark can start itself");
    let report = String::from_utf8_lossy(&output.stderr);
    let numbers = report.trim().split_once(' ');
    let numbers = numbers.and_then(|(time, peak)| time.parse().ok().zip(peak.parse().ok()));
    numbers.unwrap_or_else(|| panic!("{report}"))
}

/// In milliseconds, without the time to drop the result.
fn best<T>(runs: u32, work: impl Fn() -> T) -> f64 {
    let time = |_| {
        let start = clock();
        let _result = black_box(work());
        clock() - start
    };
    (0..runs).map(time).min().unwrap_or_default().as_secs_f64() * 1e3
}

/// CPU time where Linux reports it, since other work on the machine disturbs that least.
fn clock() -> Duration {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    // The kernel brings the figure up to date when it schedules.
    thread::yield_now();
    let figures = fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanoseconds = figures.split(' ').next().and_then(|it| it.parse().ok());
    nanoseconds.map_or_else(|| START.elapsed(), Duration::from_nanos)
}

fn peak_kilobytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

fn repeat(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// Scattered over a 19×19 board, so that stones are captured and positions seldom repeat.
fn coordinates(index: usize) -> (u8, u8) {
    let mixed = (index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let place = ((mixed ^ mixed >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) % 361;
    ((place % 19) as u8, (place / 19) as u8)
}

fn point(index: usize) -> String {
    let (x, y) = coordinates(index);
    [x, y].map(|line| char::from(b'a' + line)).iter().collect()
}

fn node(index: usize) -> String {
    format!(";{}[{}]", ["B", "W"][index % 2], point(index))
}

fn moves(count: usize) -> String {
    repeat(count, node)
}

fn game(body: &str) -> Vec<u8> {
    format!("(;GM[1]SZ[19]{body})\n").into()
}

/// Variations in which every node has two children.
fn bush(nodes: usize) -> String {
    let branch = |size: usize| format!("({}{})", node(size), bush(size - 1));
    [nodes.div_ceil(2), nodes / 2].into_iter().filter(|&size| size > 0).map(branch).collect()
}

/// Games of 250 nodes as a server keeps them: a time with each move, and a comment on every fifth.
fn commented(nodes: usize, comment: &str) -> String {
    let line = repeat(249, |index| {
        let remark = format!("LB[{}:A][{}:B]C[{comment}]", point(index + 1), point(index + 2));
        let (clock, left) = (["BL", "WL"][index % 2], 1800 - 7 * index);
        format!("{}{clock}[{left}.25]{}\n", node(index), if index % 5 == 0 { &remark } else { "" })
    });
    let root = "GM[1]FF[4]SZ[19]RU[Japanese]KM[6.5]PB[Ann]BR[3d]PW[Bo]WR[4d]DT[2020-06-29]RE[W+R]";
    format!("(;{root}\n{line})\n").repeat(nodes / 250)
}

fn lines(header: &str, count: usize, line: impl Fn(u8, u8) -> String) -> Vec<u8> {
    let body = (0..count).map(coordinates).map(|(x, y)| line(x, y) + "\n");
    std::iter::once(header.into()).chain(body).collect::<String>().into()
}

fn library(node: &[u8], count: usize) -> Vec<u8> {
    [&b"\xFFRenLib\xFF\x03\x04"[..], &[0xFF; 10], &node.repeat(count)].concat()
}
