"""Holds the program that WAVECREST names to what each release stored and answered."""

import functools
import json
import os
from pathlib import Path
from typing import Any

import pytest
from answers import differences
from changes import asked, expected
from program import Answer, replay

RECORDINGS = sorted(Path(__file__).resolve().parent.glob("releases/*/*.jsonl"))


@functools.cache
def scenario(recording: Path) -> dict[str, Any]:
    first, *cases = (json.loads(line) for line in recording.read_text().splitlines())
    return {**first, "cases": cases}


@functools.cache
def todays_answers(recording: Path) -> list[Answer]:
    """The cases of a scenario build on each other, so they are all run together, once."""
    today = {**scenario(recording), "cases": [asked(case) for case in scenario(recording)["cases"]]}
    return replay(today, Path(os.environ["WAVECREST"]).resolve(), recording.parent)


def recorded(name: str, words: str) -> dict[str, Any]:
    """The answer to the first case of a scenario whose request has these words."""
    recording = next(path for path in RECORDINGS if path.stem == name)
    case = next(case for case in scenario(recording)["cases"] if words in case["request"])
    return dict(case["answer"])


@pytest.mark.parametrize(
    ("recording", "index"),
    [
        pytest.param(path, index, id=f"{path.parent.name}/{path.name}:{index + 2}")
        for path in RECORDINGS
        for index in range(len(scenario(path)["cases"]))
    ],
)
def test_the_answer_is_as_it_was_released(recording: Path, index: int) -> None:
    case = scenario(recording)["cases"][index]
    found = list(differences(expected(case), todays_answers(recording)[index], case))
    if found:
        question = case.get("request") or " ".join(case["command"])
        pytest.fail("\n".join([f"{question} {case.get('file', '')}", *found[:10]]), pytrace=False)


@pytest.mark.parametrize("form", ["png", "svg"])
def test_another_drawing_is_noticed(form: str) -> None:
    picture = f"waveform.{form}?width=160&height=48&style="
    bars = recorded("views", picture + "bars")
    assert list(differences(bars, recorded("views", picture + "mirroredBars"), {}))


@pytest.mark.parametrize("changed", [{}, {"a": [0.5002]}, {"a": [0.5, 1]}, {"a": ["0.5"]}])
def test_a_lost_or_changed_member_is_noticed(changed: dict[str, Any]) -> None:
    assert list(differences({"a": [0.5]}, changed, {}))


def test_a_new_member_is_allowed() -> None:
    assert not list(differences({"a": [0.5]}, {"a": [0.50005], "b": 1}, {}))
