"""Rosters in the files that coaches keep them in.

A file is first read into a `Draft`, which needs no season. With a warband list, that becomes a `Reading`.
"""

from league.rosters.files.drafts import Draft
from league.rosters.files.kinds import (
    draft_of_upload,
    load_reading,
    parse_roster,
    read_roster_file,
    read_roster_upload,
)
from league.rosters.files.readings import Reading
from league.rosters.files.samples import SAMPLES, sample_rosters
from league.rosters.files.warbands import read_draft
from league.rosters.files.writing import blank_template, write_csv, write_json
from league.sheets import LARGEST_FILE
