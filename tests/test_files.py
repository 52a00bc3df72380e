"""A file appears whole or not at all."""

import os
import subprocess

import pytest
from terminal import FORMATS, run, start

import crib
from crib._files import write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and limits")


def fill_the_disk():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


def test_a_full_disk_leaves_the_earlier_record(tmp_path):
    path = tmp_path / "out" / "game.txt"
    path.parent.mkdir()
    path.write_bytes(before := (FORMATS / "record-1.txt").read_bytes())
    with start(f"play --record {path}", preexec_fn=fill_the_disk) as game:
        assert b"File too large" in game.communicate(b"")[1]
    assert game.returncode == 2
    assert path.read_bytes() == before
    assert [*path.parent.iterdir()] == [path]


def test_a_full_disk_leaves_no_part_of_a_matchs_record(tmp_path):
    line = f"match easy medium --games 2 --records {tmp_path / 'out'}"
    with start(line, preexec_fn=fill_the_disk) as match:
        assert b"File too large" in match.communicate()[1]
    assert [*(tmp_path / "out").iterdir()] == []


def test_a_link_and_a_files_permissions_are_kept(tmp_path):
    real, link = tmp_path / ("x" * 255), tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_whole(link, "José")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == ("José".encode(), 0o600)


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    run("play --seed 3 --record", pipe)
    assert crib.read_record(os.read(reader, 4096)).seed == 3
    os.close(reader)


def test_the_record_is_written_though_nobody_reads_the_output(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    line = f"play --seed 3 --record {tmp_path / 'r'}"
    with start(line, stdout=writer, stdin=subprocess.DEVNULL) as game:
        os.close(writer)
        assert game.stderr.read() == b""
    assert game.returncode == 141
    assert crib.read_record((tmp_path / "r").read_text("utf-8")).seed == 3
