/*
 * Shows the heap of any program that uses Boehm's collector, with no change to it. For Linux.
 *
 *     cc -O2 -shared -fPIC -o spy.so protocol/c/boehm.c -lgc -lpthread
 *     HEAPSPY_PORT=3000 HEAPSPY_WAIT=1 LD_PRELOAD=$PWD/spy.so guile program.scm
 */
#define _GNU_SOURCE
#include "heapspy.h"

#include <dlfcn.h>
#include <gc/gc.h>
#include <gc/gc_mark.h>
#include <stdio.h>
#include <stdlib.h>

enum { BLOCK = 4096, SLOTS = 1 << 21 };
enum { POINTER_FREE, NORMAL, UNCOLLECTABLE, POINTER_FREE_UNCOLLECTABLE, LAST_KNOWN_KIND = POINTER_FREE_UNCOLLECTABLE };

static const char *const KINDS[] = {"Pointer-free", "Normal", "Uncollectable", "Pointer-free uncollectable", "Other"};

static heapspy *spy;
static heapspy_space *heap;
static heapspy_stream *used, *sizes, *kinds;
static int gc_start, gc_end, collecting;
static pid_t host;
static int memory, is_guile;
static uintptr_t stack_top;
static const char *own_file = "";

/* The collector does not list its blocks. These are all the blocks seen so far, and each keeps its tile permanently. */
static uintptr_t *blocks, *seen;
static size_t block_count;

/* A line of /proc/self/maps. The file is named without its folder. */
struct mapping {
    uintptr_t start, end, offset;
    int writable;
    char file[64];
};

static void note(uintptr_t block) {
    size_t slot = block / BLOCK % SLOTS;
    while (seen[slot] != 0 && seen[slot] != block) slot = (slot + 1) % SLOTS;
    if (seen[slot] == 0 && block_count < HEAPSPY_MOST_TILES) seen[slot] = blocks[block_count++] = block;
}

/* The heap's parts may lie terabytes apart, so only what is mapped for writing is searched. */
static void find_blocks(const struct mapping *mapped, const struct mapping *before) {
    uintptr_t least = (uintptr_t) GC_least_plausible_heap_addr / BLOCK * BLOCK;
    uintptr_t greatest = (uintptr_t) GC_greatest_plausible_heap_addr;
    (void) before;
    for (uintptr_t block = mapped->start > least ? mapped->start : least; block < mapped->end && block < greatest; block += BLOCK) {
        if (GC_base((void *) block)) note(block);
    }
}

static void parse_mapping(const char *line, struct mapping *mapped) {
    char *rest;
    const char *path = strpbrk(line, "/[");
    mapped->start = (uintptr_t) strtoull(line, &rest, 16);
    mapped->end = (uintptr_t) strtoull(rest + 1, &rest, 16);
    mapped->writable = rest[2] == 'w';
    mapped->offset = (uintptr_t) strtoull(rest + 6, NULL, 16);
    heapspy_copy_(mapped->file, path && *path == '/' ? strrchr(path, '/') + 1 : path, sizeof mapped->file);
}

/* Visits each writable mapping, along with the mapping before it. This must not call malloc. */
static void for_each_mapping(void (*visit)(const struct mapping *mapped, const struct mapping *before)) {
    char text[4096], line[512];
    struct mapping mapped, before = {0, 0, 0, 0, ""};
    int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    size_t length = 0;
    ssize_t count;
    while (maps >= 0 && ((count = read(maps, text, sizeof text)) > 0 || (count < 0 && errno == EINTR))) {
        for (ssize_t at = 0; at < count; at++) {
            if (text[at] != '\n') {
                line[length] = text[at];
                length += length < sizeof line - 1;
                continue;
            }
            line[length] = 0;
            length = 0;
            parse_mapping(line, &mapped);
            if (mapped.writable) visit(&mapped, &before);
            before = mapped;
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

static void summarise_sizes(void) {
    int64_t sum = 0, in_use = 0;
    for (size_t tile = 0; tile < block_count; tile++) {
        sum += heapspy_values(sizes)[tile];
        in_use += heapspy_values(sizes)[tile] > 0;
    }
    heapspy_summary(sizes, in_use > 0 ? sum / in_use : 0, 0);
}

/* ---- Objects. The collector's lock is held, so none is freed meanwhile. Other threads may unmap other memory, which is read through a file. */

static int read_memory(uintptr_t from, void *into, size_t bytes) {
    return pread(memory, into, bytes, (off_t) from) == (ssize_t) bytes;
}

static int is_pointer(uintptr_t word) {
    int plausible = word >= (uintptr_t) GC_least_plausible_heap_addr && word < (uintptr_t) GC_greatest_plausible_heap_addr;
    void *object = plausible ? GC_base((void *) word) : NULL;
    return object && GC_is_marked(object);
}

static void for_each_object(int (*visit)(const uintptr_t *object, size_t size, int kind)) {
    for (size_t tile = 0; tile < block_count; tile++) {
        char *block = (char *) blocks[tile];
        size_t size = 0;
        int kind = GC_base(block) == block ? GC_get_kind_and_size(block, &size) : 0;
        for (char *object = block; size > 0 && (object == block || object + size <= block + BLOCK); object += size) {
            if (GC_is_marked(object) && !visit((const uintptr_t *) object, size, kind)) return;
        }
    }
}

#include "guile.h"

static int list_object(const uintptr_t *object, size_t size, int kind) {
    char name[HEAPSPY_NAME_];
    if (!is_guile || !guile_class(object, size, kind, name, sizeof name)) {
        snprintf(name, sizeof name, "%s %zu", KINDS[kind > LAST_KNOWN_KIND ? LAST_KNOWN_KIND + 1 : kind], size);
    }
    if (!heapspy_object(spy, object, size, name)) return 0;
    for (size_t word = 0; kind != POINTER_FREE && kind != POINTER_FREE_UNCOLLECTABLE && word < size / sizeof *object; word++) {
        uintptr_t value = object[word];
        if (is_pointer(value)) {
            heapspy_element(spy, word, (const void *) value);
            heapspy_kind(spy, HEAPSPY_POSSIBLE);
        }
    }
    if (kind == UNCOLLECTABLE) {
        heapspy_root(spy, "uncollectable", -1, object);
        heapspy_kind(spy, HEAPSPY_POSSIBLE);
    }
    return 1;
}

/* A root is named by its file and its offset there, or on a stack by its distance from the base. */
static void list_words(uintptr_t from, uintptr_t to, const char *place, uintptr_t origin, int kind) {
    uintptr_t words[BLOCK / sizeof(uintptr_t)];
    char name[HEAPSPY_NAME_];
    for (uintptr_t page = from / BLOCK * BLOCK; page < to; page += BLOCK) {
        if (GC_base((void *) page) || !read_memory(page, words, sizeof words)) continue;
        for (size_t word = 0; word < sizeof words / sizeof *words; word++) {
            uintptr_t at = page + word * sizeof *words;
            if (at >= from && is_pointer(words[word])) {
                snprintf(name, sizeof name, "%s%c0x%lx", place, at < origin ? '-' : '+', (unsigned long) (at < origin ? origin - at : at - origin));
                heapspy_root(spy, name, -1, (const void *) words[word]);
                heapspy_kind(spy, kind);
            }
        }
    }
}

/*
 * Lists the roots: each file's data and BSS segments, and this thread's stack. The collector's own data is not a root.
 */
static void list_roots(const struct mapping *mapped, const struct mapping *before) {
    int is_zeroed_part = !mapped->file[0] && before->writable && before->end == mapped->start;
    const struct mapping *named = is_zeroed_part ? before : mapped;
    uintptr_t end = mapped->start;
    if (mapped->start <= stack_top && stack_top < mapped->end) {
        list_words(stack_top, mapped->end, "stack", mapped->end, HEAPSPY_STACK_WORD);
    } else if (named->file[0] && named->file[0] != '[' && strncmp(named->file, "libgc.", 6) != 0 && strcmp(named->file, own_file) != 0) {
        /* The kernel merges the BSS with the next mapping, and only the collector knows where its roots end. */
        while (is_zeroed_part && end < mapped->end && GC_is_tmp_root((void *) end)) end += BLOCK;
        list_words(mapped->start, is_zeroed_part ? end : mapped->end, named->file, named->start - named->offset, HEAPSPY_POSSIBLE);
    }
}

/* Before marking, the collector does not tell which objects are free. */
static void walk(heapspy *server, int event, void *data) {
    (void) server, (void) data;
    if (event != gc_end) return;
    memory = open("/proc/self/mem", O_RDONLY | O_CLOEXEC);
    if (is_guile) guile_find_variables();
    for_each_mapping(list_roots);
    for_each_object(list_object);
    if (memory >= 0) close(memory);
}

/* ---- The server */

static void report(int event) {
    int error = errno;
    if (heapspy_wants(spy, event)) {
        stack_top = (uintptr_t) __builtin_frame_address(0);
        for_each_mapping(find_blocks);
        if (heapspy_resize(heap, NULL, block_count) == 0) {
            for (size_t tile = 0; tile < block_count; tile++) describe(tile, event == gc_end);
            heapspy_scatter(heap, blocks);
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
    heapspy_no_sum(sizes);
    heapspy_set_walk(spy, walk, NULL);
    kinds = heapspy_add_enum(heap, "Kind", "Free,Pointer-free,Normal,Uncollectable,Pointer-free uncollectable,Other");
    if ((rest && *rest) || number < 1 || number > 65535) {
        fprintf(stderr, "heapspy: HEAPSPY_PORT is not a port from 1 to 65535. The program runs unwatched.\n");
    } else if (heapspy_start(spy, (int) number, wait && strcmp(wait, "1") == 0) < 0) {
        fprintf(stderr, "heapspy: cannot listen on port %ld: %s. The program runs unwatched.\n", number, strerror(errno));
    } else {
        atexit(finish);
    }
}

/*
 * The server starts at the first collection, so that a shell or a launcher that inherits LD_PRELOAD does not take the
 * port.
 */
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
    Dl_info own;
    if (dladdr(&spy, &own) && own.dli_fname) own_file = strrchr(own.dli_fname, '/') ? strrchr(own.dli_fname, '/') + 1 : own.dli_fname;
    is_guile = dlsym(RTLD_DEFAULT, "scm_c_eval_string") != NULL;
    GC_set_on_collection_event(on_event);
}
