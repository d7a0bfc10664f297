"""The figures of docs/figures.md, each beside its baseline: scripts/bench [NAME...] [--quick]"""
