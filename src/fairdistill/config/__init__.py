"""Typed run configs."""

from fairdistill.config.loading import built_in_configs, flattened, load_config
from fairdistill.config.schema import (
    BmilConfig,
    DataConfig,
    ModelConfig,
    Probe,
    RouterConfig,
    RunConfig,
    RuntimeConfig,
    StudentConfig,
    TeacherConfig,
    TrainingConfig,
)

__all__ = [
    "BmilConfig",
    "DataConfig",
    "ModelConfig",
    "Probe",
    "RouterConfig",
    "RunConfig",
    "RuntimeConfig",
    "StudentConfig",
    "TeacherConfig",
    "TrainingConfig",
    "built_in_configs",
    "flattened",
    "load_config",
]
