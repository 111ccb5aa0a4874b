"""The models and hyperparameters of a training run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StudentPlan:
    """A candidate for export: a pretrained BERT encoder, and the part of it that remains after pruning."""

    name: str
    encoder: str
    layer_indices: tuple[int, ...]
    neuron_count: int


@dataclass(frozen=True)
class TrainingPlan:
    """The settings of every stage. All students must share a tokenizer, because they read the same batches."""

    teacher_encoder: str = "FacebookAI/roberta-large"
    teacher_count: int = 3
    teacher_epoch_count: int = 3
    teacher_learning_rate: float = 2e-5
    teacher_batch_tokens: int = 1536

    generator: str = "HuggingFaceTB/SmolLM2-360M"
    generated_counts: tuple[int, int, int] = (130_000, 80_000, 20_000)
    """The number of samples in the style of the synthetic, SentiHood and real examples, before deduplication."""
    generation_batch_size: int = 10_000

    augmented_epoch_count: int = 3
    """The number of labelled epochs, each with new augmentations, in the distillation text."""
    shard_count: int = 4
    labelling_batch_tokens: int = 32_768

    students: tuple[StudentPlan, ...] = (
        StudentPlan("e5-7x768", "intfloat/e5-small-v2", (0, 1, 3, 5, 7, 9, 11), 768),
        StudentPlan("minilm-6x1024", "sentence-transformers/all-MiniLM-L6-v2", (0, 1, 2, 3, 4, 5), 1024),
    )
    student_epoch_count: int = 6
    """The number of epochs after pruning. There is one more before it."""
    student_learning_rate: float = 3.5e-4
    student_batch_tokens: int = 12_288
