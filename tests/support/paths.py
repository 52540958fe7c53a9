"""Where the project and the public data are."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[2]
PUBLIC_DATA = Path(os.environ.get("SQLMINE_TEST_DATA", ROOT.parent / "shared" / "data"))
