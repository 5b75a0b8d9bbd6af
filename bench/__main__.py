import sys
from importlib import import_module

NAMES = ("play", "odds", "commands", "imports", "web")

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"no benchmark is named {name}; choose from {', '.join(NAMES)}")
    print(f"\n{name}")
    import_module(f"bench.{name}").main()
