"""A GCspy server from protocol.md alone. It serves one client four tiles, and prints its port first."""
import select
import socket
import struct
import sys

PAUSE, PAUSED, RESUME, STEP, LEAVE, SHUTDOWN, STREAM, EVENT, FILTERS, COUNTS, SUMMARY = 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12


def text(words):
    return words.encode() + b"\0"


def send(body):
    client.sendall(struct.pack(">i", len(body)) + body)


def command(tag, body=b""):
    send(struct.pack(">ib", 666666, tag) + body + struct.pack(">bi", 0, -666))


def receive():
    length = client.recv(4, socket.MSG_WAITALL)
    if len(length) < 4:
        sys.exit()
    return client.recv(struct.unpack(">i", length)[0], socket.MSG_WAITALL)


def tags(message):
    at = 4
    while message[at] != 0:
        yield message[at]
        # This server sends every event, so it passes over the filters.
        at += 3 + 10 * struct.unpack_from(">h", message, at + 1)[0] if message[at] == FILTERS else 1


def obey():
    """Returns when the heap may go on to its next safepoint."""
    global state
    while True:
        if state == "asked":
            command(PAUSED)
            state = "paused"
        if state == "running" and not select.select([client], [], [], 0.01)[0]:
            return
        for tag in tags(receive()):
            if tag == LEAVE:
                command(SHUTDOWN)
                sys.exit()
            elif tag == STEP and state == "paused":
                return
            elif tag == PAUSE and state == "running":
                state = "asked"
            elif tag == RESUME:
                state = "running"


listener = socket.create_server(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 3000))
print(listener.getsockname()[1], flush=True)
client = listener.accept()[0]
state = "asked" if receive()[-1] == 1 else "running"
send(text("GCspy666") + struct.pack(">i", 1) + text("Toy"))
send(struct.pack(">h", 1) + text("") + struct.pack(">h", 1) + text("Tick"))
stream = (struct.pack(">bb", 0, 0) + text("Used") + struct.pack(">iiii", 0, 100, 0, 0) + text("") + text(" bytes")
          + struct.pack(">bbb3Bb", 3, 1, 0, 0, 0, 255, 0))
send(struct.pack(">h", 0) + text("Heap") + text("Toy") + text("Block ") + text("") + struct.pack(">i", 4) + text("Unused")
     + struct.pack(">?h", True, 1) + stream + 4 * text(""))
for count in range(1, 1001):
    obey()
    values = [max(0, min(100, 150 * count % 450 - 100 * tile)) for tile in range(4)]
    command(STREAM, struct.pack(">bbi4b", 0, 0, 4, *values))
    command(SUMMARY, struct.pack(">bbi2i", 0, 0, 2, sum(values), 400))
    command(COUNTS, struct.pack(">ii", 1, count))
    command(EVENT, struct.pack(">bii", 0, 10, 0))
command(SHUTDOWN)
