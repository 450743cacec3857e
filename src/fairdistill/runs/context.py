"""What all the stages of a run share."""

from dataclasses import dataclass, field
from pathlib import Path

from fairdistill.config import ModelConfig, RunConfig, TrainingConfig
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.fleet import Fleet
from fairdistill.runs.data import RunData
from fairdistill.runs.fitting import TeacherFitter
from fairdistill.runs.folder import RunFolder, ScriptVersion
from fairdistill.runs.spending import Spending
from fairdistill.runs.tracking import Tracker
from fairdistill.training.job import source_of


@dataclass
class RunContext:
    config: RunConfig
    folder: RunFolder
    fleet: Fleet
    overwrite: bool = False
    tracker: Tracker | None = None
    scripts: dict[str, ScriptVersion] = field(default_factory=dict)
    """The script that is running, under the name of the stage that it makes."""

    def __post_init__(self) -> None:
        self.data = RunData(self.config, self.folder.record().first_format)
        self.fitter = TeacherFitter(self.config, self.data, self.fleet)
        self.spending = Spending(self.fleet.meter, self.folder.path, read_only=self.folder.read_only)

    def base_of(self, settings: TrainingConfig) -> Checkpoint:
        """Find the model that training starts from, at the commit that the run began with."""
        trusted = settings.trust_remote_code
        return self.fleet.checkpoint(source_of(settings), settings.revision, trust_remote_code=trusted)

    def student_model(self, folder: Path | None = None) -> ModelConfig:
        """Say how to run the untrained student, or the trained one in `folder`."""
        settings = self.config.student
        shared = settings.model_dump(include={"trust_remote_code", "dtype"}) | settings.inference_keys()
        if folder:
            return ModelConfig(name=str(folder.absolute()), alias="the student", **shared)
        return ModelConfig(name=settings.model, revision=settings.revision, adapter=settings.adapter, **shared)
