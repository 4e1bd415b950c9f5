/* Feeds the C server mutations of what a client sends, with no socket. Usage: input COUNT SECONDS, whichever ends first. */
#include "heapspy.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define START(length) 0, 0, 0, length, 0x00, 0x0a, 0x2c, 0x2a
#define END 0, 0xff, 0xff, 0xfd, 0x66

static const uint8_t conversation[] = {
    0, 0, 0, 14, 'G', 'C', 's', 'p', 'y', '6', '6', '6', 0, 0, 0, 0, 1, 1,
    START(10), HEAPSPY_TAG_STEP_, END,
    START(12), HEAPSPY_TAG_EXTEND_, 1, 0, END,
    START(32), HEAPSPY_TAG_FILTERS_, 0, 2, 1, 0, 0, 0, 5, 0, 0, 0, 0, 3, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, END,
    START(11), HEAPSPY_TAG_RESUME_, HEAPSPY_TAG_PAUSE_, END,
    START(10), HEAPSPY_TAG_LEAVE_, END
};

static uint64_t seed = 1;

static size_t below(size_t limit) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (size_t) (seed >> 33) % limit;
}

static size_t mutate(uint8_t *bytes, size_t length, size_t room) {
    size_t at = below(length), from = below(length), count = below(length - (at > from ? at : from));
    switch (below(5)) {
    case 0:
        bytes[at] = (uint8_t) below(256);
        return length;
    case 1:
        bytes[at] = (uint8_t) (bytes[at] + below(5) - 2);
        return length;
    case 2:
        memmove(bytes + at, bytes + from, count);
        return length;
    case 3:
        if (length + count > room) return length;
        memmove(bytes + at + count, bytes + at, length - at);
        return length + count;
    default:
        return at + 1;
    }
}

/* In pieces, as from a socket. */
static int feed(heapspy *spy, const uint8_t *bytes, size_t length) {
    int outcome = HEAPSPY_GO_ON_;
    for (size_t at = 0, piece; at < length && outcome == HEAPSPY_GO_ON_; at += piece) {
        size_t room = sizeof spy->in - spy->received;
        assert(room > 0 && room <= sizeof spy->in);
        piece = 1 + below(length - at < room ? length - at : room);
        memcpy(spy->in + spy->received, bytes + at, piece);
        spy->received += piece;
        outcome = heapspy_digest_(spy);
        for (int event = 0; event < spy->event_count && spy->greeted; event++) {
            assert(spy->filters[event].period >= 1 && (unsigned) spy->filters[event].delay_ms <= 10000);
        }
    }
    heapspy_dismiss_(spy, outcome == HEAPSPY_LEAVING_);
    assert(!heapspy_wants(spy, 0));
    heapspy_safepoint(spy, 0);
    return outcome;
}

int main(int argc, char **argv) {
    heapspy *spy = heapspy_new("Input");
    int64_t end = heapspy_micros_() + 1000000 * atoll(argv[argc - 1]);
    long long count = atoll(argv[1]), inputs = 0, outcomes[3] = {0, 0, 0};
    uint8_t bytes[4096];
    heapspy_add_event(spy, "GC start");
    heapspy_add_event(spy, "GC end");
    heapspy_add_stream(heapspy_add_space(spy, "Heap", NULL, 2, 16), "Used", 16, "bytes");
    assert(feed(spy, conversation, sizeof conversation) == HEAPSPY_LEAVING_);
    for (; inputs < count && heapspy_micros_() < end; inputs++) {
        size_t length = sizeof conversation;
        memcpy(bytes, conversation, length);
        for (size_t changes = 1 + below(6); changes > 0; changes--) length = mutate(bytes, length, sizeof bytes);
        outcomes[feed(spy, bytes, length)]++;
    }
    printf("%lld inputs: %lld went on, %lld were dropped, %lld left\n", inputs, outcomes[0], outcomes[1], outcomes[2]);
    return 0;
}
