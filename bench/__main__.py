import subprocess
import sys

NAMES = (
    "play",
    "odds",
    "fights",
    "commands",
    "imports",
    "refusals",
    "web",
    "encounters",
    "planning",
    "large",
)

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"no benchmark is named {name}; choose from {', '.join(NAMES)}")
    print(f"\n{name}", flush=True)
    # Each in a process of its own, as a child's peak memory starts from that of its parent.
    subprocess.run([sys.executable, "-c", f"from bench.{name} import main; main()"], check=True)
