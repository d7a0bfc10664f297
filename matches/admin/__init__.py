"""Importing a module registers its admins."""

# ruff: noqa: F401
import matches.admin.feuds
import matches.admin.fixtures.admin
import matches.admin.history
import matches.admin.imports.admin
import matches.admin.knights.admin
import matches.admin.knights.captives
import matches.admin.live
import matches.admin.market.trades
import matches.admin.points
import matches.admin.post_battle.admin
import matches.admin.schedule.rounds
import matches.admin.schedule.stages
import matches.admin.schedule.tourneys
import matches.admin.seasons.admin
import matches.admin.teams
