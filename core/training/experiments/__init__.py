"""The experiments of Gillooly et al. (2019). Each module has ``run(lab) -> Result``."""

#: The name of each experiment, which is its module's with a hyphen, and what it shows.
EXPERIMENTS = {
    "shapes": "Table 1: circles, ellipses and Voronoi plates",
    "ablation": "Table 2: the recipe without some of its parts",
    "gap-size": "Figure 12: error against the size of the gap",
    "variety": "Figure 11: how samples differ between seeds",
    "discriminator": "Figure 13: scores of several data sets through training",
    "recipes": "the paper's recipe against denoising, at equal compute",
}
