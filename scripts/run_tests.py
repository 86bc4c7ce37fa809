"""Sets up what the tests need, and runs them. `--quick` leaves out PyTorch, browsers and slow tests."""

import sys

from environment import PYTHON, ROOT, prepare, wait_for

if __name__ == "__main__":
    arguments = [argument for argument in sys.argv[1:] if argument != "--quick"]
    if "--quick" in sys.argv:
        prepare(["test"])
        arguments += ["-m", "not training and not browser and not slow"]
    else:
        prepare(["test", "dev", "train"], browsers=True)
    sys.exit(wait_for([str(PYTHON), "-m", "pytest", "-n2", "--dist=worksteal", *arguments], ROOT))
