"""The games and the campaign tables: standard library only, with no clock, I/O or global random."""
