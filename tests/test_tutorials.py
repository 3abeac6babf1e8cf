"""The tutorials' commands run as written on the published data, and give what the text says."""

import pytest


@pytest.fixture
def tutorials(published, processing):
    import tutorials

    return tutorials


def features(path):
    from qgis.core import QgsVectorLayer

    layer = QgsVectorLayer(str(path))
    return list(layer.getFeatures())


def test_inpainting(tutorials, published, tmp_path):
    tutorials.follow("inpaint", published, tmp_path)
    assert {"NZ-PA", "AN-NZ", "PA-AN"} <= {f["Name"] for f in features(tmp_path / "ridges.gpkg")}
    assert "NZ\\SA" in {line["Name"] for line in features(tmp_path / "trenches.gpkg")}
    proposed = features(tmp_path / "proposed.gpkg")
    assert {"ridge", "trench"} <= {line["kind"] for line in proposed}
    (gap,) = features(tmp_path / "gap.gpkg")
    assert all(gap.geometry().buffer(0.1, 1).contains(line.geometry()) for line in proposed)
    assert len({line["sample"] for line in features(tmp_path / "alternatives.gpkg")}) == 8
    assert (tmp_path / "probability.tif").stat().st_size
    assert "your own" in (tmp_path / "report.html").read_text("utf-8").lower()


def test_fitting_poles(tutorials, published, tmp_path):
    log = tutorials.follow("pep", published, tmp_path)
    quoted = "".join(tutorials.blocks("pep", "text")).splitlines()
    assert quoted
    assert [line for line in quoted if line not in log] == []
    younger, older = features(tmp_path / "euler.gpkg")
    assert (younger["resolved"], older["resolved"]) == (True, False)
    assert max(younger["pole_lat"], older["pole_lat"]) < 0
    # The table dates the seamounts at the bend from 42.7 to 47.5 Ma.
    assert 42.7 < younger["age_old"] < 47.5
    assert (tmp_path / "pacific.rot").read_text().startswith("901 ")
    assert "25.0 S, 131.0 E" in (tmp_path / "australia.html").read_text("utf-8")
