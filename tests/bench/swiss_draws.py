"""The figure in docs/figures.md: python -m tests.bench.swiss_draws"""

from tests.matches.schedule.swiss_events import swiss_event

FIELDS = ((6, 5), (7, 5), (7, 7), (8, 7), (10, 9), (11, 11), (12, 11), (16, 15), (20, 19))
EVENTS = 100

if __name__ == "__main__":
    for size, rounds in FIELDS:
        events = [swiss_event(size, rounds, seed) for seed in range(EVENTS)]
        stuck = sum(max(event.met.values()) > 1 or max(event.byes) > 1 for event in events)
        print(f"{size} teams, {rounds} rounds: {stuck} of {EVENTS} had a repeat")
