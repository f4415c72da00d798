"""Files and folders that harnesses leave beside their results, and that hold no score to read."""

import re
from pathlib import Path

from kg.sources.file import SourceFile

_NEVER_RESULTS = re.compile(
    r"summary_[0-9]{8}_[0-9]{6}\.(?:txt|md)|"
    r"samples_.*\.jsonl|.*_samples\.jsonl|.*_(?:eval_samples|write_out_info|predictions)\.json"
    r"|(?:per_instance_stats|scenario|scenario_state|instances|display_\w+|model_meta)\.json"
    r"|(?:\w+_model.*|training_args)\.bin|events\.out\.tfevents.*"
    r"|.*\.(?:log|out|err|lock|db|sqlite|parquet|arrow|pkl|npy|pt|pth|safetensors|gguf|onnx|model"
    r"|py|pyc|sh|tex|png|jpe?g|svg|tmp|bak|swp)|~\$.*|.*~|thumbs\.db|desktop\.ini",
    re.DOTALL,
)
# Passed over only when no source recognises them, since a result file may have any name.
_USUALLY_NO_RESULTS = re.compile(
    r"(?:readme|licen[cs]e|notice|changelog)(?:\.\w+)?|kg\.toml|corrections\.ya?ml|(?:vocab|merges)\.\w+"
    r"|(?:logs|listing|eval-set|(?:\w+_)?config|tokenizer|special_tokens_map|added_tokens|modules|trainer_state|.*\.index"
    r"|schema|summary|costs|runs|run_specs|runs_to_run_suites|groups|groups_metadata)\.json"
    r"|run_settings\.jsonl|.*\.jinja"
)
_SAMPLE_KEYS = ('"doc_id"', '"sample_id"', '"instance_id"', '"request_states"')
_HELM_CACHES = ("scenarios", "scenario_instances")


def is_side_folder(folder: Path) -> bool:
    name, parent = folder.name, folder.parent
    if name in _HELM_CACHES:
        return (parent / "runs").is_dir() or any(folder.glob("*/data/"))
    if name in ("configs", "logs", "predictions", "results"):  # OpenCompass gathers these in its summary.
        return (parent / "configs").is_dir() and any(parent.glob("summary/summary_*.csv"))
    if name in ("groups", "eval_cache"):
        return parent.parent.name in ("runs", "releases")
    return name in ("__pycache__", "__MACOSX", "node_modules", "prod_env")


def is_side_file_by_name(path: Path) -> bool:
    return bool(_NEVER_RESULTS.fullmatch(path.name.lower()))


def is_side_file(file: SourceFile) -> bool:
    """Whether a file that no source recognises is known to hold no scores."""
    if is_side_file_by_name(file.path) or _USUALLY_NO_RESULTS.fullmatch(file.path.name.lower()):
        return True
    return file.head.lstrip().startswith(("{", "[")) and any(key in file.head for key in _SAMPLE_KEYS)
