"""The few answers that have changed on purpose since they were recorded."""

import copy
import re
from typing import Any

# A failure in a report is now followed by what would mend it.
REMEDIES = {
    "At 0:02.50.": "Lower it by 4.4 dB.",
    "At 0:01.20 to 0:01.90.": "Shorten each such silence to 0.5 s.",
    "must be at least 0.4 s.": "Lengthen it by 0.28 s.",
}

RELEASED_UNPLAYED_COLOR = "8a8f9859"


def asked(case: dict[str, Any]) -> dict[str, Any]:
    """The case as it is run today: it names the unplayed colour that was the default."""
    request, command = case.get("request", ""), case.get("command", [])
    if re.search(r"/waveform\.\w+\?.*(time=|progress=|idle)", request):
        if "unplayedColor" not in request:
            return {**case, "request": f"{request}&unplayedColor={RELEASED_UNPLAYED_COLOR}"}
    elif command[:1] == ["waveform"] and {"--time", "--progress"} & set(command):
        return {**case, "command": [*command, "--unplayed-color", RELEASED_UNPLAYED_COLOR]}
    return case


def expected(case: dict[str, Any]) -> dict[str, Any]:
    """The recorded answer, with those changes made to it."""
    answer: dict[str, Any] = copy.deepcopy(case["answer"])
    # A link preview is now a card, except for a token that gives no right to the tags.
    if "token=" not in answer.get("page", {}).get("og:image", "token="):
        del answer["page"]["og:image"]
    # A reply's token now lists `card` too. Other cases show that the released tokens still work.
    if isinstance(answer.get("json"), dict):
        answer["json"].pop("token", None)
    match case.get("command"):
        case ["check", *_, "--report", "junit"]:
            answer["xml"] = with_remedies(answer["xml"])
        case ["check", *_, "--report", "github"]:
            *annotations, totals = with_remedies(answer["text"]).splitlines(keepends=True)
            answer["text"] = "".join([totals, *annotations])
        # The reports for people have a new layout, which WavecrestReportsTests covers.
        case ["check", *_, "--report", "table"]:
            del answer["text"]
        case ["check", *_, "-o", "out.md"]:
            del answer["files"]["out.md"]["text"]
    return answer


def with_remedies(report: str) -> str:
    for failure, remedy in REMEDIES.items():
        report = report.replace(failure, f"{failure} {remedy}")
    return report
