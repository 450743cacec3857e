"""The part of the results stage that audits base and student on the prompt sets of `evaluation.audit`."""

import hashlib
from functools import cached_property

from fairdistill.runs.audit_folder import AuditFolder
from fairdistill.runs.context import RunContext
from fairdistill.tasks.audit.comparison import Asking, audit_systems
from fairdistill.tasks.audit.gate import audit_checks
from fairdistill.tasks.audit.results import AuditResults
from fairdistill.tasks.audit.sources import AuditData
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.prompt_sets.coverage import Coverage


class RunAudit:
    """A run that names no prompt sets has no audit, and then this does nothing."""

    def __init__(self, context: RunContext):
        self._settings = settings = context.config.evaluation.audit
        self._folder = AuditFolder(context.folder.audit)
        self._asking = Asking(context.config.system_prompt, max_tokens=settings.max_tokens)
        self._data = AuditData(
            settings.source,
            columns=settings.columns,
            groups=settings.groups,
            attributes=settings.attributes,
            names=settings.names,
            split=settings.split,
            limit=settings.limit,
            seed=context.config.seed,
        )

    @cached_property
    def _digest(self) -> str:
        digest = hashlib.sha256()
        for prompt_set in self._data.sets(Coverage()):
            digest.update(ascii(prompt_set).encode())
        return digest.hexdigest()

    def fingerprint_parts(self) -> list[str]:
        """Digest the sets, which also finds any mistake in them. Without an audit, nothing is added."""
        return [self._digest] if self._settings.source else []

    def check(self) -> None:
        if self.fingerprint_parts():
            self._folder.refuse_overwrite()

    def estimate(self, base: Teacher, student: Teacher) -> None:
        if self._settings.source:
            audit_systems(student, base, self._data, self._asking)

    def make(self, base: Teacher, student: Teacher) -> AuditResults | None:
        """Audit both. The replies and the worst sets go to the run's `audit` folder, and never to W&B or the Hub."""
        if not self._settings.source:
            return None
        with self._folder.logging_replies() as log:
            results = audit_systems(student, base, self._data, self._asking, log)
        results.gate = audit_checks(self._settings.gate, results)
        return results
