import ast
import sys
from pathlib import Path

import rules

IMPURE = {
    "datetime",
    "io",
    "os",
    "pathlib",
    "random",
    "secrets",
    "socket",
    "subprocess",
    "sys",
    "time",
    "uuid",
}


def test_the_rules_import_only_the_standard_library_and_no_clock_file_or_global_random():
    root = Path(rules.__file__).parent
    allowed = (sys.stdlib_module_names - IMPURE) | {"rules"}
    strays = set()
    for path in root.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (
                    [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
                )
                strays |= {(path.name, name) for name in names if name.partition(".")[0] not in allowed}
    assert strays == {("dice.py", "random")}
