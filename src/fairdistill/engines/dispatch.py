"""Gives each local model of a wave its turn. Those that are awake together work at the same time."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Engine
from fairdistill.engines.residents import Residents, StartFailed, Wave

Work = Callable[[Model, Engine], None]


def dispatch(residents: Residents, models: Sequence[Model], work: Work, calls: int, failed: threading.Event) -> None:
    """Call `work` once for each model, and stop early once `failed` is set. `calls` is the most that one will make."""
    waiting = sorted(models, key=lambda model: not residents.is_awake(model))
    running: dict[Future[None], Model] = {}

    def take_turn(model: Model) -> None:
        if not failed.is_set():
            work(model, residents.engine(model))

    def finish(model: Model, turn: Callable[[], None]) -> None:
        try:
            turn()
        except StartFailed as error:
            residents.go_plain(model, error)
            waiting.insert(0, model)

    try:
        while running or (waiting and not failed.is_set()):
            ready = [] if failed.is_set() else residents.admit(waiting, running.values(), Wave(models, calls))
            waiting[:] = [model for model in waiting if not any(model is other for other in ready)]
            apart = [model for model in ready if (running or len(ready) > 1) and _can_run_apart(model, residents)]
            for model in sorted(apart, key=lambda model: (model.provider == "hf", residents.is_running(model))):
                if model.provider == "hf" and not residents.is_running(model):
                    # Loading changes torch's default dtype for all threads, so no other such model may be at work.
                    wait([future for future, other in running.items() if other.provider == "hf"])
                    residents.engine(model)
            running |= {_in_a_thread(take_turn, model): model for model in apart}
            here = [model for model in ready if not any(model is other for other in apart)]
            for model in here:
                finish(model, lambda: take_turn(model))  # noqa: B023
            for future in wait(running, 0 if here else None, FIRST_COMPLETED).done:
                finish(running.pop(future), future.result)
    except BaseException as error:
        failed.set()
        if isinstance(error, Exception):
            wait(running)  # The others finish the chunk that they are on, and it is cached.
        elif running:
            residents.close()
        raise


def _can_run_apart(model: Model, residents: Residents) -> bool:
    """One transformers model takes all the cores of a CPU, and a user's engine need not be safe in a thread."""
    return model.provider == "vllm" or (model.provider == "hf" and len(residents.gpus) > 1)


def _in_a_thread(turn: Callable[[Model], None], model: Model) -> Future[None]:
    """An executor's threads would keep an interrupted process alive until their models had loaded."""
    future: Future[None] = Future()

    def run() -> None:
        try:
            turn(model)
            future.set_result(None)
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
