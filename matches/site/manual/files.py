"""Where the manual's files are, and the address of each."""

from functools import cache
from importlib import metadata
from pathlib import Path

HOME = "/manual/"
BESIDE_DOCS = ("README.md", "CHANGELOG.md", "CONTRIBUTING.md")
PICTURE_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".webp": "image/webp", ".gif": "image/gif"}


@cache
def root() -> Path:
    """The checkout, or else where the wheel's `data-files` were installed."""
    checkout = Path(__file__).resolve().parents[3]
    if (checkout / "manage.py").exists():
        return checkout
    installed = (each for each in metadata.files("tiltyard") or () if each.match("share/tiltyard/README.md"))
    return Path(next(installed).locate()).resolve().parent


def address_of(name: str) -> str:
    """For a file's path from the root, such as "docs/games/slam.md"."""
    if name == "docs/README.md":
        return HOME
    inner = name.lower() if name in BESIDE_DOCS else name.removeprefix("docs/")
    return HOME + (inner.removesuffix(".md") + "/" if inner.endswith(".md") else inner)


def served_files() -> dict[str, str]:
    """Each address with its file. A request is looked up here, and never joined to a path."""
    found = [*sorted((root() / "docs").rglob("*")), *(root() / name for name in BESIDE_DOCS)]
    wanted = (path for path in found if path.suffix in (".md", *PICTURE_TYPES) and path.is_file())
    return {address_of(name): name for name in (path.relative_to(root()).as_posix() for path in wanted)}
