"""Train the sentiment model from pretrained weights and a prepared dataset, on CUDA if it is available.

`python -m purlieu_tools.training.pipeline CHECKPOINT_DIRECTORY OUTPUT_DIRECTORY` runs this without Purlieu's other
dependencies: it needs torch, transformers, scikit-learn, onnx and onnxruntime.
"""

import logging
import multiprocessing
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import torch

from purlieu_models.sentiment.model import CALIBRATION_FILENAME, NETWORK_FILENAME, TOKENIZER_FILENAME
from purlieu_tools.training.plan import TrainingPlan
from purlieu_tools.training.stages import GENERATED_FILENAME, TrainingRun

type Jobs = dict[Path, Callable[[Path], None]]
"""Independent jobs, keyed by the file or directory that each one writes."""

# One process can't keep a GPU busy with models this small. On a CPU, torch's threads already use every core.
CUDA_PROCESS_COUNT = 4


def train_model(plan: TrainingPlan, checkpoint_directory: Path, output_directory: Path) -> str:
    """Run the jobs whose output is not yet in `checkpoint_directory`, and copy the best student to `output_directory`.

    Returns:
        The name of that student, which has the highest validation score.
    """
    run = TrainingRun(plan, checkpoint_directory)
    teacher_jobs: Jobs = {path: partial(run.train_teacher, seed) for seed, path in enumerate(run.teacher_paths)}
    teacher_jobs[checkpoint_directory / GENERATED_FILENAME] = run.generate_texts
    labelling_jobs: Jobs = {path: partial(run.label_shard, index) for index, path in enumerate(run.shard_paths)}
    student_jobs: Jobs = {
        checkpoint_directory / student.name: partial(run.train_student, student) for student in plan.students
    }

    process_count = CUDA_PROCESS_COUNT if torch.cuda.is_available() else 1
    with ProcessPoolExecutor(process_count, multiprocessing.get_context("spawn"), _configure_logging) as executor:
        for jobs in (teacher_jobs, labelling_jobs, student_jobs):
            futures = [executor.submit(_run_job, job, path) for path, job in jobs.items() if not path.exists()]
            for future in futures:
                future.result()

    best_directory = max(student_jobs, key=run.load_score)
    output_directory.mkdir(parents=True, exist_ok=True)
    for filename in (NETWORK_FILENAME, TOKENIZER_FILENAME, CALIBRATION_FILENAME):
        shutil.copyfile(best_directory / filename, output_directory / filename)
    return best_directory.name


def _run_job(job: Callable[[Path], None], output_path: Path) -> None:
    """Run `job` so that `output_path` exists only if it has finished."""
    temporary_path = output_path.with_name(f"{output_path.name}.partial")
    job(temporary_path)
    temporary_path.replace(output_path)
    torch.cuda.empty_cache()


def _configure_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(processName)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("purlieu_tools").setLevel(logging.INFO)


if __name__ == "__main__":
    print(train_model(TrainingPlan(), *map(Path, sys.argv[1:])))
