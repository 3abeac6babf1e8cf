"""``python -m plate_tools.core`` is the ``plate-tools`` command."""

from .cli import main

main()
