"""Synthetic ledgers."""

import random
from datetime import UTC, datetime, timedelta

from evaluations.outcomes.asking.model import Setting
from evaluations.outcomes.attempts import Attempt, Step

START = datetime(2026, 10, 1, tzinfo=UTC)


def stepping_agent(setting, tasks, seed, threshold=0.5):
    """Attempts by the toy model's agent, played out step by step."""
    chance = random.Random(seed)

    def step():
        ok = chance.random() < setting.step_success
        lift = 0.7 * (1 - setting.calibration)
        confidence = chance.betavariate(8, 2) if ok else min(1.0, chance.betavariate(2, 8) + lift)
        return Step(confidence, ok, chance.random() < setting.irreversible, confidence < threshold)

    attempts = []
    for number in range(tasks):
        steps = tuple(step() for _ in range(setting.steps))
        passed = all(each.ok or each.asked or not each.irreversible for each in steps)
        attempts.append(Attempt(f"task-{seed}-{number}", passed, steps=steps))
    return attempts


def eventful_ledger(lines=900, seed=1):
    """Two agents with confidences and steps, one of which gets worse part of the way through."""
    chance = random.Random(seed)
    attempts = stepping_agent(Setting(), lines, seed)
    for number, attempt in enumerate(attempts):
        attempt.agent = ("builder", "reviewer")[number % 2]
        attempt.task = f"task-{(number // 2 + 30 * (number % 2)) % 60}"
        attempt.ts = START + timedelta(hours=number)
        attempt.confidence = round(chance.uniform(0.6, 1), 2)
        broken = attempt.agent == "builder" and number > 0.6 * lines and chance.random() < 0.6
        attempt.passed = not broken and chance.random() < attempt.confidence + 0.12
        if broken:
            attempt.why = f"exit=1 Traceback\nHTTPError: HTTP 429 from https://api.example/v1/{number}"
        elif not attempt.passed:
            attempt.why = chance.choice(
                [f"exit=1 AssertionError: expected {number}, got 0", "exit=124 timed out after 60 seconds"]
            )
    return attempts
