"""Convert the network's logits to calibrated probabilities, and threshold those into opinions."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from purlieu_models.sentiment.labels import ASPECTS, Finding


@dataclass(frozen=True)
class Calibration:
    """The calibration parameters of one labelling convention, fitted on held-out sentences."""

    temperature: float = 1.0
    none_bias: float = 0.0
    """Subtracted from the logit of "none", so a larger value increases recall."""
    threshold: float = 0.5
    """The probability that an opinion must exceed to be reported."""

    def compute_probabilities(self, logits: np.ndarray) -> np.ndarray:
        """Apply the bias, the temperature and a softmax over the last axis of `logits`."""
        scaled_logits = (logits.astype(float) - [self.none_bias, 0, 0]) / self.temperature
        exponentials = np.exp(scaled_logits - scaled_logits.max(axis=-1, keepdims=True))
        return exponentials / exponentials.sum(axis=-1, keepdims=True)

    def decode_findings(self, probabilities: np.ndarray) -> list[Finding]:
        """Return the opinions above `threshold` in one place's `probabilities`, of shape (aspects, classes)."""
        polarity_probabilities = probabilities[:, 1:]
        return [
            Finding(
                aspect=ASPECTS[aspect_index],
                polarity="negative" if polarity_index else "positive",
                confidence=float(polarity_probabilities[aspect_index, polarity_index]),
            )
            for aspect_index, polarity_index in np.argwhere(polarity_probabilities > self.threshold)
        ]


def load_calibrations(path: Path) -> dict[str, Calibration]:
    """Load a model's calibration.json, keyed by convention."""
    return {
        convention: Calibration(
            temperature=parameters.get("temperature", Calibration.temperature),
            none_bias=parameters.get("none_bias", Calibration.none_bias),
            threshold=parameters.get("threshold", Calibration.threshold),
        )
        for convention, parameters in json.loads(path.read_bytes()).items()
    }


def save_calibrations(path: Path, calibrations: dict[str, Calibration]) -> None:
    """Write `calibrations`, keyed by convention, in the format of `load_calibrations`."""
    content = {
        convention: {
            "temperature": calibration.temperature,
            "none_bias": calibration.none_bias,
            "threshold": calibration.threshold,
        }
        for convention, calibration in calibrations.items()
    }
    path.write_text(json.dumps(content, indent=2) + "\n")
