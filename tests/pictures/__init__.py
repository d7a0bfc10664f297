"""The pictures of the manual, made from the demo: scripts/pictures [NAME...]"""
