import os
import subprocess
import sys


def test_running_a_model_leaves_no_trace_of_telemetry(tmp_path):
    """With its telemetry on, onnxruntime stores a device id and a queue of events in the home."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_", "CI"))}
    program = "import quoth; assert quoth.ask('Where is the key?', 'The key is under the mat.')"
    subprocess.run(
        [sys.executable, "-c", program], env=inherited | {"HOME": str(tmp_path)}, check=True
    )
    assert list(tmp_path.iterdir()) == []
