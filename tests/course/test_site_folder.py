"""A site folder is mended wherever its writing stopped, and the first release's still opens."""

import errno
import itertools
import json
import os
from hashlib import sha256

import pytest

from regresslib.course import writing
from regresslib.course.site import folder, salvage
from regresslib.course.site.lesson import Lesson

from .test_site_own import code, contents, text

PAGE = b"<!doctype html>\n<html>A solution</html>"
OLD = {
    "assets/reveal/reveal.css": b"old css",
    "assets/reveal/reveal.js": b"old script",
    "notebooks/03-ridge.ipynb": b'{\n "cells": [], "nbformat_minor": 5}',
    "index.html": PAGE,
    "03-ridge.html": PAGE,
    "slides/03-ridge.html": PAGE,
}


def as_released(site, files, recorded):
    """19457e1 wrote the files in order, and then the record of those that it had finished."""
    for name, content in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    if isinstance(recorded, int):
        digests = {name: sha256(OLD[name]).hexdigest() for name in list(OLD)[:recorded]}
        recorded = json.dumps({"format": 1, "files": digests}, indent=1)
    if recorded is not None:
        (site / folder.RECORD).write_text(recorded)


def test_writing_may_stop_at_any_file_twice_running(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)

    def attempt(site, version, room):
        calls = itertools.count()

        def write_whole(path, content):
            if next(calls) >= room:  # and nothing more is written, as after a kill
                raise OSError(errno.ENOSPC, "No space left")
            writing.write_whole(path, content)

        monkeypatch.setattr(folder, "write_whole", write_whole)
        files = {"a.html": version, "b/c.html": version * 2, f"{version.decode()}/own": version * 3}
        try:
            folder.remove_others(site, files)
            folder.write(site, files)
        except OSError as error:
            assert error.errno == errno.ENOSPC

    for first, second in itertools.product(range(7), repeat=2):
        site = tmp_path / f"{first}-{second}"
        for version, room in [(b"1", 9), (b"2", first), (b"3", second), (b"4", 9)]:
            attempt(site, version, room)
        found = {name.as_posix(): content for name, content in contents(site).items()}
        del found[folder.RECORD]
        assert found == {"a.html": b"4", "b/c.html": b"44", "4/own": b"444"}


def test_a_released_site_is_brought_up_to_date(me, ran):
    as_released(me.site, OLD | {"mine.txt": b"mine"}, len(OLD))
    me.save("1.ipynb", text("# One"))
    me.build(solutions=False)
    assert not any(b"A solution" in content for content in contents(me.site).values())
    assert me.page("mine.txt") == "mine" and not (me.site / "slides").exists()
    assert not list(me.site.parent.glob("site-*"))


def test_what_an_earlier_release_sent_unasked_leaves_the_site(me, ran):
    old = {"notebooks/marks.csv": b"SECRET", ".regresslib-runs/0a.json": b'["SECRET"]'}
    digests = {name: sha256(content).hexdigest() for name, content in old.items()}
    as_released(me.site, old, json.dumps({"format": 1, "files": digests, "pending": {}}))
    me.save("1.ipynb", text("The marks are private."))
    (me.folder / "marks.csv").write_text("SECRET")
    me.build()
    assert b"SECRET" not in me.published() and b"marks.csv" not in me.published()


def test_a_build_with_solutions_that_fails_leaves_none_in_a_site_without(me, ran, monkeypatch):
    me.save("1.ipynb", code("'SECRET'", metadata={"tags": ["solution"]}))
    me.build(solutions=False)
    before, run = contents(me.site), Lesson.run
    me.save("2.ipynb", code("2"))

    def second_fails(lesson, stop):
        if lesson.path.stem == "2":
            stop.wait(0.3)  # so that the first has finished
            raise ValueError("A mistake.")
        return run(lesson, stop)

    monkeypatch.setattr(Lesson, "run", second_fails)
    with pytest.raises(ValueError, match="A mistake"):
        me.build()
    assert contents(me.site) == before


def test_a_second_run_is_told_to_wait_and_a_killed_one_is_no_obstacle(me, ran):
    me.save("1.ipynb", text("# One"))
    with folder.alone_in(me.site), pytest.raises(ValueError, match="Another run .* Wait"):
        me.build()
    assert contents(me.site) == {}
    (me.site / f"{folder.BUSY}999999999-ab").touch()
    me.build()
    assert "One" in me.page("index.html") and not list(me.site.glob(f"{folder.BUSY}*"))


@pytest.mark.parametrize(
    ("files", "recorded"),
    [
        (OLD, None),
        (OLD, ""),
        (OLD, '{\n "format": 1,\n "fil'),
        (OLD | {"index.html": PAGE[:20]}, len(OLD)),
        (OLD | {"assets/reveal/reveal.js": b"x" * 4096}, len(OLD)),
        (dict(list(OLD.items())[:1]) | {"assets/reveal/reveal.js": b"old"}, 1),
    ],
)
def test_what_the_release_left_unfinished_is_moved_aside(tmp_path, files, recorded):
    site = tmp_path / "site"
    as_released(site, files, recorded)
    salvage.set_aside(site)
    folder.check(site, OLD)
    (aside,) = tmp_path.glob("site-cut-short-*")
    kept = {name.as_posix(): data for name, data in (contents(site) | contents(aside)).items()}
    assert files.items() <= kept.items()


@pytest.mark.parametrize(
    ("files", "recorded"),
    [(OLD | {"index.html": PAGE + b"<!-- edited -->"}, len(OLD)), ({"index.html": b""}, None)],
)
def test_an_edit_or_somebody_elses_site_is_still_refused(tmp_path, files, recorded):
    as_released(tmp_path, files, recorded)
    salvage.set_aside(tmp_path)
    with pytest.raises(ValueError, match=r"index.html. Nothing was written"):
        folder.check(tmp_path, OLD)
