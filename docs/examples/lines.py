"""A heap of 400 blocks that fills and is thinned out, as JSON lines."""
import json
import random
import time

used = [0] * 400


def show(event, **more):
    heap = {"name": "Heap", "streams": [{"name": "Used", "values": used, "max": 4096, "unit": "bytes"}]}
    print(json.dumps({"event": event, "timeMs": 1000 * (time.monotonic() - began), "spaces": [heap], **more}), flush=True)


began = time.monotonic()
for _ in range(10):
    for block in range(400):
        used[block] = 4096
        if block % 20 == 0:
            show("Allocation")
            time.sleep(0.01)
    before, start = sum(used), time.monotonic()
    used = [random.choice([0, 0, 0, 512, 3072]) for _ in used]
    pause = 1000 * (time.monotonic() - start)
    show("GC end", collection={"scope": "full", "pauseMs": pause, "usedBefore": before, "usedAfter": sum(used)})
