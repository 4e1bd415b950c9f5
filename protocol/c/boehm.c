/*
 * Shows the heap of any program that uses Boehm's collector, with no change to it. For Linux.
 *
 *     cc -O2 -shared -fPIC -o spy.so protocol/c/boehm.c -lgc -lpthread
 *     HEAPSPY_PORT=3000 HEAPSPY_WAIT=1 LD_PRELOAD=$PWD/spy.so guile program.scm
 */
#include "heapspy.h"

#include <gc/gc.h>
#include <gc/gc_mark.h>
#include <stdio.h>
#include <stdlib.h>

enum { BLOCK = 4096, SLOTS = 1 << 21, LAST_KNOWN_KIND = 3 };

static heapspy *spy;
static heapspy_space *heap;
static heapspy_stream *used, *sizes, *kinds;
static int gc_start, gc_end, collecting;
static pid_t host;

/* The collector does not list its blocks. These are all that it has been seen to have, each with its tile for good. */
static uintptr_t *blocks, *seen;
static size_t block_count;

static void note(uintptr_t block) {
    size_t slot = block / BLOCK % SLOTS;
    while (seen[slot] != 0 && seen[slot] != block) slot = (slot + 1) % SLOTS;
    if (seen[slot] == 0 && block_count < HEAPSPY_MOST_TILES) seen[slot] = blocks[block_count++] = block;
}

static void search(uintptr_t from, uintptr_t to) {
    uintptr_t least = (uintptr_t) GC_least_plausible_heap_addr / BLOCK * BLOCK;
    uintptr_t greatest = (uintptr_t) GC_greatest_plausible_heap_addr;
    for (uintptr_t block = from > least ? from : least; block < to && block < greatest; block += BLOCK) {
        if (GC_base((void *) block)) note(block);
    }
}

/* The heap's parts may lie terabytes apart, so only what is mapped for writing is searched. This may not call malloc. */
static void find_blocks(void) {
    char text[4096];
    uintptr_t bounds[2] = {0, 0};
    int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC), column = 0;
    ssize_t count;
    while (maps >= 0 && ((count = read(maps, text, sizeof text)) > 0 || (count < 0 && errno == EINTR))) {
        for (ssize_t at = 0; at < count; at++) {
            char next = text[at];
            if (next == '\n') {
                bounds[0] = bounds[1] = 0;
                column = 0;
            } else if (column < 2 && next != '-' && next != ' ') {
                bounds[column] = bounds[column] << 4 | (uintptr_t) (next <= '9' ? next - '0' : next - 'a' + 10);
            } else if (column++ == 3 && next == 'w') {
                search(bounds[0], bounds[1]);
            }
        }
    }
    if (maps >= 0) close(maps);
}

static int32_t bytes_in(char *block, char *first, size_t size, int only_marked) {
    size_t bytes = 0;
    if (size > BLOCK / 2) {
        bytes = only_marked && !GC_is_marked(first) ? 0 : (size_t) (first + size - block);
        return bytes < BLOCK ? (int32_t) bytes : BLOCK;
    }
    for (char *object = block; object + size <= block + BLOCK; object += size) {
        if (!only_marked || GC_is_marked(object)) bytes += size;
    }
    return (int32_t) bytes;
}

static void describe(size_t tile, int only_marked) {
    char *block = (char *) blocks[tile], *first = (char *) GC_base(block);
    size_t size = 0;
    int kind = first ? GC_get_kind_and_size(first, &size) : -1;
    int apart = tile > 0 && blocks[tile - 1] + BLOCK != blocks[tile];
    int goes_on = first && first + size > block + BLOCK && tile + 1 < block_count && blocks[tile + 1] == blocks[tile] + BLOCK;
    heapspy_values(used)[tile] = first ? bytes_in(block, first, size, only_marked) : 0;
    heapspy_values(sizes)[tile] = size < BLOCK ? (int32_t) size : BLOCK;
    heapspy_values(kinds)[tile] = 1 + (kind > LAST_KNOWN_KIND ? LAST_KNOWN_KIND + 1 : kind);
    heapspy_control(heap)[tile] = (uint8_t) (HEAPSPY_USED | (apart ? HEAPSPY_SEPARATOR : 0) | (goes_on ? HEAPSPY_LINK : 0));
}

/* A sum of sizes would mean nothing. */
static void summarise_sizes(void) {
    int64_t sum = 0, in_use = 0;
    for (size_t tile = 0; tile < block_count; tile++) {
        sum += heapspy_values(sizes)[tile];
        in_use += heapspy_values(sizes)[tile] > 0;
    }
    heapspy_summary(sizes, in_use > 0 ? sum / in_use : 0, 0);
}

static void report(int event) {
    int error = errno;
    if (heapspy_wants(spy, event)) {
        find_blocks();
        if (heapspy_resize(heap, NULL, block_count) == 0) {
            for (size_t tile = 0; tile < block_count; tile++) describe(tile, event == gc_end);
            summarise_sizes();
        }
        heapspy_info(heap, block_count == HEAPSPY_MOST_TILES ? "Only the first 4 GB of blocks are shown."
                : event == gc_end ? "Used is the marked objects. An object of 4096 bytes may be larger."
                : "Used is an upper bound: before marking, the collector does not tell which of a block's objects are free.");
    }
    heapspy_safepoint(spy, event);
    errno = error;
}

static void finish(void) {
    /* A child of fork may have inherited the collector's lock, which this takes. */
    if (getpid() == host) {
        GC_set_on_collection_event(NULL);
        heapspy_stop(spy);
    }
}

static void start(void) {
    const char *port = getenv("HEAPSPY_PORT"), *wait = getenv("HEAPSPY_WAIT");
    char *rest = NULL;
    long number = port ? strtol(port, &rest, 10) : 3000;
    host = getpid();
    blocks = (uintptr_t *) heapspy_map_(HEAPSPY_MOST_TILES * sizeof *blocks);
    seen = (uintptr_t *) heapspy_map_(SLOTS * sizeof *seen);
    spy = blocks && seen ? heapspy_new("Boehm GC") : NULL;
    gc_start = heapspy_add_event(spy, "GC start");
    gc_end = heapspy_add_event(spy, "GC end");
    heap = heapspy_add_space(spy, "Heap", NULL, 0, BLOCK);
    used = heapspy_add_stream(heap, "Used", BLOCK, "bytes");
    sizes = heapspy_add_stream(heap, "Object size", BLOCK, "B");
    kinds = heapspy_add_enum(heap, "Kind", "Free,Pointer-free,Normal,Uncollectable,Pointer-free uncollectable,Other");
    if ((rest && *rest) || number < 1 || number > 65535) {
        fprintf(stderr, "heapspy: HEAPSPY_PORT is no port from 1 to 65535. The program runs unwatched.\n");
    } else if (heapspy_start(spy, (int) number, wait && strcmp(wait, "1") == 0) < 0) {
        fprintf(stderr, "heapspy: cannot listen on port %ld: %s. The program runs unwatched.\n", number, strerror(errno));
    } else {
        atexit(finish);
    }
}

/* The server starts with the first collection, so that a shell or another program on the way does not take the port. */
static void GC_CALLBACK on_event(GC_EventType type) {
    if (type == GC_EVENT_START && host == 0) start();
    /* An incremental collection has no event for its start. */
    if ((type == GC_EVENT_START || type == GC_EVENT_MARK_START) && !collecting) {
        collecting = 1;
        report(gc_start);
    } else if (type == GC_EVENT_RECLAIM_END) {
        collecting = 0;
        report(gc_end);
    }
}

__attribute__((constructor)) static void install(void) {
    GC_set_on_collection_event(on_event);
}
