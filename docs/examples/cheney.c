/*
 * Cheney's copying collector, with a program that builds lists of pairs and drops them.
 * The first argument is the port. With a second, the collector misses its last root.
 */
#include "heapspy.h"

#include <stdio.h>
#include <stdlib.h>

enum { PAIRS = 16, ROOTS = 4 };

typedef struct pair {
    struct pair *forward, *car, *cdr;
} pair;

static pair spaces[2][PAIRS], *space = spaces[0], *top = spaces[0], *stack[ROOTS];
static heapspy *spy;
static int allocation, gc_start, gc_end, scanned_roots = ROOTS;

static void walk(heapspy *out, int event, void *data) {
    (void) event, (void) data;
    for (int root = 0; root < ROOTS; root++) heapspy_root(out, "stack", root, stack[root]);
    for (pair *at = space; at < top && heapspy_object(out, at, sizeof(pair), "Pair"); at++) {
        heapspy_field(out, "car", at->car);
        heapspy_field(out, "cdr", at->cdr);
    }
}

static pair *copy(pair *old) {
    if (old && !old->forward) {
        *top = *old;
        old->forward = top++;
    }
    return old ? old->forward : NULL;
}

static void collect(void) {
    heapspy_safepoint(spy, gc_start);
    space = top = spaces[space == spaces[0]];
    for (int root = 0; root < scanned_roots; root++) stack[root] = copy(stack[root]);
    for (pair *scan = space; scan < top; scan++) {
        scan->car = copy(scan->car);
        scan->cdr = copy(scan->cdr);
    }
    heapspy_safepoint(spy, gc_end);
}

static void push(int root) {
    if (top == space + PAIRS) collect();
    *top = (pair) {NULL, NULL, stack[root]};
    stack[root] = top++;
    heapspy_safepoint(spy, allocation);
}

int main(int count, char **arguments) {
    spy = heapspy_new("Cheney in C");
    allocation = heapspy_add_event(spy, "Allocation");
    gc_start = heapspy_add_event(spy, "GC start");
    gc_end = heapspy_add_event(spy, "GC end");
    heapspy_add_space(spy, "Space 0", spaces[0], PAIRS, sizeof(pair));
    heapspy_add_space(spy, "Space 1", spaces[1], PAIRS, sizeof(pair));
    heapspy_set_walk(spy, walk, NULL);
    if (heapspy_start(spy, count > 1 ? atoi(arguments[1]) : 3000, 1) < 0) {
        perror("heapspy_start");
        return 1;
    }
    scanned_roots -= count > 2;
    for (int round = 0; round < 100; round++) {
        int root = round % (ROOTS - 1);
        stack[root] = NULL;
        for (int length = 1 + round % 4; length > 0; length--) push(root);
        /* The last root shares the tail of a list. */
        stack[ROOTS - 1] = stack[root]->cdr;
    }
    heapspy_stop(spy);
    return 0;
}
