"""Rosters in the files that coaches keep them in."""

from league.rosters.files.drafts import Reading
from league.rosters.files.kinds import load_reading, parse_roster, read_roster_file, read_roster_upload
from league.rosters.files.samples import SAMPLES, sample_rosters
from league.rosters.files.writing import blank_template, write_csv, write_json
from league.sheets import LARGEST_FILE
