"""What the driver starts: see harness/driver/kind/script.c."""

import os
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))

if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit(f"warpmark needs Python 3.10 or newer, and {sys.executable} is older")
    # The package must be the driver's own, though the interpreter may have another release of it.
    sys.path = [FOLDER, *(entry for entry in sys.path if entry != FOLDER)]
    from warpmark import forking

    # In last place, this folder's `cuda` hides nothing, and stands in where none is installed.
    sys.path.append(sys.path.pop(0))
    forking.main(sys.argv[1:])
