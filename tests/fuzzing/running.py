"""Schemathesis against a served league, on whatever routes the schema has."""

import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from urllib.parse import urlsplit

from tests.installation import get_json

ROOT = "/api/v1/"
# The contract makes a well-formed slug or cursor that names nothing a 400, which this check calls a fault.
NOT_CHECKED = "positive_data_acceptance"
EXAMPLES_A_ROUTE = 4


def _give_real_keys(schema, keys):
    """Left to itself it would meet little but 404. Returns the settings that have it draw on them too."""
    # An example must act on its own row only, and not on those that other examples need.
    settings = ["[cache]\nenabled = false", "[phases.examples.extra-data-sources]\nresponses = false"]
    settings += [f"[dictionaries.{name}]\nvalues = {json.dumps(values)}" for name, values in keys.items()]
    filters = {"season": "seasons", "team": "teams", "knight": "knights"}
    for path, operations in schema["paths"].items():
        lists = {("path", key): name for name, key in re.findall(r"(\w+)/\{(\w+)\}", path)}
        lists |= {("query", key): name for key, name in filters.items()}
        bound = {}
        for parameter in (each for about in operations.values() for each in about.get("parameters", ())):
            if (name := lists.get((parameter["in"], parameter["name"]))) in keys:
                some = keys[name][:EXAMPLES_A_ROUTE]
                parameter["examples"] = {str(key): {"value": key} for key in some}
                bound[f"{parameter['in']}.{parameter['name']}"] = name
        if bound:
            settings.append(f'[[operations]]\ninclude-path = "{path}"')
        settings += [
            f'parameters."{key}" = {{dictionary = "{name}", probability = 0.8}}'
            for key, name in bound.items()
        ]
    return "\n".join(settings)


def _give_real_writes(schema, writes):
    """Examples are sent first, so each write succeeds once, and its reply is checked too."""
    for route, (key, body) in writes.items():
        method, path = route.split()
        operation = schema["paths"][ROOT + path][method.lower()]
        for parameter in operation.get("parameters", ()):
            if parameter["in"] == "path":
                parameter["examples"] = {"real": {"value": key}}
            elif parameter["name"] == "If-Match" and method == "PUT":
                parameter["examples"] = {"real": {"value": "*"}}
        if body is not None:
            operation["requestBody"]["content"]["application/json"]["examples"] = {"real": {"value": body}}


def _spare_the_keys(schema):
    """Invented idempotency keys soon repeat, and then a write is refused unread. One route keeps them."""
    for path, operations in schema["paths"].items():
        for about in operations.values() if not path.endswith("/withdraw/") else ():
            about["parameters"] = [
                each for each in about.get("parameters", ()) if each["name"] != "Idempotency-Key"
            ]


@dataclass
class Outcome:
    passed: bool
    output: str
    # For each of the schema's operations, as in `GET /api/v1/teams/{slug}/`, how often each status came back.
    statuses: dict[str, Counter]


class ServedLeague:
    def __init__(self, installation):
        installation.migrated()
        printed = installation.python("from tests.fuzzing.league import populate; populate()")
        self.league, self.folder, self.installation = json.loads(printed), installation.folder, installation
        self.site = installation.serve()
        self.schema = get_json(f"{self.site}{ROOT}schema/?format=json")

    def fuzz(self, *options, as_coach):
        (self.folder / "schemathesis.toml").write_text(_give_real_keys(self.schema, self.league["keys"]))
        _give_real_writes(self.schema, self.league["writes"])
        _spare_the_keys(self.schema)
        (self.folder / "schema.json").write_text(json.dumps(self.schema))
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "run", "schema.json", "--url", self.site),
            *("--checks", "all", "--exclude-checks", NOT_CHECKED, "--suppress-health-check", "all"),
            # An invented token is turned away before any route is reached.
            *("--generation-with-security-parameters", "false", "--generation-database", "none"),
            *("--request-timeout", "120", "--no-color", "--report", "har", "--report-har-path", "sent.har"),
            *(("--header", f"Authorization: Bearer {self.league['token']}") if as_coach else ()),
            *map(str, options),
        ]
        env = {**os.environ, "no_proxy": "*", "PYTHONHASHSEED": "0"}
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        fault = "".join(self.installation.output.partition("Traceback")[1:])
        output = done.stdout + done.stderr + fault[:10_000]
        assert (self.folder / "sent.har").exists(), output
        return Outcome(done.returncode == 0, output, self._statuses())

    def _statuses(self):
        replies = defaultdict(Counter)
        for entry in json.loads((self.folder / "sent.har").read_bytes())["log"]["entries"]:
            request = entry["request"]
            replies[request["method"], urlsplit(request["url"]).path][entry["response"]["status"]] += 1
        statuses = {}
        for path, operations in self.schema["paths"].items():
            pattern = re.compile(re.sub(r"\{\w+\}", "[^/]+", path))
            for method in map(str.upper, operations):
                own = (
                    each for (verb, url), each in replies.items() if verb == method and pattern.fullmatch(url)
                )
                statuses[f"{method} {path}"] = sum(own, Counter())
        return statuses
