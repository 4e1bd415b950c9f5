/*
 * A copying, a mark-sweep and a generational collector, each of which can be given one bug, under a random program.
 * Usage: collectors COLLECTOR BUG SEED IDS. It prints its port, and at the end the first bad safepoint or -1.
 *
 * It knows that safepoint by itself: each pointer has a shadow with the id that the program meant, which no collector reads.
 */
#include "heapspy.h"

#include <stdio.h>
#include <stdlib.h>

enum { CELLS = 96, NURSERY = 24, ROOTS = 6, FIELDS = 3, WEAK = FIELDS - 1, CLASSES = 40, STEPS = 500 };

typedef struct cell {
    struct cell *forward, *fields[FIELDS];
    size_t bytes;
    int id, meant[FIELDS], colour, in_use, remembered;
} cell;

/* The copying collector has two halves. The generational one has those for its old objects, and the nursery. */
static cell halves[2][CELLS], nursery[NURSERY], *half = halves[0], *top = halves[0], *young_top = nursery;
static cell *roots[ROOTS], *free_list, *grey[CELLS], *twice_listed;
static int meant_by_roots[ROOTS], greys, ids, collections, marking, safepoints, gives_ids;
static const char *collector, *bug;
static uint64_t seed;
static heapspy *spy;
static int statement, gc_start, mark_end, gc_end;

static int is(const char *name, const char *wanted) {
    return strcmp(name, wanted) == 0;
}

/* A bug waits until a few collections have gone well. */
static int has(const char *wanted) {
    return collections >= 3 && is(bug, wanted);
}

static int below(int limit) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (int) (seed >> 33) % limit;
}

static int is_young(const cell *at) {
    return at >= nursery && at < nursery + NURSERY;
}

static int is_object(const cell *at) {
    const cell *first = is_young(at) ? nursery : half;
    if (at < first || at >= (is_young(at) ? young_top : top) || (size_t) ((const char *) at - (const char *) first) % sizeof *at != 0) return 0;
    return at->in_use;
}

/* ---- What heapspy is told */

static int list(cell *at) {
    static const char *const names[] = {"left", "right", "cache"};
    char type[16];
    snprintf(type, sizeof type, "Type%d", at->id % CLASSES);
    if (!heapspy_object(spy, at, at->bytes, type)) return 0;
    if (gives_ids) heapspy_id(spy, (uint64_t) at->id);
    if (is(collector, "mark-sweep")) heapspy_colour(spy, at->colour);
    if (at->remembered) heapspy_remembered(spy, at);
    for (int field = 0; field < FIELDS; field++) heapspy_field(spy, names[field], at->fields[field]);
    heapspy_kind(spy, HEAPSPY_WEAK);
    return 1;
}

static void walk(heapspy *server, int event, void *data) {
    (void) server, (void) event, (void) data;
    for (int root = 0; root < ROOTS; root++) heapspy_root(spy, "stack", root, roots[root]);
    if (is(collector, "generational")) heapspy_remembered(spy, NULL);
    if (marking > 1) heapspy_program_ran(spy);
    for (cell *at = half; at < top; at++) {
        if (at->in_use) list(at);
    }
    for (cell *at = nursery; at < young_top; at++) list(at);
    while (twice_listed && list(twice_listed)) {
    }
}

/* ---- The second opinion */

static int leads_astray(const cell *owner, const cell *target, int meant, int weak, int event, char *seen) {
    if (!target) return meant != 0 && !weak && event != mark_end;
    if (!is_object(target) || target->id != meant) return event != mark_end;
    if (event == mark_end ? !weak && target->colour == HEAPSPY_WHITE : owner && !weak && is_young(target) && !is_young(owner) && !owner->remembered) {
        return 1;
    }
    if ((weak && event == mark_end) || seen[meant]++) return 0;
    for (int field = 0; field < FIELDS; field++) {
        if (leads_astray(target, target->fields[field], target->meant[field], field == WEAK, event, seen)) return 1;
    }
    return 0;
}

static int is_corrupt(int event) {
    static char seen[1 << 16];
    memset(seen, 0, (size_t) ids + 1);
    for (cell *at = half; at < top && event != mark_end; at++) {
        if (at->in_use && (at->bytes != sizeof *at || (seen[at->id]++ && has("no-forwarding")))) return 1;
    }
    memset(seen, 0, (size_t) ids + 1);
    for (int root = 0; root < ROOTS; root++) {
        if (leads_astray(NULL, roots[root], meant_by_roots[root], 0, event, seen)) return 1;
    }
    return twice_listed != NULL;
}

static void finish(int first_bad) {
    heapspy_stop(spy);
    printf("%d\n", first_bad);
    exit(0);
}

static void safepoint(int event) {
    heapspy_safepoint(spy, event);
    if ((!marking || event != statement) && is_corrupt(event)) finish(safepoints);
    safepoints++;
}

/* ---- Copying, which is also how the generational collector promotes, and collects everything */

static int condemns_old, twins;

static int is_condemned(const cell *at) {
    return at && (is_young(at) || (condemns_old && (at < half || at >= half + CELLS)));
}

static cell *copy(cell *old) {
    if (!is_condemned(old)) return old;
    if (!old->forward || (has("no-forwarding") && twins++ == 0)) {
        *top = *old;
        top->forward = NULL;
        top->remembered = 0;
        old->forward = top++;
    }
    return old->forward;
}

static void scan(cell *at) {
    for (int field = has("missed-field") ? 1 : 0; field < WEAK; field++) at->fields[field] = copy(at->fields[field]);
}

static void evacuate(int everything) {
    cell *old_top = top, *first;
    condemns_old = everything;
    if (everything) half = top = halves[half == halves[0]];
    first = top;
    for (int root = has("missed-root") ? 1 : 0; root < ROOTS; root++) roots[root] = copy(roots[root]);
    for (cell *at = half; !everything && at < old_top; at++) {
        if (at->remembered && !has("remembered-set-ignored")) scan(at);
        at->remembered = 0;
    }
    for (cell *at = first; at < top; at++) scan(at);
    for (cell *at = half; at < top; at++) {
        if (is_condemned(at->fields[WEAK]) && !(has("weak-not-updated") && at->fields[WEAK]->forward)) at->fields[WEAK] = at->fields[WEAK]->forward;
    }
    if (has("wrong-forwarding") && roots[1] && roots[1] + 1 < top) roots[1]++;
    if (has("copy-too-long") && top > half + 1) half->bytes += sizeof(void *);
    young_top = nursery;
}

/* ---- Mark-sweep. It can also mark in steps between the program's, with Dijkstra's barrier. */

static void shade(cell *at) {
    if (at && at->colour == HEAPSPY_WHITE) {
        at->colour = HEAPSPY_GREY;
        if (!has("mark-stack-overflow") || greys < 2) grey[greys++] = at;
    }
}

static void shade_roots(void) {
    for (int root = has("unmarked-root") ? 1 : 0; root < ROOTS; root++) shade(roots[root]);
}

static void mark(int most) {
    while (greys > 0 && most-- > 0) {
        cell *at = grey[--greys];
        at->colour = HEAPSPY_BLACK;
        for (int field = 0; field < WEAK; field++) shade(at->fields[field]);
    }
}

static void finish_marking_and_sweep(void) {
    shade_roots();
    mark(CELLS);
    safepoint(mark_end);
    for (cell *at = half; at < top && !has("weak-not-cleared"); at++) {
        if (at->in_use && at->fields[WEAK] && at->fields[WEAK]->colour == HEAPSPY_WHITE) at->fields[WEAK] = NULL;
    }
    free_list = NULL;
    for (cell *at = half; at < top; at++) {
        if (at->colour == HEAPSPY_WHITE || (has("sweep-frees-marked") && at == roots[2])) {
            at->in_use = 0;
            at->forward = free_list;
            free_list = at;
        }
        at->colour = HEAPSPY_WHITE;
    }
}

/* ---- Allocation and the program */

static void end_collection(void) {
    safepoint(gc_end);
    marking = 0;
    collections++;
}

static void collect(void) {
    if (!marking) safepoint(gc_start);
    if (is(collector, "mark-sweep")) {
        finish_marking_and_sweep();
    } else {
        evacuate(is(collector, "copying") || top + NURSERY > half + CELLS);
    }
    end_collection();
}

static cell *take_cell(void) {
    cell *taken = free_list;
    if (is(collector, "mark-sweep")) {
        free_list = taken ? taken->forward : NULL;
        return taken;
    } else if (is(collector, "generational")) {
        return young_top < nursery + NURSERY ? young_top++ : NULL;
    }
    return top < half + CELLS / 2 ? top++ : NULL;
}

static cell *allocate(void) {
    cell *made = take_cell();
    if (!made) {
        collect();
        made = take_cell();
    }
    if (made) {
        memset(made, 0, sizeof *made);
        made->bytes = sizeof *made;
        made->id = ++ids;
        made->in_use = 1;
        made->colour = marking ? HEAPSPY_BLACK : HEAPSPY_WHITE;
    }
    return made;
}

static void set_root(int root, cell *target) {
    roots[root] = target;
    meant_by_roots[root] = target ? target->id : 0;
}

static void store(cell *owner, int field, cell *target) {
    if (!owner) return;
    owner->fields[field] = target;
    owner->meant[field] = target ? target->id : 0;
    if (field != WEAK && is_young(target) && !is_young(owner) && !has("no-barrier")) owner->remembered = 1;
    if (field != WEAK && marking && !has("no-barrier")) shade(target);
}

static void step(void) {
    int one = below(ROOTS), other = below(ROOTS), field = below(WEAK), choice = below(20), before = collections;
    cell *local = roots[other], *made;
    int local_id = meant_by_roots[other];
    if (choice < 11) {
        made = allocate();
        store(made, field, roots[other]);
        if (made && local && collections > before && has("unrooted-local")) {
            made->fields[field] = local;
            made->meant[field] = local_id;
        }
        set_root(one, made);
    } else if (choice < 14) {
        store(roots[one], field, local);
    } else if (choice < 15) {
        store(roots[one], WEAK, local);
    } else if (choice < 19 && local && local->fields[field]) {
        /* Moves an object from one owner to another, which is what hides it from a marker. */
        store(roots[one], below(WEAK), local->fields[field]);
        store(local, field, NULL);
    } else {
        set_root(one, NULL);
    }
    if (marking) {
        marking = 2;
        mark(below(4) == 0);
    } else if (roots[one] && has("interior-pointer")) {
        roots[one] = (cell *) ((char *) roots[one] + sizeof(void *));
    } else if (roots[one] && has("uninitialised-field")) {
        roots[one]->fields[0] = (cell *) 0xdeadbeefdeadbee0u;
    } else if (roots[one] && has("header-overwritten")) {
        roots[one]->bytes = 0;
    } else if (roots[one] && has("ring-in-object-list")) {
        twice_listed = roots[one];
    } else if (roots[one] && choice >= 11 && has("freed-by-hand")) {
        roots[one]->in_use = 0;
    }
    safepoint(statement);
    if (marking && greys == 0) {
        collect();
    } else if (is(collector, "mark-sweep") && !marking && collections % 2 == 1 && below(12) == 0) {
        safepoint(gc_start);
        marking = 1;
        shade_roots();
    }
}

int main(int count, char **arguments) {
    if (count != 5) return 2;
    collector = arguments[1];
    bug = arguments[2];
    seed = strtoull(arguments[3], NULL, 10);
    gives_ids = is(arguments[4], "ids");
    for (; is(collector, "mark-sweep") && top < half + CELLS / 2; top++) {
        top->forward = free_list;
        free_list = top;
    }
    spy = heapspy_new(collector);
    statement = heapspy_add_event(spy, "Statement");
    gc_start = heapspy_add_event(spy, "GC start");
    mark_end = heapspy_add_event(spy, "Mark end");
    gc_end = heapspy_add_event(spy, "GC end");
    heapspy_add_space(spy, "Halves", halves, 2 * CELLS, sizeof(cell));
    if (is(collector, "generational")) heapspy_young(heapspy_add_space(spy, "Nursery", nursery, NURSERY, sizeof(cell)));
    heapspy_set_walk(spy, walk, NULL);
    printf("%d\n", heapspy_start(spy, 0, 0));
    fflush(stdout);
    while (!heapspy_wants(spy, statement)) {
        heapspy_safepoint(spy, statement);
        usleep(200);
    }
    safepoint(statement);
    for (int steps = 0; steps < STEPS * (is(bug, "none") ? 1 : 20); steps++) step();
    finish(-1);
}
