#!/usr/bin/env python3
"""Tiltyard's commands in a checkout; an installed copy has them as `tiltyard`."""

from league.project.launcher import main

if __name__ == "__main__":
    main()
