/* A mark-sweep collector of pairs, with a program that builds lists and drops them. The argument is the port. */
#include "heapspy.h"

#include <stdio.h>
#include <stdlib.h>

enum { PAIRS_PER_TILE = 64, TILES = 512, PAIRS = PAIRS_PER_TILE * TILES, ROOTS = 200 };

typedef struct pair {
    struct pair *next;
    short allocated, marked;
} pair;

static pair heap[PAIRS], *free_list, *roots[ROOTS];
static heapspy *spy;
static heapspy_stream *used, *marked;
static int allocation, gc_start, marking_done, gc_end;

static void walk(heapspy *out, int event, void *data) {
    (void) event, (void) data;
    for (int root = 0; root < ROOTS; root++) heapspy_root(out, "roots", root, roots[root]);
    for (pair *at = heap; at < heap + PAIRS; at++) {
        if (!at->allocated || !heapspy_object(out, at, sizeof(pair), "Pair")) continue;
        heapspy_field(out, "next", at->next);
        heapspy_colour(out, at->marked ? HEAPSPY_BLACK : HEAPSPY_WHITE);
    }
}

static void safepoint(int event) {
    if (heapspy_wants(spy, event)) {
        memset(heapspy_values(used), 0, TILES * sizeof(int32_t));
        memset(heapspy_values(marked), 0, TILES * sizeof(int32_t));
        for (int each = 0; each < PAIRS; each++) {
            heapspy_values(used)[each / PAIRS_PER_TILE] += heap[each].allocated * (int) sizeof(pair);
            heapspy_values(marked)[each / PAIRS_PER_TILE] += heap[each].marked;
        }
    }
    heapspy_safepoint(spy, event);
}

static void collect(void) {
    safepoint(gc_start);
    for (int root = 0; root < ROOTS; root++) {
        for (pair *at = roots[root]; at && !at->marked; at = at->next) at->marked = 1;
    }
    safepoint(marking_done);
    for (pair *at = heap + PAIRS; at-- > heap;) {
        if (!at->marked) {
            at->allocated = 0;
            at->next = free_list;
            free_list = at;
        }
        at->marked = 0;
    }
    safepoint(gc_end);
}

static void push(pair **list) {
    pair *made;
    if (!free_list) collect();
    made = free_list;
    free_list = made->next;
    made->allocated = 1;
    made->next = *list;
    *list = made;
}

int main(int count, char **arguments) {
    heapspy_space *space;
    spy = heapspy_new("Mark-sweep in C");
    allocation = heapspy_add_event(spy, "Allocation");
    gc_start = heapspy_add_event(spy, "GC start");
    marking_done = heapspy_add_event(spy, "Marked");
    gc_end = heapspy_add_event(spy, "GC end");
    space = heapspy_add_space(spy, "Heap", heap, TILES, PAIRS_PER_TILE * sizeof(pair));
    used = heapspy_add_stream(space, "Used", PAIRS_PER_TILE * sizeof(pair), "bytes");
    marked = heapspy_add_stream(space, "Marked", PAIRS_PER_TILE, "pairs");
    heapspy_set_walk(spy, walk, NULL);
    if (heapspy_start(spy, count > 1 ? atoi(arguments[1]) : 3000, 1) < 0) {
        perror("heapspy_start");
        return 1;
    }
    for (int round = 1;; round++) {
        pair **list = &roots[rand() % ROOTS];
        *list = NULL;
        for (int length = rand() % 120; length > 0; length--) push(list);
        if (round % 10 == 0) {
            safepoint(allocation);
            usleep(20000);
        }
    }
}
