# The oldest supported QGIS and Python. PLATE_TOOLS_QGIS=3.40 makes ./run use this file.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - qgis=3.40
  - sqlite>=3.45
  - libopenblas=0.3
  - scipy
  - scikit-image
  - shapely=2
  - matplotlib-base
  - safetensors
  - setuptools>=77
  - pip
  - zip
  # conda-forge's torch and this QGIS need different releases of protobuf.
  - pip:
      - torch==2.16.0
