"""What nbval cannot see: the sliders, in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from ..browsing import explorers
from ..lessons.course import NOTEBOOKS
from ..pictures import blank_pictures
from .groups import each


@each(NOTEBOOKS)
def test_every_slider_moves_its_picture_after_run_all(lab, lesson):
    page = lab.page
    with lab.after_run_all(lesson) as outputs:
        assert blank_pictures(lab.cells(lesson)) == []
        assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
        seen = 0
        for box in explorers(page):
            seen += 1
            overlay = box.locator(".overlay")
            expect(overlay).to_have_attribute("src", re.compile("blob:"), timeout=20_000)
            assert box.bounding_box()["height"] < 600, "it must fit a 1366 × 768 screen"
            assert overlay.bounding_box() == pytest.approx(
                box.locator(".background").bounding_box(), abs=1
            )
            handles = box.get_by_role("slider").all()
            assert handles
            picture = overlay.screenshot()
            for handle in handles:
                at_home = float(handle.get_attribute("aria-valuenow")) == 0
                for key in ["Home", "End", "ArrowLeft"][at_home:]:
                    source, before = overlay.get_attribute("src"), picture
                    handle.press(key)
                    expect(overlay).not_to_have_attribute("src", source, timeout=20_000)
                    assert (picture := overlay.screenshot()) != before
        assert seen == lesson.read_text(encoding="utf-8").count('"Explorer: ') > 0
        assert page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
