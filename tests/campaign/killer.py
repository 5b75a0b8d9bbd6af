"""Kills writers at random moments, and checks the file after each. Run as a process of its own."""

import os
import signal
import sys
import time
from pathlib import Path
from random import Random

from woundbook import Campaign

BLAST = {"do": "hit", "who": ["A", "B", "C"], "mortal": 1}


def write(path, pipe):
    with Campaign(path) as campaign:
        os.write(pipe, b"!")
        for _ in range(4):
            campaign.play(BLAST)
            os.write(pipe, b".")
    time.sleep(60)


def main(path, kills):
    with Campaign(path) as campaign:
        campaign.play(BLAST)
        start = time.perf_counter()
        campaign.play(BLAST)
        one_write = time.perf_counter() - start
    rng, entries, in_mid_write = Random(1), 2, 0
    for _ in range(kills):
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                write(path, writer)
            finally:
                os._exit(1)
        os.close(writer)
        with os.fdopen(reader, "rb", buffering=0) as pipe:
            pipe.read(1)
            time.sleep(rng.uniform(0, 4 * one_write))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            acknowledged = entries + len(pipe.readall())
        journal = Path(f"{path}-journal")
        in_mid_write += journal.exists() and any(journal.read_bytes()[:1])
        with Campaign(path) as campaign:
            entries = campaign.log(last=1)[0].id
            wounds = {status.wounds for status in campaign.status().characters.values()}
        assert acknowledged <= entries <= acknowledged + 1, (acknowledged, entries)
        assert wounds == {entries}, (wounds, entries)
    print(in_mid_write)


main(sys.argv[1], int(sys.argv[2]))
