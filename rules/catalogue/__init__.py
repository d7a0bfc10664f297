"""Mordheim's warband lists, prices, skills and spells, and holding a roster to them.

The figures are the TOML files in `warbands/` and `tables/`. docs/catalogue-format.md gives their format.
"""
