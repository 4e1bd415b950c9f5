"""A mark-sweep collector of pairs, as JSON lines with objects. With an argument, it forgets to mark through cdr."""
import json
import random
import sys

FIELDS = ["car"] if len(sys.argv) > 1 else ["car", "cdr"]
heap, roots, marked = {}, {"a": None, "b": None, "c": None}, set()
free = list(range(0x1000, 0x1000 + 16 * 32, 32))


def show(event):
    objects = [{"address": at, "bytes": 32, "class": "Pair", "fields": fields, "colour": "black" if at in marked else "white"}
               for at, fields in heap.items()]
    print(json.dumps({"event": event, "roots": roots, "objects": objects}), flush=True)


def mark(at):
    if at and at not in marked:
        marked.add(at)
        for field in FIELDS:
            mark(heap[at][field])


def collect():
    show("GC start")
    for at in roots.values():
        mark(at)
    show("Mark end")
    for at in set(heap) - marked:
        del heap[at]
        free.append(at)
    marked.clear()
    show("GC end")


random.seed(1)
for _ in range(30):
    root = random.choice(list(roots))
    roots[root] = None
    for _ in range(random.randint(1, 4)):
        if not free:
            collect()
        at = free.pop(0)
        heap[at] = {"car": None, "cdr": roots[root]}
        roots[root] = at
        show("Allocation")
