# ./run builds .conda/ from this file. With PLATE_TOOLS_TORCH=cuda, torch comes from PyPI instead.
channels:
  - conda-forge
dependencies:
  # These are the newest releases of Python and torch that this QGIS can be installed with.
  - python=3.12
  - pytorch-cpu=2.10
  - qgis=3.44
  # qgis_process does not start without these two.
  - sqlite>=3.45
  - libopenblas=0.3
  - numpy=2
  - scipy=1.18
  - scikit-image=0.26
  - shapely=2
  - gdal=3.12
  - matplotlib-base=3.11
  - safetensors=0.8
  - setuptools>=77
  - pip
  - zip
