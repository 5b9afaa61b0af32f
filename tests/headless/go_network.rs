//! Reading KataGo's network files, and computing what KataGo computes.

use serde_json::Value;
use tengen::board::{Size, Stone};
use tengen::engine::Processor;
use tengen::engine::go::features::global;
use tengen::engine::go::network::{Inputs, Network, NetworkError, PLANES};
use tengen::engine::go::{NetOutput, Position};
use tengen::game::Move;
use tengen::go::{Game, RuleSet, notation};

use crate::support;
use crate::support::networks::arbitrary;

const TEACHER: &str = "go/networks/g170-b6c96-s175395328-d26788732.bin.gz";

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn references() -> Vec<(Value, Position, Inputs)> {
    let path = support::shared("go/networks/reference.jsonl");
    let reference = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        let size = Size::square(number(&row["size"]) as u8).unwrap();
        let rules = RuleSet::parse(row["rules"].as_str().unwrap()).unwrap();
        let mut position =
            Position::new(Game::new(size, rules), Stone::Black, number(&row["komi"]));
        for played in row["moves"].as_array().unwrap() {
            let point = notation::parse(played[1].as_str().unwrap(), size);
            position.play(point.map_or(Move::Pass, Move::Place));
        }
        let mut inputs = position.inputs();
        // KataGo's `chinese` has no superko. Its `chinese-kgs` is what Tengen plays.
        if row["rules"] == "chinese" {
            inputs.globals[global::SUPERKO..][..2].fill(0.0);
        }
        (row, position, inputs)
    };
    std::fs::read_to_string(path).unwrap().lines().map(reference).collect()
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn the_inputs_are_katagos() {
    for (row, _, inputs) in references() {
        for plane in 1..PLANES {
            let ones = (0..inputs.planes.len()).filter(|&it| inputs.planes[it] >> plane & 1 == 1);
            let listed = row["input_planes"].get(plane.to_string()).cloned();
            let listed = listed.unwrap_or(Value::Array(Vec::new()));
            assert_eq!(ones.collect::<Value>(), listed, "position {}, plane {plane}", row["id"]);
        }
        let listed: Vec<_> = row["input_globals"].as_array().unwrap().iter().map(number).collect();
        assert_eq!(inputs.globals[..], listed, "position {}", row["id"]);
    }
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn the_outputs_are_katagos_on_every_processor() {
    let path = support::shared(TEACHER);
    for processor in Processor::available() {
        let network = Network::read(std::fs::File::open(&path).unwrap(), processor).unwrap();
        for (row, position, inputs) in references() {
            let assert_near = |what: &str, found: f32, listed: f32, within: f32| {
                let about = format!("{what} of position {} on {processor:?}", row["id"]);
                assert!((found - listed).abs() <= within, "{about}: {found}, not {listed}");
            };
            let outputs = network.evaluate(&[inputs]).remove(0);
            let net_output = NetOutput::new(&position, &outputs);
            let legal = row["policy"].as_array().unwrap().iter().chain([&row["policy_pass"]]);
            let legal: Vec<_> = legal.filter(|share| !share.is_null()).map(number).collect();
            assert_eq!(net_output.policy.len(), legal.len());
            for (&(_, found), listed) in net_output.policy.iter().zip(legal) {
                assert_near("policy", found, listed, 0.00005);
            }
            for (point, found) in outputs.ownership.iter().enumerate() {
                let listed = number(&row["white_ownership"][point]);
                assert_near("ownership", position.for_white(found.tanh()), listed, 0.0001);
            }
            let (win, loss) = (number(&row["white_win"]), number(&row["white_loss"]));
            // With superko, every game has a result.
            let decided = if row["rules"] == "chinese" { win + loss } else { 1.0 };
            let found = |value: f32| position.for_white(value) * decided;
            assert_near("result", found(net_output.win - net_output.loss), win - loss, 0.0001);
            assert_near("lead", found(net_output.lead), number(&row["white_lead"]), 0.002);
            assert_near(
                "score",
                found(net_output.score),
                number(&row["white_score_selfplay"]),
                0.002,
            );
        }
    }
}

fn after(size: Size, rules: RuleSet, moves: &str) -> Position {
    let mut position = Position::new(Game::new(size, rules), Stone::Black, 6.5);
    for name in moves.split_whitespace() {
        position.play(notation::parse(name, size).map_or(Move::Pass, Move::Place));
    }
    position
}

#[test]
fn every_kind_of_layer_gives_what_katago_gave() {
    // From `kata-raw-nn 0` in KataGo 1.16.4, without optimism: the first point's policy, the
    // pass's, and for White the win, the lead, the score and the tenth point's ownership.
    let katago = [
        (8, [0.038574, 0.060315, 0.310930, -9.716, 2.243, 0.189561]),
        (11, [0.017117, 0.022591, 0.303689, 2.289, 2.041, 0.177011]),
        (14, [0.025056, 0.006200, 0.378664, 3.208, 1.433, -0.419642]),
        (15, [0.019852, 0.003898, 0.347639, -8.371, 0.423, -0.965825]),
        (16, [0.023828, 0.012589, 0.261695, -5.599, 3.700, -0.345590]),
    ];
    let position = after(Size::new(7, 6).unwrap(), RuleSet::Japanese, "C3 D3 D4");
    for (version, listed) in katago {
        for processor in Processor::available() {
            let network = Network::read(arbitrary(version).as_bytes(), processor).unwrap();
            // Other boards in the batch must make no difference.
            let batch = [position.afresh(Stone::Black).inputs(), position.inputs()];
            let outputs = network.evaluate(&batch).remove(1);
            let NetOutput { policy, win, lead, score, .. } = NetOutput::new(&position, &outputs);
            let pass = policy[policy.len() - 1].1;
            let found = [policy[0].1, pass, win, lead, score, outputs.ownership[9].tanh()];
            let margins = [0.00005, 0.00005, 0.0001, 0.002, 0.002, 0.0001];
            for ((found, listed), within) in found.into_iter().zip(listed).zip(margins) {
                assert!(
                    (found - listed).abs() < within,
                    "version {version}: {found}, not {listed}"
                );
            }
        }
    }
}

#[test]
fn a_file_that_will_not_do_is_refused_with_the_reason() {
    let (good, built_in) = (arbitrary(15), std::fs::read("assets/networks/go.bin.gz").unwrap());
    let edited = |from: &str, to: &str| good.replacen(from, to, 1).into_bytes();
    let mut flipped = built_in.clone();
    flipped[built_in.len() - 6] ^= 1;
    let cases = [
        (Vec::new(), "not a KataGo network"),
        (b"(;GM[1]SZ[19]\n;B[aa])".to_vec(), "not a KataGo network"),
        (vec![0xFF; 5000], "not a KataGo network"),
        (built_in[..built_in.len() / 2].to_vec(), "ends too soon"),
        (good.as_bytes()[..good.len() / 2].to_vec(), "ends too soon"),
        (flipped, "compressed data is damaged"),
        (edited("arbitrary 15", "arbitrary 18"), "format version 18"),
        (edited("arbitrary 15", "arbitrary 5"), "format version 5"),
        (edited("\n 0 0", "\n 1 0"), "human-style"),
        (edited("gpool_block", "transformer_ffn_block"), "add KataGo itself"),
        (edited("gpool_block", "transformer_block"), "cannot run: “transformer_block”"),
        (edited("ACTIVATION_MISH", "ACTIVATION_GELU"), "cannot run: “ACTIVATION_GELU”"),
        (edited("conv 3 3 10 6 1 1", "wide 3 3 10 6 2 2"), "cannot run: “wide”"),
        (edited("conv 3 3 10 6", "odd 3 3 11 6"), "damaged at “odd”"),
        (edited("matmul 19 10\n", "vast 19 4000000000\n"), "damaged at “vast”"),
        (edited("bias 3\n", "nought 3\nNaN "), "damaged at “nought”"),
    ];
    for (bytes, reason) in cases {
        let refusal =
            Network::read(&bytes[..], Processor::best()).map(drop).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal:?} for {reason:?}");
    }
}

#[test]
fn version_17_differs_only_in_the_headings_of_its_heads() {
    let older = arbitrary(15);
    let newer = older
        .replace("arbitrary 15", "arbitrary 17")
        .replace("\npolicy\n", "\npolicy 2 0 0 0\n")
        .replace("\nvalue\n", "\nvalue 0 0 0\n");
    let inputs = [after(Size::square(9).unwrap(), RuleSet::Chinese, "C3 D3 D4").inputs()];
    let outputs = |text: &str| {
        Network::read(text.as_bytes(), Processor::best()).map(|network| network.evaluate(&inputs))
    };
    assert_eq!(outputs(&newer).unwrap(), outputs(&older).unwrap());
    assert_ne!(outputs(&newer.replace("_MISH", "_SILU")).unwrap(), outputs(&older).unwrap());
    assert!(outputs(&newer.replace("value 0 0 0", "value 0 1 0")).is_err());
}

#[test]
fn the_built_in_network_is_small_and_the_same_on_every_processor() {
    let bytes = std::fs::read("assets/networks/go.bin.gz").unwrap();
    assert!(bytes.len() < 3_000_000);
    let inputs = [after(Size::square(19).unwrap(), RuleSet::Chinese, "Q16 D4 C3").inputs()];
    let best = Network::read(&bytes[..], Processor::best()).unwrap().evaluate(&inputs).remove(0);
    for processor in Processor::available() {
        let other = Network::read(&bytes[..], processor).unwrap().evaluate(&inputs).remove(0);
        assert!(other.policy.iter().zip(&best.policy).all(|(a, b)| (a - b).abs() < 0.01));
    }
}

#[test]
fn quantised_it_plays_a_game_with_all_but_the_same_opinions() {
    let bytes = std::fs::read("assets/networks/go.bin.gz").unwrap();
    let small = Processor::available().map(|processor| (processor, 9, 40));
    for (processor, side, moves) in small.chain([(Processor::best(), 19, 200)]) {
        let floats = Network::read(&bytes[..], processor).unwrap();
        let integers = floats.clone().quantised();
        let mut position = after(Size::square(side).unwrap(), RuleSet::Chinese, "");
        for _ in 0..moves {
            let [exact, near] = [&floats, &integers].map(|it| NetOutput::of(it, &position));
            assert_ne!(exact, near);
            let moved = exact.policy.iter().zip(&near.policy).map(|(a, b)| (a.1 - b.1).abs());
            assert!(moved.sum::<f32>() < 0.05, "{processor:?}");
            assert!((exact.win - near.win).abs() < 0.03 && (exact.lead - near.lead).abs() < 0.5);
            position.play(exact.policy.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0);
        }
    }
}

#[test]
fn only_our_own_networks_are_quantised_and_their_batch_makes_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    let position = after(Size::square(9).unwrap(), RuleSet::Chinese, "C3 D3 D4");
    let batch = [position.afresh(Stone::Black).inputs(), position.inputs()];
    let is_own =
        [("arbitrary", false), ("tengen-arbitrary", Processor::best().has_fast_integers())];
    for (name, is_quantised) in is_own {
        let (path, text) = (folder.path().join(name), arbitrary(8).replacen("arbitrary", name, 1));
        std::fs::write(&path, &text).unwrap();
        let floats = Network::read(text.as_bytes(), Processor::best()).unwrap();
        let opened = Network::open(&path).unwrap();
        assert_eq!(opened.evaluate(&batch) != floats.evaluate(&batch), is_quantised, "{name}");
        assert_eq!(opened.evaluate(&batch)[1..], opened.evaluate(&batch[1..]));
    }
}

#[test]
fn the_inputs_show_ladders_ko_and_area() {
    let size = Size::square(9).unwrap();
    let ones = |moves: &str, plane: usize| {
        let planes = after(size, RuleSet::Chinese, moves).inputs().planes;
        let points = size.points().filter(|&point| planes[size.index(point)] >> plane & 1 == 1);
        points.map(|point| notation::name(point, size)).collect::<Vec<_>>().join(" ")
    };
    let [ko, caught, caught_before, starts, own_area] = [6, 14, 15, 17, 18];
    let ladder = "C4 D4 D3 pass E3";
    assert_eq!(ones(&format!("{ladder} H2"), caught), "D4");
    assert_eq!(ones(&format!("{ladder} H2"), starts), "D5");
    // White stones in the way of the ladder.
    assert_eq!(ones(&format!("{ladder} G7 A1 G6"), starts), "");
    assert_eq!(ones(&format!("{ladder} G6"), caught_before), "D4");
    assert_eq!(ones("D5 F6 E6 F4 E4 G5 F5 E5", ko), "F5");
    // The dead stone in one of two eyes counts as Black's.
    let alive = "A2 B1 B2 pass C2 pass D2 pass E2 pass C1 pass E1 J9";
    assert_eq!(ones(alive, own_area), "A2 B2 C2 D2 E2 A1 B1 C1 D1 E1");
}

#[test]
fn a_trunk_that_will_not_fit_is_refused_after_its_first_block() {
    let read = |text: &str| {
        Network::read_within(text.as_bytes(), Processor::best(), |bytes| bytes < 1 << 20).map(drop)
    };
    let small = arbitrary(15);
    read(&small).unwrap();
    // Reading on would find that the other blocks are missing.
    let deep = small.replacen("trunk 3", "trunk 100", 1);
    assert!(matches!(read(&deep), Err(NetworkError::OutOfMemory)));
}
