"""A client that openapi-python-client generates from openapi.yaml reads replies as typed models."""

import importlib
import io
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
import sounds
from servers import PATIENCE, run_service

DESCRIPTION = Path(__file__).parents[2] / "openapi.yaml"

# The generator knows only one media type for files, and has to be told of the others.
FILE_TYPES = ["image/png", "image/svg+xml", "application/yaml", "*/*"]

Call = Callable[..., Any]


@pytest.fixture(scope="module")
def package(tmp_path_factory: pytest.TempPathFactory) -> ModuleType:
    """The generated package. The generator warns of whatever it drops, so a warning fails."""
    folder = tmp_path_factory.mktemp("client")
    settings = folder / "settings.json"
    as_files = dict.fromkeys(FILE_TYPES, "application/octet-stream")
    settings.write_text(json.dumps({"post_hooks": [], "content_type_overrides": as_files}))
    command = ["openapi-python-client", "generate", "--meta", "none", "--fail-on-warning"]
    command += ["--config", settings, "--path", DESCRIPTION, "--output-path", folder / "generated"]
    subprocess.run(command, check=True, timeout=4 * PATIENCE)
    sys.path.insert(0, str(folder))
    return importlib.import_module("generated")


@pytest.fixture(scope="module")
def models(package: ModuleType) -> ModuleType:
    return importlib.import_module("generated.models")


@pytest.fixture(scope="module")
def call(package: ModuleType, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Call]:
    """Calls an operation on a running service, and returns the model of its reply."""
    with run_service(tmp_path_factory.mktemp("service")) as service:
        client = package.Client(service.url, httpx_args={"trust_env": False})

        def run(operation: str, **arguments: Any) -> Any:
            module = importlib.import_module(f"generated.api.default.{operation}")
            return module.sync(client=client, **arguments)

        yield run


def tone_file() -> Any:
    return importlib.import_module("generated.types").File(io.BytesIO(sounds.tone(2)), "tone.wav")


def undeclared(model: Any) -> dict[str, Any]:
    """The members of a reply that its schema does not have."""
    return model.additional_properties


@pytest.fixture(scope="module")
def audio_id(call: Call, models: ModuleType) -> str:
    description = call("post_audio", body=tone_file())
    assert isinstance(description, models.Description)
    assert description.frames == 16000
    assert description.bit_depth == 16
    assert undeclared(description) == {}
    return description.id


def test_peaks_of_a_form(call: Call, models: ModuleType) -> None:
    peaks = call("post_peaks", body=models.AudioForm(file=tone_file()), count=4)
    assert isinstance(peaks, models.NativePeaks)
    assert peaks.peaks == pytest.approx([0.5] * 4, abs=0.001)
    assert peaks.links["source"].endswith("/source")
    assert undeclared(peaks) == {}


@pytest.mark.parametrize(
    ("form", "model"),
    [
        ("wavesurfer", "WavesurferPeaks"),
        ("audiowaveform", "AudiowaveformPeaks"),
        ("telegram", "VoiceNotePeaks"),
        ("matrix", "VoiceNotePeaks"),
    ],
)
def test_each_format_of_peaks_has_its_model(
    call: Call, models: ModuleType, audio_id: str, form: str, model: str
) -> None:
    peaks = call("get_audio_id_peaks", id=audio_id, format_=models.GetAudioIdPeaksFormat(form))
    assert isinstance(peaks, getattr(models, model))
    assert undeclared(peaks) == {}


def test_spectrogram(call: Call, models: ModuleType, audio_id: str) -> None:
    spectrogram = call("get_audio_id_spectrogram", id=audio_id, count=3, bands="8")
    assert isinstance(spectrogram, models.NativeSpectrogram)
    assert [len(column) for column in spectrogram.decibels] == [8, 8, 8]
    assert undeclared(spectrogram) == {}


def test_analysis(call: Call, models: ModuleType, audio_id: str) -> None:
    analysis = call("get_audio_id_analysis", id=audio_id)
    assert isinstance(analysis, models.Analysis)
    assert analysis.sample_peak == pytest.approx(-6.02)
    assert analysis.stereo_correlation is None
    assert undeclared(analysis) == {}


def test_a_failed_check(call: Call, models: ModuleType) -> None:
    failed = call("post_check", body=tone_file(), max_true_peak=-12)
    assert isinstance(failed, models.FailedCheck)
    assert failed.code is models.ProblemCode.CHECK_FAILED
    assert [(check.name, check.passed) for check in failed.checks] == [
        ("maxTruePeak", False),
        ("allowWarnings", True),
    ]
    assert isinstance(failed.checks[0].faults[0], models.TimeSpan)
    assert undeclared(failed) == {}


def test_a_problem(call: Call, models: ModuleType, audio_id: str) -> None:
    problem = call("get_audio_id_peaks", id=audio_id, track="2")
    assert isinstance(problem, models.Problem)
    assert problem.option == "track"


def test_a_picture(call: Call, audio_id: str) -> None:
    picture = call("get_audio_id_waveform_png", id=audio_id, width=100)
    assert picture.payload.read(4) == b"\x89PNG"
