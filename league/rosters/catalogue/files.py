"""Reading warband lists from our TOML, from BattleScribe's files, or from a zip of either."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from league.rosters.catalogue.battlescribe.entries import CatalogueTree, Node, nodes_by_id
from league.rosters.catalogue.battlescribe.warbands import read_catalogue
from league.rosters.files.trees import TOO_DEEP, parse_xml
from league.sheets import LARGEST_FILE, SheetError, decode
from league.sheets.archives import DAMAGED, LARGEST_UNPACKED, MB, ZIP, unpack
from league.sheets.cells import tidy
from league.sheets.resource_limits import TooHeavyError, run_limited
from league.words import worded
from rules.catalogue.entries import index, singular
from rules.catalogue.lists import Catalogue
from rules.catalogue.loading import read_warband
from rules.engine.plain import JsonObject
from rules.errors import CatalogueError, RulesError
from rules.knights import LONGEST_NAME

KINDS = "a warband list in Tiltyard's TOML, or a BattleScribe .cat, .catz or .gst file"
ENDINGS = (".toml", ".cat", ".catz", ".gst", ".gstz")
BATTLESCRIBE = re.compile(r"<(?:\w+:)?(?:catalogue|gameSystem)[\s>/]")
# A Mac adds hidden files of its own to every zip that it makes.
HIDDEN = re.compile(r"(^|/)(__MACOSX/|\.[^./])")
# A zip may hold .catz files, which are zips too.
DEEPEST_ZIP = 2

File = tuple[str, bytes]


@dataclass(frozen=True)
class ListRead:
    """`contents` have the shape of a built-in file, and `notes` say what was not understood."""

    file: str
    contents: JsonObject
    notes: list[str]

    @property
    def name(self) -> str:
        return str(self.contents["name"])


@dataclass
class Reading:
    """`notes` are about the files that hold no list."""

    lists: list[ListRead] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_uploads(files: Sequence[File]) -> Reading:
    """For files that anybody may have made. Call it outside any transaction."""
    _check_total(sum(len(content) for _, content in files))
    try:
        return run_limited(read_files, files, built_in_keys())
    except TooHeavyError:
        raise CatalogueError("That takes too much time or memory to read. Try fewer files at once.") from None


def built_in_keys() -> dict[str, str]:
    """By each of their `singular` names."""
    return {name: warband.key for name, warband in index(Catalogue().warbands()).items()}


def read_files(files: Sequence[File], built_in: Mapping[str, str]) -> Reading:
    """One fault refuses them all. BattleScribe's files link to each other, and so are read together."""
    reading, size = Reading(), 0
    trees: list[tuple[str, Node]] = []
    for name, content in (part for file in files for part in _unzipped(*file)):
        size += len(content)
        _check_total(size)
        with _naming(name):
            text = _text(content)
            if text.lstrip().startswith("<"):
                trees.append((name, _tree(text)))
            else:
                _keep(reading, _read_toml(name, text, built_in))
    shared = nodes_by_id(tree for _, tree in trees)
    for name, tree in trees:
        contents, notes = read_catalogue(tree, shared, built_in)
        if contents is None:
            reading.notes += [f"{name}: {note}" for note in notes]
            continue
        with _naming(name):
            _check(contents)
            _keep(reading, ListRead(name, contents, notes))
    if not reading.lists:
        raise CatalogueError(" ".join(["No warband list was found.", *reading.notes]))
    return reading


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except (RulesError, SheetError) as error:
        words = "The zip is damaged, or has a password." if str(error) == DAMAGED else tidy(str(error))
        raise CatalogueError(f"{name}: {words}") from None


def _check_total(size: int) -> None:
    if size > LARGEST_UNPACKED:
        raise CatalogueError(f"The files come to more than {LARGEST_UNPACKED // MB} MB. Try fewer at once.")


def _unzipped(path: str, content: bytes, depth: int = 0) -> Iterator[File]:
    name = tidy(re.split(r"[/\\]", path)[-1])[:LONGEST_NAME]
    with _naming(name):
        if len(content) > LARGEST_FILE:
            raise CatalogueError(f"The file is larger than {LARGEST_FILE // MB} MB.")
        parts = _wanted(content, depth) if content.startswith(ZIP) else None
    if parts is None:
        yield name, content
    else:
        for part in parts:
            yield from _unzipped(*part, depth + 1)


def _wanted(archive: bytes, depth: int) -> list[File]:
    if depth == DEEPEST_ZIP:
        raise CatalogueError("It is a zip within zips. Unzip it, and use what it holds.")
    parts = [part for part in unpack(archive).items() if not HIDDEN.search(part[0])]
    wanted = [part for part in parts if len(parts) == 1 or part[0].lower().endswith(ENDINGS)]
    if not wanted:
        raise CatalogueError(f"The zip holds nothing that is {KINDS}.")
    return wanted


def _text(content: bytes) -> str:
    try:
        text = decode(content).lstrip("\ufeff").rstrip("\0\x1a") if content else ""
    except UnicodeError:
        raise CatalogueError(f"This is not {KINDS}.") from None
    if not text.strip():
        raise CatalogueError("The file is empty.")
    return text


def _tree(text: str) -> Node:
    first = re.search(r"<\w", text)
    if not first or not BATTLESCRIBE.match(text, first.start()):
        raise CatalogueError(f"This is not {KINDS}. A roster is uploaded on its {worded('team')}'s page.")
    return parse_xml(text, CatalogueTree)


def _read_toml(name: str, text: str, built_in: Mapping[str, str]) -> ListRead:
    try:
        given = tomllib.loads(re.sub(r"\r\n?", "\n", text))
    except RecursionError:
        raise CatalogueError(TOO_DEEP) from None
    except ValueError as error:
        other_kind = "" if name.lower().endswith(".toml") else f"This is not {KINDS}. "
        raise CatalogueError(f"{other_kind}It cannot be read as TOML: {error}.") from None
    contents = {key: value for key, value in given.items() if key not in ("key", "grade")}
    if isinstance(contents.get("name"), str):
        contents["name"] = tidy(contents["name"])
    _check(contents)
    notes = []
    if given.keys() - contents.keys():
        notes.append("Its own key and grade are passed over, since it becomes a club list.")
    original, tags = built_in.get(singular(contents["name"])), contents.get("tags", [])
    if original and original not in tags:
        contents["tags"] = [*tags, original]
    return ListRead(name, contents, notes)


def _check(contents: JsonObject) -> None:
    read_warband(contents | {"key": "club"}, "The list")


def _keep(reading: Reading, read: ListRead) -> None:
    namesake = next((each for each in reading.lists if each.name.casefold() == read.name.casefold()), None)
    if namesake is None:
        reading.lists.append(read)
    elif namesake.contents != read.contents:
        raise CatalogueError(f"{namesake.file} has another list called {read.name}. Import one of them.")
