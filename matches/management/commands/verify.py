from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from league.management.base import TiltyardCommand, progress_bar, require_migrated
from matches.verifying.checking import Findings, mend, verify
from rules.engine.commentary import counted, listed


class Command(TiltyardCommand):
    help = "Replay every match, and work out every table and present value again. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--mend", action="store_true", help="rewrite the present values and tallies that differ"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        findings = self.look()
        mendable = [each for each in findings.differences if each.mend]
        if options["mend"] and mendable:
            mend(differences=mendable)
            for each in mendable:
                self.stdout.write(f"Mended: {each.words}")
            findings, mendable = self.look(), []
        for each in findings.differences:
            self.stdout.write(each.words)
        if not findings.differences:
            checked = listed([counted(number, noun) for noun, number in findings.checked.items()])
            self.stdout.write(f"Checked {checked}, and found no difference.")
            return
        advice = "`verify --mend` can put that right."
        if len(mendable) < len(findings.differences):
            advice = "Restore a backup from before the damage, or have the organiser correct what is named."
        raise CommandError(f"Found {counted(len(findings.differences), 'difference')}. {advice}")

    def look(self) -> Findings:
        with progress_bar() as progress:
            bar = progress.add_task("Verifying", total=None)
            return verify(progress=lambda done, total: progress.update(bar, completed=done, total=total))
