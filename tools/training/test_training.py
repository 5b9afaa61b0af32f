"""The trainers, and their agreement with Rust. Build the `training` program first."""

import gzip
import json
import subprocess
import sys
from itertools import islice
from pathlib import Path

import go_network
import gomoku_network
import pytest
import torch
import train_go
from feed import PROGRAM, ROOT, feed

GO = ROOT / "assets/networks/go.bin.gz"
GOMOKU = ROOT / "assets/networks/gomoku.bin"


def train(script, *arguments):
    command = [sys.executable, Path(__file__).with_name(script), *arguments, "--program", PROGRAM]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path = tmp_path_factory.mktemp("gomoku") / "games.jsonl"
    arguments = ["--positions=60000", "--nodes=100", "--seed=1"]
    subprocess.run([PROGRAM, "gomoku-play", path, *arguments], check=True)
    return path


@torch.no_grad()
def assert_go_agrees(path):
    network = go_network.Network.open(path)
    batches = list(islice(feed(PROGRAM, ["go-feed", "--answers", path, "--shuffle=20"]), 40))
    assert len({batch["planes"].shape[1:] for batch in batches}) > 2
    for batch in batches:
        for name, found in network(batch["planes"], batch["globals"])._asdict().items():
            torch.testing.assert_close(found, batch[name], atol=0.01, rtol=0.001)


def test_the_built_in_go_network_agrees():
    assert_go_agrees(GO)


def test_a_go_student_resumes_and_its_file_agrees(tmp_path):
    output = tmp_path / "student.bin.gz"
    arguments = [output, "--teacher", GO, "--blocks=3", "--channels=24", "--points=500"]
    arguments.append("--workers=2")
    train("train_go.py", *arguments, "--minutes=0.05")
    first = output.read_bytes()
    assert "Resuming" in train("train_go.py", *arguments, "--minutes=0.2")
    assert output.read_bytes() != first
    assert gzip.decompress(first).startswith(b"tengen-b3c24")
    assert_go_agrees(output)


def test_the_student_sees_each_batch_in_another_symmetry_than_the_teacher_with_its_labels():
    boards = torch.arange(12).view(1, 3, 4)
    batch = {"planes": boards, "policy": -boards, "lead": torch.ones(1)}
    used = list(train_go.replayed(iter([batch] * 50), uses=4, kept=10))
    assert len(used) == 200
    views = {tuple(it["planes"].flatten().tolist()) for it in used}
    assert len(views) == 7 and tuple(range(12)) not in views
    assert all(torch.equal(it["policy"], -it["planes"]) for it in used)


def test_the_built_in_gomoku_network_agrees_and_is_written_as_it_was_read(games):
    first, *batches = islice(feed(PROGRAM, ["gomoku-feed", games, "--answers"]), 4)
    network = gomoku_network.Network(first["motifs"])
    network.load(GOMOKU.read_bytes())
    assert network.export() == GOMOKU.read_bytes()
    for batch in batches:
        odds, logits = network(batch)
        # The engine rounds down to integers at every layer.
        misses = (odds.sigmoid() - batch["engine_values"]).abs()
        assert misses.mean() < 0.01 and misses.max() < 0.08
        misses = (logits - batch["engine_policy"].flatten(1))[batch["moves"].flatten(1) == 1].abs()
        assert misses.mean() < 0.2


def test_gomoku_training_goes_on_from_a_network(games, tmp_path):
    output = tmp_path / "gomoku.bin"
    train("train_gomoku.py", output, games, "--start", GOMOKU, "--minutes=0.01", "--rate=0")
    assert output.read_bytes() == GOMOKU.read_bytes()


def test_a_trainer_overwrites_no_file_and_does_not_pass_off_a_finished_run(games, tmp_path):
    other = tmp_path / "other.jsonl"
    other.write_text("games")
    with pytest.raises(subprocess.CalledProcessError):
        train("train_gomoku.py", other, games, "--minutes=0.001")
    assert other.read_text() == "games"
    arguments = ["train_gomoku.py", tmp_path / "new/gomoku.bin", games, "--minutes=0.001"]
    train(*arguments)
    with pytest.raises(subprocess.CalledProcessError):
        train(*arguments)


def test_a_damaged_line_costs_only_its_game(games, tmp_path, capfd):
    first, second, third = games.read_text().splitlines()[:3]
    off_board = json.loads(second)
    off_board["moves"][0] |= {"best": [99, 0], "mistake": off_board["moves"][0]["best"]}
    clean, damaged = tmp_path / "clean.jsonl", tmp_path / "damaged.jsonl"
    clean.write_text(f"{first}\n{third}\n")
    damaged.write_text(f"{first}\n{second[:50]}\n{json.dumps(off_board)}\n{third}\n")
    [_, expected], [_, found] = (
        islice(feed(PROGRAM, ["gomoku-feed", it]), 2) for it in (clean, damaged)
    )
    torch.testing.assert_close(found, expected)
    assert capfd.readouterr().err.count("is no game") == 2
