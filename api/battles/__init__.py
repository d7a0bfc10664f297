"""The tally of a battle on the table. The companion's page uses these routes too."""
