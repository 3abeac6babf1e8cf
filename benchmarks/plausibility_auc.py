"""How well the plausibility score tells real completions from false ones.

    ./run python benchmarks/plausibility_auc.py --data data.safetensors
    PLATE_TOOLS_DATA=... ./run python benchmarks/plausibility_auc.py

The first reads the validation split of prepared data, and the second PB2002, which is test data:
tune nothing on it. Gaps and their lines are cut on the sphere, as the algorithm cuts them.
"""

import argparse
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import shapely
from inpaint_accuracy import read_pb2002
from scipy.spatial.transform import Rotation
from scipy.stats import mannwhitneyu, spearmanr
from shaped_cases import corridor_case

from plate_tools.core.curves import length_of
from plate_tools.core.errors import InputError
from plate_tools.core.inpaint.boundaries import OTHER, Boundaries, Line
from plate_tools.core.inpaint.discriminator import BUNDLED, Scorer, read_scorer
from plate_tools.core.inpaint.fill import fill_gaps
from plate_tools.core.inpaint.gaps import Gap, area_around, find_gaps
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.own_lines import lines_inside
from plate_tools.core.inpaint.plausibility import SIZE, ScoringCanvas, Surroundings
from plate_tools.core.inpaint.results import Settings
from plate_tools.core.inpaint.scene import Scene
from plate_tools.core.inpaint.scoring import score_filling
from plate_tools.core.inpaint.setting import Setting
from plate_tools.core.inpaint.window import Window
from plate_tools.core.sphere import EARTH_RADIUS_KM, normalize, random_points
from plate_tools.core.training import fakes
from plate_tools.core.training.cases import cut_cases
from plate_tools.core.training.completions import STYLES, cut_at_junctions
from plate_tools.core.training.evaluation import as_table, markdown, score_lines, summarize
from plate_tools.core.training.gap_shapes import random_outline
from plate_tools.core.training.snapshots import read_snapshots
from plate_tools.core.training.sources.voronoi import voronoi_world

#: The least and the most width of the gaps of each column, in km.
WIDTHS = ((300, 2000), (2000, 10_000), (10_000, 26_000))
#: A gap is kept if this many cells of ridge and trench lie in it; it is 48 cells wide.
LEAST_LINES = 12
TRAINED_WAYS = ("empty", "broken", "scribbled", "tangled", "relabelled", "rewired", "transplanted")

Scores = dict[str, float]


def random_gap(rng: np.random.Generator, widths: tuple[float, float]) -> Gap:
    """Draw a gap of any shape anywhere."""
    width = widths[0] * (widths[1] / widths[0]) ** rng.random() / EARTH_RADIUS_KM
    rings = [shapely.Polygon(ring).buffer(0) for ring in random_outline(rng, SIZE)]
    reach = np.linalg.norm(shapely.get_coordinates(rings[0]) - SIZE / 2, axis=1).max()
    window = Window.about(random_points(rng, 1)[0], width / (2 * reach), SIZE)
    marks = ([ring.exterior.segmentize(1), ring.point_on_surface()] for ring in rings)
    vectors = (window.unproject(shapely.get_coordinates(mark)) for mark in marks)
    shell, *holes = (area_around(points[:-1], points[-1]) for points in vectors)
    return find_gaps([shell - shapely.union_all(holes)])[0]


def cases(
    rng: np.random.Generator, worlds: Sequence[Boundaries], widths: tuple[float, float] | None
) -> Iterator[tuple[Boundaries, Scene]]:
    """Yield gaps that hold ridges or trenches. Every other world has its other boundaries.

    Without ``widths``, they are corridors.
    """
    has_other = True
    while True:
        world = worlds[rng.integers(len(worlds))]
        keep = (world.kinds != OTHER) | has_other
        world = Boundaries(world.arcs[keep], world.kinds[keep])
        try:
            gap = random_gap(rng, widths) if widths else corridor_case(rng, world).gap()
        except InputError:
            continue
        if gap.holds(world.arcs[world.kinds != OTHER]).any():
            scene = Setting(world, gap, [gap], ScoringCanvas()).as_drawn()
            lines = inside(world, scene)
            if sum(length_of(x.points) for x in lines if x.kind != OTHER) >= LEAST_LINES:
                yield world, scene
                has_other = not has_other


def inside(world: Boundaries, scene: Scene) -> list[Line]:
    """Return a world's lines in a scene's gap, of the kinds that the scene has."""
    segments, kinds = scene.window.segments(world)
    mapped = scene.facts[1:][kinds] == 0
    return lines_inside(segments[mapped], kinds[mapped], scene.area)


def moved(rng: np.random.Generator, world: Boundaries, scene: Scene, km: float) -> Boundaries:
    """Turn a world so that the gap's middle moves some distance in a random direction."""
    axis = normalize(np.cross(scene.window.frame[2], random_points(rng, 1)[0]))
    turn = Rotation.from_rotvec(axis * km / EARTH_RADIUS_KM).as_matrix()
    return Boundaries(world.arcs @ turn.T, world.kinds)


def completions(
    rng: np.random.Generator, world: Boundaries, scene: Scene, stranger: Boundaries
) -> dict[str, list[Line]]:
    """Return the real completion, its redrawings, and the false ones that differ from it."""
    real, around = inside(world, scene), Surroundings.of(scene)
    true = fakes.Original(around, real, *scene.window.segments(world), stranger)
    trained = {way: getattr(fakes, way)(rng, true) for way in TRAINED_WAYS}
    pieces = list(cut_at_junctions(real))
    return {
        "real": real,
        **{f"shifted {km} km": inside(moved(rng, world, scene, km), scene) for km in (300, 1000)},
        "swapped": fakes.swapped(rng, true),
        "Voronoi": inside(voronoi_world(rng).boundaries, scene),
        **{way: lines for way, lines in trained.items() if true.is_unlike(lines)},
        **{
            f"real, {name}": [Line(x.kind, style(rng, x.points, 0.5)) for x in pieces]
            for name, style in STYLES.items()
        },
    }


def score_cases(
    scorer: Scorer, worlds: Sequence[Boundaries], count: int, widths: tuple[float, float] | None
) -> Iterator[tuple[bool, Scores]]:
    """Yield for each gap whether other boundaries are given, and its completions' scores."""
    rng = np.random.default_rng(widths or 0)
    for world, scene in islice(cases(rng, worlds, widths), count):
        made = completions(rng, world, scene, worlds[rng.integers(len(worlds))])
        scores = scorer.score(Surroundings.of(scene), list(made.values()))
        yield bool((world.kinds == OTHER).any()), dict(zip(made, scores, strict=True))


def auc(rows: Sequence[Scores], name: str) -> float:
    """Return the chance that the real completion of one gap outscores a false one of any gap."""
    real, false = np.transpose([(row["real"], row[name]) for row in rows if name in row])
    return float(mannwhitneyu(real, false).statistic / len(real) ** 2)


def auc_table(scorer: Scorer, worlds: Sequence[Boundaries], count: int) -> str:
    """Return the AUC of each kind of completion, for all gaps and for groups of them."""
    groups = defaultdict(list)
    for widths in WIDTHS:
        for has_other, scores in score_cases(scorer, worlds, count, widths):
            given = "With OTHER" if has_other else "Without OTHER"
            for group in ("All", "{:,} to {:,} km".format(*widths), given):
                groups[group].append(scores)
    groups["Corridors"] = [scores for _, scores in score_cases(scorer, worlds, count, None)]
    columns = sorted(groups, key=lambda name: (name != "All", name.startswith("With")))
    rows = [
        [name, f"{np.median([row[name] for row in groups['All'] if name in row]):.2f}"]
        + [f"{auc(groups[column], name):.3f}" for column in columns]
        for name in max(groups["All"], key=len)
    ]
    return markdown(["Completion", "Median score", *columns], rows)


def alternatives_table(scorer: Scorer, worlds: Sequence[Boundaries], count: int) -> str:
    """Return how the scores of the bundled generator's alternatives relate to their accuracy."""
    model, rows = read_model(), []
    for case in cut_cases(worlds, count, np.random.default_rng(0)):
        gap = case.gap()
        (filling,) = fill_gaps(case.world, [gap], model, Settings())
        scores = score_filling(case.world, gap, [gap], filling, scorer)
        each = np.array(scores.alternatives)
        f1 = np.array([score_lines(case, lines).f1 for lines in filling.alternatives])
        rows.append(
            {
                "Score of the truth": scores.own.score if scores.own else np.nan,
                "Score of the recommendation": scores.recommended,
                "Score of an alternative": each.mean(),
                "Rank correlation of score and F1": (
                    spearmanr(each, f1).statistic if np.ptp(each) and np.ptp(f1) else np.nan
                ),
                "F1 of the highest scored, less the mean F1": f1[each.argmax()] - f1.mean(),
                "F1 of the lowest scored, less the mean F1": f1[each.argmin()] - f1.mean(),
            }
        )
    return as_table(summarize(rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="prepared data, in place of PB2002")
    parser.add_argument("--model", type=Path, default=BUNDLED, help="a discriminator's file")
    parser.add_argument("--cases", type=int, default=100, help="for each range of widths")
    parser.add_argument("--alternatives", action="store_true", help="score the generator's instead")
    options = parser.parse_args()
    if options.data:
        known = [snapshot.boundaries for snapshot in read_snapshots(options.data, "validation")]
    else:
        known = [read_pb2002(Path(os.environ["PLATE_TOOLS_DATA"]))]
    table = alternatives_table if options.alternatives else auc_table
    print(table(read_scorer(options.model), known, options.cases))
