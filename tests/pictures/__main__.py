import argparse
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Error, sync_playwright

from tests.browser.conftest import NO_GPU, QUIET
from tests.installation import Installation
from tests.pictures.camera import PUBLIC_URL, Camera
from tests.pictures.scenes import SCENES
from tests.servers import program


def chosen_names():
    known = [name for names in SCENES.values() for name in names]
    parser = argparse.ArgumentParser(prog="scripts/pictures", description="Make the manual's pictures.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}; all by default")
    names = parser.parse_args().names
    if unknown := set(names) - set(known):
        parser.error(f"There is no picture {', '.join(sorted(unknown))}. See --help.")
    return set(names or known)


def main():
    missing = chosen_names()
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with (
        TemporaryDirectory() as folder,
        Installation(Path(folder), TILTYARD_URL=PUBLIC_URL) as installation,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *NO_GPU]) as browser,
    ):
        camera = Camera(browser, installation, missing)
        for scene, names in SCENES.items():
            if missing.intersection(names):
                try:
                    scene(camera)
                except (Error, AssertionError):
                    traceback.print_exc(limit=3)
                    print(camera.last_page(), file=sys.stderr)
                camera.close_pages()
    if missing:
        sys.exit(f"These were not made: {' '.join(sorted(missing))}")


main()
