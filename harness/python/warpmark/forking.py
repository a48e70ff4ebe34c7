"""Workers that are forked once the slow imports are done.

`ab` starts many workers, and importing PyTorch takes each of them seconds. So there are four kinds
of process. The driver starts the first two, and each of the others is forked by the one above it.

relay     is what the driver takes for a worker. It hands its channel to the server, and ends as
          the real worker does. If no worker is forked for it, it runs the script itself.
server    lives as long as the driver, one for each interpreter. It passes a request on to the
          template for the installed modules that the script begins by importing.
template  has imported those modules and nothing else, and has not started CUDA.
monitor   forks the worker, kills it if the relay is killed, and tells the relay how it ended.
"""

from __future__ import annotations

import ast
import contextlib
import ctypes
import gc
import importlib.machinery
import json
import os
import resource
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from warpmark import script

# The descriptors that the driver gives a relay. The server gets only its end of the second.
_CHANNEL, _TO_SERVER, _FROM_RELAYS = 3, 4, 3
_MESSAGE_BYTES = 1 << 17
_FORKED = b"+"

# Forks share one layout of memory, which can bias times on the host, where fresh processes would
# average it out. That price is paid only to save imports that take at least this long.
_SLOW_IMPORT_SECONDS = 0.5
_CUDA_ERROR_NOT_INITIALIZED = 3


def _is_in(folders: Sequence[str], module: str) -> bool:
    """A bare folder of that name does not count, since an installed package would win."""
    spec = importlib.machinery.PathFinder.find_spec(module.partition(".")[0], folders)
    return bool(spec and spec.loader and spec.origin)


def _leading_imports(path: str) -> list[str]:
    """The installed modules that a script imports before any of its own code can run."""
    try:
        with open(path, "rb") as file:
            tree = ast.parse(file.read())
    except (OSError, SyntaxError, ValueError):
        return []  # Running the script reports it.
    folders = script.local_folders(path)
    modules = []
    for statement in tree.body[1 if ast.get_docstring(tree) else 0 :]:
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            names = [statement.module]
        else:
            break
        if any(_is_in(folders, name) for name in names):
            break
        modules += [name for name in names if name.partition(".")[0] not in sys.stdlib_module_names]
    return modules


def _ask_for_fork(words: Sequence[str], modules: Sequence[str]) -> socket.socket | None:
    """Gives a socket to the worker's monitor, or None if there is no worker."""
    variables = {name: text for name, text in os.environ.items() if name.startswith("WARPMARK_")}
    folders = script.local_folders(words[0])
    request = {"modules": modules, "words": words, "folders": folders, "variables": variables}
    monitor, theirs = socket.socketpair()
    with socket.socket(fileno=_TO_SERVER) as server, theirs, contextlib.suppress(OSError):
        if modules:
            socket.send_fds(server, [json.dumps(request).encode()], [_CHANNEL, theirs.fileno()])
    return monitor if monitor.recv(1) == _FORKED else None


def _relay(words: Sequence[str]) -> NoReturn:
    modules = _leading_imports(words[0])
    monitor = _ask_for_fork(words, modules)
    if not monitor:
        script.run(words, modules)
    os.close(_CHANNEL)
    status = int(monitor.recv(_MESSAGE_BYTES) or -signal.SIGKILL)
    if status < 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status)


def _requests(source: socket.socket) -> Iterator[tuple[bytes, list[int]]]:
    """Each comes with the channel and a socket to the relay, which are closed after its turn."""
    while True:
        message, descriptors, _, _ = socket.recv_fds(source, _MESSAGE_BYTES, 2)
        if not message:
            os._exit(0)
        yield message, descriptors
        for descriptor in descriptors:
            os.close(descriptor)


def _monitor(request: Any, channel: int, relay: int) -> NoReturn:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.write(relay, _FORKED)
    worker = os.fork()
    if not worker:
        os.setsid()
        os.close(relay)
        os.dup2(channel, _CHANNEL)
        os.close(channel)
        os.environ.update(request["variables"])
        script.run(request["words"])
    os.close(channel)

    def kill_worker() -> None:
        for kill in os.kill, os.killpg:
            with contextlib.suppress(ProcessLookupError):
                kill(worker, signal.SIGKILL)

    def watch_relay() -> None:
        os.read(relay, 1)
        kill_worker()

    threading.Thread(target=watch_relay, daemon=True).start()
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    kill_worker()  # What it started must end too.
    status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
    with contextlib.suppress(OSError):
        os.write(relay, str(status).encode())
    os._exit(0)


def _cuda_has_started() -> bool:
    try:
        driver = ctypes.CDLL("libcuda.so.1", mode=os.RTLD_NOLOAD)
    except OSError:
        return False
    status: int = driver.cuDeviceGetCount(ctypes.byref(ctypes.c_int()))
    return status != _CUDA_ERROR_NOT_INITIALIZED


def _import_for_forks(modules: Sequence[str]) -> bool:
    """Whether forking from here is safe and worth its price."""
    start = time.monotonic()
    try:
        script.prepare(modules)
    except BaseException:
        return False  # The script meets the same error, and reports it.
    # Triton hashes its own compiler before its first launch, which takes as long as an import.
    getattr(sys.modules.get("triton.runtime.cache"), "triton_key", int)()
    sys.stdout.flush()
    gc.freeze()
    is_slow = time.monotonic() - start >= _SLOW_IMPORT_SECONDS
    return is_slow and threading.active_count() == 1 and not _cuda_has_started()


def _template(source: socket.socket, modules: Sequence[str]) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if not _import_for_forks(modules):
        return
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    imported = {name for name in sys.modules if "." not in name} - {"__main__"}
    for message, descriptors in _requests(source):
        request = json.loads(message)
        # A revision's own copy of a module must win, though an installed module imported it.
        if not any(_is_in(request["folders"], name) for name in imported) and not os.fork():
            source.close()
            _monitor(request, *descriptors)


def _server() -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # No child is waited for.
    source = socket.socket(fileno=os.dup(_FROM_RELAYS))
    # Nothing that a template opens may take the number that its workers need for their channel.
    os.dup2(sys.stdin.fileno(), _CHANNEL)
    templates: dict[tuple[str, ...], socket.socket] = {}
    for message, descriptors in _requests(source):
        modules = tuple(json.loads(message)["modules"])
        if modules not in templates:
            templates[modules], theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            if not os.fork():
                for other in source, *templates.values():
                    other.close()
                for descriptor in descriptors:
                    os.close(descriptor)
                _template(theirs, modules)
                os._exit(0)
            theirs.close()
        # A template that will not fork has ended. The relay then finds its socket closed.
        with contextlib.suppress(OSError):
            socket.send_fds(templates[modules], [message], descriptors)


def main(words: Sequence[str]) -> None:
    """With a script's path and arguments this is a relay, and with none the server."""
    sys.meta_path.insert(0, script.FrontEnds())
    if words:
        _relay(words)
    _server()
