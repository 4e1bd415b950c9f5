/*
 * A GCspy server in one header, for C99 or C++ on POSIX, with GCC or Clang. Link with -pthread.
 * The manual is docs/your-collector.md. Apache License 2.0.
 *
 * Describe the events, spaces and streams, call heapspy_start, and then at each safepoint:
 *
 *     if (heapspy_wants(spy, event)) { ... fill heapspy_values(stream) ... }
 *     heapspy_safepoint(spy, event);
 *
 * With heapspy_set_walk, heapspy also shows the objects, and stops at the first bad pointer.
 *
 * Make all calls from one thread at a time. A thread of the server's own, with all signals blocked, accepts clients and
 * reads their commands. After heapspy_start no call uses malloc, stdio or a lock. A call that fails gives NULL or -1
 * and sets errno, and every call takes a NULL handle as one that does nothing.
 */
#ifndef HEAPSPY_H
#define HEAPSPY_H

#if defined(__STRICT_ANSI__) && !defined(_DEFAULT_SOURCE) && !defined(_GNU_SOURCE)
#define _DEFAULT_SOURCE
#endif

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#if !defined(CLOCK_MONOTONIC) || !defined(MAP_ANON)
#error "Under -std=c99, include heapspy.h before any other header, or compile with -D_DEFAULT_SOURCE."
#endif

/* A client is dropped if it reads nothing, or leaves a message unfinished, for this long. */
#ifndef HEAPSPY_STALL_MS
#define HEAPSPY_STALL_MS 10000
#endif

enum {
    HEAPSPY_MOST_EVENTS = 32,
    HEAPSPY_MOST_SPACES = 16,
    HEAPSPY_MOST_STREAMS = 16,
    HEAPSPY_MOST_NAMES = 64,
    /* With four bytes a tile, a stream still fits the 4 MiB that the original visualiser takes. */
    HEAPSPY_MOST_TILES = 1048000,
    HEAPSPY_MOST_OBJECTS = 1 << 24
};

/* The bits of a tile's control byte. */
enum { HEAPSPY_USED = 1, HEAPSPY_BACKGROUND = 2, HEAPSPY_UNUSED = 4, HEAPSPY_SEPARATOR = 8, HEAPSPY_LINK = 16 };

/*
 * A possible pointer is a word that only looks like a pointer. A stack word is a possible root that counts only for
 * objects that no other root reaches.
 */
enum { HEAPSPY_STRONG, HEAPSPY_WEAK, HEAPSPY_POSSIBLE, HEAPSPY_STACK_WORD };

enum { HEAPSPY_WHITE, HEAPSPY_GREY, HEAPSPY_BLACK };

typedef struct heapspy heapspy;
typedef struct heapspy_space heapspy_space;
typedef struct heapspy_stream heapspy_stream;

/* Texts are copied, and cut at 127 bytes. */
static inline heapspy *heapspy_new(const char *name);

/* Returns the event's number. heapspy measures a pause from "GC start" to "GC end". */
static inline int heapspy_add_event(heapspy *spy, const char *name);

/* Tiles are named by their addresses unless start is NULL. */
static inline heapspy_space *heapspy_add_space(heapspy *spy, const char *name, const void *start, size_t tiles, size_t tile_bytes);

/*
 * Sets the address of each tile, for a space that is not contiguous. The array is not copied. Call it again after a
 * resize.
 */
static inline void heapspy_scatter(heapspy_space *space, const uintptr_t *addresses);

/* Says that a pointer into this space from an object in another must be in the remembered set. */
static inline void heapspy_young(heapspy_space *space);

/*
 * Values should be from 0 to max. heapspy receives any value unchanged, and other clients receive it clamped. The unit
 * may be "bytes", another word or NULL.
 */
static inline heapspy_stream *heapspy_add_stream(heapspy_space *space, const char *name, int32_t max, const char *unit);

/*
 * Sends out-of-range values to other clients too, clamped only to the 1, 2 or 4 bytes that max needs. Not for an enum.
 */
static inline void heapspy_unclamp(heapspy_stream *stream);

/*
 * Says that the sum of a stream's values has no meaning, as with sizes or ages. Only heapspy_summary then gives it a
 * summary.
 */
static inline void heapspy_no_sum(heapspy_stream *stream);

/* A list such as "Free,Young,Old" names the values 0, 1 and 2. The list may be up to 1,023 bytes long. */
static inline heapspy_stream *heapspy_add_enum(heapspy_space *space, const char *name, const char *names);

/* Before heapspy_start. The walk is called inside heapspy_safepoint, and only if the client asks for objects. It may list nothing. */
static inline void heapspy_set_walk(heapspy *spy, void (*walk)(heapspy *spy, int event, void *data), void *data);

/*
 * Listens on loopback, and returns the port. Port 0 picks a free one. If wait is set, it blocks until a client connects
 * and lets the program run.
 */
static inline int heapspy_start(heapspy *spy, int port, int wait);

/* Whether a client wants this occurrence of the event. Call heapspy_safepoint next, whatever the answer. */
static inline int heapspy_wants(heapspy *spy, int event);

/*
 * If the start or the size changes, all values become 0, all tiles become used, and earlier pointers to them become
 * invalid.
 */
static inline int heapspy_resize(heapspy_space *space, const void *start, size_t tiles);

/* These return an array with an element for each tile. The elements keep their values between safepoints. */
static inline int32_t *heapspy_values(heapspy_stream *stream);
static inline uint8_t *heapspy_control(heapspy_space *space);

/* Sets the next summary that is sent, instead of the sum over the used tiles. Not for an enum. */
static inline void heapspy_summary(heapspy_stream *stream, int64_t amount, int64_t total);

/* Sets the text that clients show about the space, of up to 1,023 bytes. */
static inline void heapspy_info(heapspy_space *space, const char *text);

/* Counts the event. If a client wants it, sends every space, and waits out any delay or pause. It leaves errno alone. */
static inline void heapspy_safepoint(heapspy *spy, int event);

/* Reports a failed assertion. This is a safepoint that heapspy receives regardless of its filters, and pauses at. */
static inline void heapspy_fault(heapspy *spy, int event, const char *message, const void *address);

/*
 * Tells the client that the run is over, and frees the spaces. If a program ends without calling it, heapspy reports a
 * crash.
 */
static inline void heapspy_stop(heapspy *spy);

/* ---- For the walk. These functions never dereference an address. */

/* Lists a root, with a name such as "stack[3]", or just "stack" if the index is negative. */
static inline void heapspy_root(heapspy *spy, const char *name, long index, const void *target);

/*
 * Lists an object, in any order. Returns 0 if the walk must stop, because the client has gone or the walk is stuck in a
 * cycle.
 */
static inline int heapspy_object(heapspy *spy, const void *address, size_t bytes, const char *class_name);

/* These apply to the object that was listed last. An id stays the same when its object moves. */
static inline void heapspy_field(heapspy *spy, const char *name, const void *target);
static inline void heapspy_element(heapspy *spy, size_t index, const void *target);
static inline void heapspy_id(heapspy *spy, uint64_t id);
static inline void heapspy_colour(heapspy *spy, int colour);
static inline void heapspy_forward(heapspy *spy, const void *copy);

/* Sets the kind of the root, field or element that was just listed. The default is HEAPSPY_STRONG. */
static inline void heapspy_kind(heapspy *spy, int kind);

/*
 * Lists an entry of the remembered set: an object or one of its fields. Also call it with NULL, which declares that the
 * set exists.
 */
static inline void heapspy_remembered(heapspy *spy, const void *address);

/*
 * Says that the program has run since this collection started, so heapspy does not compare the heap with the one at the
 * start.
 */
static inline void heapspy_program_ran(heapspy *spy);

/* ------------------------------------------------------------------ Nothing below is for callers. */

enum { HEAPSPY_NAME_ = 128, HEAPSPY_TEXT_ = 1024, HEAPSPY_BUFFER_ = 65536, HEAPSPY_LARGEST_MESSAGE_ = 4 << 20 };

/* Which thread may write to the client. The server's thread may write only in the state HEAPSPY_NO_CLIENT_. */
enum { HEAPSPY_NO_CLIENT_, HEAPSPY_FREE_, HEAPSPY_AT_SAFEPOINT_ };

enum { HEAPSPY_RUNNING_, HEAPSPY_PAUSE_REQUESTED_, HEAPSPY_PAUSED_, HEAPSPY_STEP_ALLOWED_ };

enum {
    HEAPSPY_TAG_PAUSE_ = 1, HEAPSPY_TAG_PAUSED_, HEAPSPY_TAG_RESUME_, HEAPSPY_TAG_STEP_, HEAPSPY_TAG_LEAVE_,
    HEAPSPY_TAG_SHUTDOWN_, HEAPSPY_TAG_STREAM_, HEAPSPY_TAG_EVENT_, HEAPSPY_TAG_CONTROL_, HEAPSPY_TAG_FILTERS_,
    HEAPSPY_TAG_COUNTS_, HEAPSPY_TAG_SUMMARY_, HEAPSPY_TAG_INFO_, HEAPSPY_TAG_SPACE_,
    HEAPSPY_TAG_EXTEND_, HEAPSPY_TAG_OBJECTS_, HEAPSPY_TAG_FAULT_
};

enum {
    HEAPSPY_ITEM_TO_BE_CONTINUED_, HEAPSPY_ITEM_END_, HEAPSPY_ITEM_OBJECT_, HEAPSPY_ITEM_FIELD_, HEAPSPY_ITEM_ELEMENT_,
    HEAPSPY_ITEM_ROOT_, HEAPSPY_ITEM_ID_, HEAPSPY_ITEM_LABEL_, HEAPSPY_ITEM_COLOUR_, HEAPSPY_ITEM_FORWARD_,
    HEAPSPY_ITEM_REMEMBERED_, HEAPSPY_ITEM_YOUNG_SPACE_, HEAPSPY_ITEM_PROGRAM_RAN_
};

/* The client's answer to the offer of the extension. The original visualiser never answers, so the wait is short. */
enum { HEAPSPY_PLAIN_, HEAPSPY_EXTENDED_, HEAPSPY_WITH_OBJECTS_ };
enum { HEAPSPY_ANSWER_MS_ = 500, HEAPSPY_LINGER_MS_ = 1000 };

enum { HEAPSPY_NOT_WALKING_, HEAPSPY_NOTHING_LISTED_, HEAPSPY_LISTING_ };

#define HEAPSPY_GET_(field) __atomic_load_n(&(field), __ATOMIC_ACQUIRE)
#define HEAPSPY_SET_(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELEASE)

#ifdef MSG_NOSIGNAL
#define HEAPSPY_SEND_FLAGS_ MSG_NOSIGNAL
#else
#define HEAPSPY_SEND_FLAGS_ 0
#endif

struct heapspy_stream {
    heapspy_space *space;
    char name[HEAPSPY_NAME_], unit[HEAPSPY_NAME_], names[HEAPSPY_TEXT_];
    int index, name_count, has_summary, summary_fits, unclamped, no_sum, widened;
    int32_t max;
    int64_t summary[HEAPSPY_MOST_NAMES];
};

struct heapspy_space {
    heapspy *spy;
    char name[HEAPSPY_NAME_], info[HEAPSPY_TEXT_];
    int index, stream_count, young, described_extended, outdated;
    const uintptr_t *addresses;
    size_t tiles, tile_bytes, described_tiles;
    uintptr_t start, described_start;
    /* Room for the values of each stream that there can be, and then the control bytes. Untouched pages cost nothing. */
    int32_t *values;
    heapspy_stream streams[HEAPSPY_MOST_STREAMS];
};

struct heapspy_filter_ {
    int enabled, delay_ms, pause, period;
};

struct heapspy {
    /* Shared between the threads. */
    int owner, mode, gone, stopping, extension;
    struct heapspy_filter_ filters[HEAPSPY_MOST_EVENTS];

    /* The host's. */
    int started, asked, claimed, event_count, space_count;
    uint64_t counts[HEAPSPY_MOST_EVENTS];
    int64_t gathering_since;
    void (*walk)(heapspy *spy, int event, void *data);
    void *walk_data;
    int walking, endless;
    /*
     * The number of objects listed, the buffer offset of the last pointer's kind, and the address that detects a cycle.
     */
    size_t objects, kind_at;
    const void *landmark;

    /*
     * Used by the thread that may write. While measuring, bytes are only counted, since a message starts with its
     * length.
     */
    int client, measuring;
    size_t measured, buffered;
    int64_t last_event;
    uint8_t out[HEAPSPY_BUFFER_];

    /* The server thread's. */
    int greeted, admitted;
    size_t received;
    int64_t deadline, answer_due;
    uint8_t in[1024];

    /* A byte sent to one end wakes the thread at the other: the host at 0, the server's at 1. */
    int listener, wake[2];
    pthread_t thread;
    heapspy *next_started;
    char name[HEAPSPY_NAME_], events[HEAPSPY_MOST_EVENTS][HEAPSPY_NAME_];
    heapspy_space spaces[HEAPSPY_MOST_SPACES];
};

/* ---- The system */

static inline int heapspy_fail_(int error) {
    errno = error;
    return -1;
}

static inline void *heapspy_map_(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

static inline int64_t heapspy_micros_(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t) now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static inline int heapspy_swap_(int *field, int from, int to) {
    return __atomic_compare_exchange_n(field, &from, to, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

/* Copies a string, and truncates it only between UTF-8 characters. */
static inline void heapspy_copy_(char *to, const char *from, size_t room) {
    size_t length = 0;
    while (from && from[length] && length < room - 1) length++;
    while (length > 0 && (from[length] & 0xc0) == 0x80) length--;
    if (length > 0) memcpy(to, from, length);
    to[length] = 0;
}

static inline int heapspy_prepare_(int socket) {
    int on = 1;
    if (socket >= 0) {
        fcntl(socket, F_SETFD, FD_CLOEXEC);
        fcntl(socket, F_SETFL, fcntl(socket, F_GETFL) | O_NONBLOCK);
        setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
#ifdef SO_NOSIGPIPE
        setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
    }
    return socket;
}

static inline void heapspy_close_(int *socket) {
    if (*socket >= 0) close(*socket);
    *socket = -1;
}

static inline void heapspy_wake_(int other_end) {
    send(other_end, "", 1, HEAPSPY_SEND_FLAGS_);
}

/* Sleeps until woken or for ms, but may return early. Returns false if the host has closed our sockets. */
static inline int heapspy_doze_(int own_end, int ms) {
    struct pollfd wait = {own_end, POLLIN, 0};
    char bytes[64];
    return poll(&wait, 1, ms) <= 0 || (!(wait.revents & POLLNVAL) && recv(own_end, bytes, sizeof bytes, 0) != 0);
}

/* ---- Writing */

static inline void heapspy_drop_(heapspy *spy) {
    HEAPSPY_SET_(spy->gone, 1);
    heapspy_wake_(spy->wake[0]);
}

static inline void heapspy_flush_(heapspy *spy) {
    int64_t deadline = heapspy_micros_() + 1000 * (int64_t) HEAPSPY_STALL_MS;
    for (size_t sent = 0; sent < spy->buffered && !HEAPSPY_GET_(spy->gone);) {
        ssize_t count = send(spy->client, spy->out + sent, spy->buffered - sent, HEAPSPY_SEND_FLAGS_);
        struct pollfd wait = {spy->client, POLLOUT, 0};
        if (count > 0) {
            sent += (size_t) count;
        } else if ((errno == EAGAIN || errno == EINTR) && heapspy_micros_() < deadline) {
            poll(&wait, 1, 50);
        } else {
            heapspy_drop_(spy);
        }
    }
    spy->buffered = 0;
}

static inline void heapspy_put_(heapspy *spy, int64_t value, int bytes) {
    if (spy->measuring) {
        spy->measured += (size_t) bytes;
        return;
    }
    if (spy->buffered + (size_t) bytes > sizeof spy->out) heapspy_flush_(spy);
    while (bytes-- > 0) spy->out[spy->buffered++] = (uint8_t) ((uint64_t) value >> 8 * bytes);
}

static inline void heapspy_put_part_(heapspy *spy, const char *text) {
    while (*text) heapspy_put_(spy, *text++, 1);
}

static inline void heapspy_put_text_(heapspy *spy, const char *text) {
    heapspy_put_part_(spy, text);
    heapspy_put_(spy, 0, 1);
}

static inline void heapspy_put_digits_(heapspy *spy, uint64_t value, unsigned base) {
    uint64_t place = 1;
    while (value / place >= base) place *= base;
    for (; place > 0; place /= base) heapspy_put_(spy, "0123456789abcdef"[value / place % base], 1);
}

static inline int32_t heapspy_within_(int64_t value, int32_t max) {
    if (value < 0) return 0;
    return value > max ? max : (int32_t) value;
}

/* Starts a message with one command, whose body has so many bytes. */
static inline void heapspy_begin_(heapspy *spy, int tag, size_t bytes) {
    heapspy_put_(spy, (int64_t) bytes + 10, 4);
    heapspy_put_(spy, 666666, 4);
    heapspy_put_(spy, tag, 1);
}

static inline void heapspy_end_(heapspy *spy) {
    heapspy_put_(spy, 0, 1);
    heapspy_put_(spy, -666, 4);
}

static inline void heapspy_signal_(heapspy *spy, int tag) {
    heapspy_begin_(spy, tag, 0);
    heapspy_end_(spy);
    heapspy_flush_(spy);
}

/* The protocol's type, which is also the logarithm of a value's size. */
static inline int heapspy_type_(const heapspy_stream *stream) {
    return stream->widened ? 2 : (stream->max > INT8_MAX) + (stream->max > INT16_MAX);
}

static inline int heapspy_is_bytes_(const heapspy_stream *stream) {
    return strcmp(stream->unit, "bytes") == 0;
}

static inline void heapspy_put_stream_(heapspy *spy, const heapspy_stream *stream) {
    /* The original visualiser knows only sixteen colours, of which these are four. */
    static const int32_t colours[] = {0x0000ff, 0x00ff00, 0xff00ff, 0x00ffff};
    enum { PLAIN = 0, PERCENT = 3, ENUM = 5, NO_SUM = 127 };
    heapspy_put_(spy, stream->index, 1);
    heapspy_put_(spy, heapspy_type_(stream), 1);
    heapspy_put_text_(spy, stream->name);
    heapspy_put_(spy, 0, 4);
    heapspy_put_(spy, stream->max, 4);
    heapspy_put_(spy, 0, 8);
    heapspy_put_part_(spy, stream->name);
    heapspy_put_text_(spy, ": ");
    heapspy_put_part_(spy, stream->unit[0] ? " " : "");
    heapspy_put_text_(spy, stream->unit);
    if (stream->name_count > 0) {
        heapspy_put_(spy, ENUM << 8, 2);
    } else {
        heapspy_put_(spy, (heapspy_is_bytes_(stream) ? PERCENT : PLAIN) << 8 | 1, 2);
    }
    heapspy_put_(spy, stream->no_sum && stream->space->described_extended ? NO_SUM : 0, 1);
    heapspy_put_(spy, colours[stream->index % 4], 3);
    heapspy_put_(spy, stream->name_count, 1);
    for (const char *at = stream->names; *at; at++) heapspy_put_(spy, *at == ',' ? 0 : *at, 1);
    if (stream->name_count > 0) heapspy_put_(spy, 0, 1);
}

/* The address by which a tile is named, or 0. heapspy takes a tile with no name to follow the one before. */
static inline uintptr_t heapspy_named_by_(const heapspy_space *space, size_t tile) {
    enum { LONGEST_TILE_NAME = 44, ROOM_FOR_STREAMS = 1 << 16 };
    int all_fit = space->described_tiles < (HEAPSPY_LARGEST_MESSAGE_ - ROOM_FOR_STREAMS) / LONGEST_TILE_NAME;
    if (space->described_extended && space->addresses) {
        return tile > 0 && space->addresses[tile - 1] + space->tile_bytes == space->addresses[tile] ? 0 : space->addresses[tile];
    }
    return space->described_start != 0 && (all_fit || tile == 0) ? space->described_start + tile * space->tile_bytes : 0;
}

static inline void heapspy_put_space_(heapspy *spy, const heapspy_space *space) {
    heapspy_put_(spy, space->index, 2);
    heapspy_put_text_(spy, space->name);
    heapspy_put_text_(spy, space->name);
    heapspy_put_text_(spy, "Block ");
    heapspy_put_part_(spy, "Block size: ");
    heapspy_put_digits_(spy, space->tile_bytes, 10);
    heapspy_put_text_(spy, " bytes\n");
    heapspy_put_(spy, (int64_t) space->described_tiles, 4);
    heapspy_put_text_(spy, "Not used");
    heapspy_put_(spy, space->index == 0, 1);
    heapspy_put_(spy, space->stream_count, 2);
    for (int each = 0; each < space->stream_count; each++) heapspy_put_stream_(spy, &space->streams[each]);
    for (size_t tile = 0; tile < space->described_tiles; tile++) {
        uintptr_t address = heapspy_named_by_(space, tile);
        if (address != 0) {
            heapspy_put_part_(spy, " [0x");
            heapspy_put_digits_(spy, address, 16);
            heapspy_put_part_(spy, "-0x");
            heapspy_put_digits_(spy, address + space->tile_bytes, 16);
            heapspy_put_part_(spy, ")");
        }
        heapspy_put_(spy, 0, 1);
    }
}

/* Records the space's current layout as the one that the client knows, and returns the length of its description. */
static inline size_t heapspy_describe_(heapspy *spy, heapspy_space *space, int extended) {
    space->described_extended = extended;
    space->described_tiles = HEAPSPY_GET_(space->tiles);
    space->described_start = HEAPSPY_GET_(space->start);
    spy->measuring = 1;
    spy->measured = 0;
    heapspy_put_space_(spy, space);
    spy->measuring = 0;
    return spy->measured;
}

static inline void heapspy_send_opening_(heapspy *spy) {
    const char *offer = spy->walk ? "[heapspy] extension objects no-colours\n" : "[heapspy] extension no-colours\n";
    size_t bytes = 5 + strlen(offer);
    heapspy_put_(spy, (int64_t) strlen(spy->name) + 14, 4);
    heapspy_put_text_(spy, "GCspy666");
    heapspy_put_(spy, 1, 4);
    heapspy_put_text_(spy, spy->name);
    for (int event = 0; event < spy->event_count; event++) bytes += strlen(spy->events[event]) + 1;
    heapspy_put_(spy, (int64_t) bytes, 4);
    heapspy_put_(spy, spy->space_count, 2);
    heapspy_put_text_(spy, offer);
    heapspy_put_(spy, spy->event_count, 2);
    for (int event = 0; event < spy->event_count; event++) heapspy_put_text_(spy, spy->events[event]);
    for (int each = 0; each < spy->space_count; each++) {
        for (int stream = 0; stream < spy->spaces[each].stream_count; stream++) spy->spaces[each].streams[stream].widened = 0;
        heapspy_put_(spy, (int64_t) heapspy_describe_(spy, &spy->spaces[each], 0), 4);
        heapspy_put_space_(spy, &spy->spaces[each]);
    }
    heapspy_flush_(spy);
}

static inline int heapspy_figures_(const heapspy_stream *stream) {
    return stream->name_count > 0 ? stream->name_count : 1 + heapspy_is_bytes_(stream);
}

/* Computes the summary, and returns whether there is one that fits the protocol's 32 bits. */
static inline int heapspy_add_up_(heapspy_stream *stream, int extended) {
    const int32_t *values = heapspy_values(stream);
    const uint8_t *control = heapspy_control(stream->space);
    int64_t *summary = stream->summary;
    if (!stream->has_summary && stream->no_sum) return 0;
    if (!stream->has_summary) memset(summary, 0, sizeof stream->summary);
    for (size_t tile = 0; tile < stream->space->tiles && !stream->has_summary; tile++) {
        int32_t value = extended ? values[tile] : heapspy_within_(values[tile], stream->max);
        if (!(control[tile] & HEAPSPY_USED)) continue;
        if (stream->name_count == 0) {
            summary[0] += value;
            summary[1] += stream->max;
        } else if (value >= 0 && value <= stream->max) {
            summary[value]++;
        }
    }
    stream->has_summary = 0;
    return summary[0] == (int32_t) summary[0] && (heapspy_figures_(stream) == 1 || summary[1] == (int32_t) summary[1]);
}

/* Clamps a value to the stream's type. */
static inline int32_t heapspy_fitted_(const heapspy_stream *stream, int32_t value) {
    static const int32_t largest[] = {INT8_MAX, INT16_MAX, INT32_MAX};
    int32_t most = largest[heapspy_type_(stream)];
    if (value < -most) return -most;
    return value > most ? most : value;
}

/* Widens a stream to four bytes a value if any value needs it, and returns whether it did. */
static inline int heapspy_widen_(heapspy_stream *stream) {
    const int32_t *values = heapspy_values(stream);
    for (size_t tile = 0; tile < stream->space->tiles && heapspy_type_(stream) < 2; tile++) {
        if (heapspy_fitted_(stream, values[tile]) != values[tile]) return stream->widened = 1;
    }
    return 0;
}

static inline int32_t heapspy_sendable_(const heapspy_stream *stream, int32_t value, int extended) {
    if (extended) return value;
    return stream->unclamped ? heapspy_fitted_(stream, value) : heapspy_within_(value, stream->max);
}

static inline void heapspy_send_stream_(heapspy *spy, heapspy_stream *stream, int extended) {
    heapspy_space *space = stream->space;
    const int32_t *values = heapspy_values(stream);
    int bytes = 1 << heapspy_type_(stream), figures = heapspy_figures_(stream);
    heapspy_begin_(spy, HEAPSPY_TAG_STREAM_, 6 + space->tiles * (size_t) bytes);
    heapspy_put_(spy, space->index << 8 | stream->index, 2);
    heapspy_put_(spy, (int64_t) space->tiles, 4);
    for (size_t tile = 0; tile < space->tiles; tile++) heapspy_put_(spy, heapspy_sendable_(stream, values[tile], extended), bytes);
    heapspy_end_(spy);
    if (stream->summary_fits) {
        heapspy_begin_(spy, HEAPSPY_TAG_SUMMARY_, 6 + 4 * (size_t) figures);
        heapspy_put_(spy, space->index << 8 | stream->index, 2);
        heapspy_put_(spy, figures, 4);
        for (int each = 0; each < figures; each++) heapspy_put_(spy, stream->summary[each], 4);
        heapspy_end_(spy);
    }
}

static inline void heapspy_send_space_(heapspy *spy, heapspy_space *space, int extended) {
    const uint8_t *control = heapspy_control(space);
    int outdated = space->described_tiles != space->tiles || space->described_start != space->start;
    int knows_less = extended && !space->described_extended;
    outdated |= space->addresses && (knows_less || (extended && space->outdated));
    space->outdated = 0;
    /* A summary that no longer fits is left out, and only a new description makes a client forget the last. */
    for (int each = 0; each < space->stream_count; each++) {
        int fits = heapspy_add_up_(&space->streams[each], extended);
        outdated |= (knows_less && space->streams[each].no_sum) | (extended && heapspy_widen_(&space->streams[each]));
        outdated |= space->streams[each].summary_fits && !fits;
        space->streams[each].summary_fits = fits;
    }
    if (outdated) {
        heapspy_begin_(spy, HEAPSPY_TAG_SPACE_, heapspy_describe_(spy, space, extended));
        heapspy_put_space_(spy, space);
        heapspy_end_(spy);
    }
    heapspy_begin_(spy, HEAPSPY_TAG_INFO_, strlen(space->info) + 2);
    heapspy_put_(spy, space->index, 1);
    heapspy_put_text_(spy, space->info);
    heapspy_end_(spy);
    for (int each = 0; each < space->stream_count; each++) heapspy_send_stream_(spy, &space->streams[each], extended);
    heapspy_begin_(spy, HEAPSPY_TAG_CONTROL_, 5 + space->tiles);
    heapspy_put_(spy, space->index, 1);
    heapspy_put_(spy, (int64_t) space->tiles, 4);
    for (size_t tile = 0; tile < space->tiles; tile++) heapspy_put_(spy, control[tile], 1);
    heapspy_end_(spy);
}

/* A message of objects is made whole in the buffer, since its length is not known until then. */
static inline void heapspy_close_items_(heapspy *spy, int last_item) {
    size_t bytes;
    heapspy_put_(spy, last_item, 1);
    heapspy_end_(spy);
    bytes = spy->buffered;
    spy->buffered = 0;
    heapspy_put_(spy, (int64_t) bytes - 4, 4);
    spy->buffered = bytes;
    heapspy_flush_(spy);
}

/* Starts an item, with room for the longest one. Returns whether to write its body. */
static inline int heapspy_item_(heapspy *spy, int item, int needs_object) {
    if (!spy || spy->walking == HEAPSPY_NOT_WALKING_) return 0;
    spy->kind_at = 0;
    if (needs_object && (spy->objects == 0 || spy->endless)) return 0;
    if (spy->buffered + 2 * HEAPSPY_NAME_ > sizeof spy->out) heapspy_close_items_(spy, HEAPSPY_ITEM_TO_BE_CONTINUED_);
    if (spy->buffered == 0) heapspy_begin_(spy, HEAPSPY_TAG_OBJECTS_, 0);
    spy->walking = HEAPSPY_LISTING_;
    heapspy_put_(spy, item, 1);
    return 1;
}

static inline void heapspy_put_name_(heapspy *spy, const char *name) {
    char *to = (char *) spy->out + spy->buffered;
    heapspy_copy_(to, name, HEAPSPY_NAME_);
    spy->buffered += strlen(to);
}

static inline void heapspy_put_address_(heapspy *spy, const void *address) {
    heapspy_put_(spy, (int64_t) (uintptr_t) address, 8);
}

static inline void heapspy_put_pointer_(heapspy *spy, const void *target) {
    spy->kind_at = spy->buffered;
    heapspy_put_(spy, HEAPSPY_STRONG, 1);
    heapspy_put_address_(spy, target);
}

static inline void heapspy_send_objects_(heapspy *spy, int event) {
    heapspy_flush_(spy);
    spy->walking = HEAPSPY_NOTHING_LISTED_;
    spy->objects = 0;
    spy->endless = 0;
    spy->walk(spy, event, spy->walk_data);
    if (spy->walking == HEAPSPY_LISTING_) {
        for (int each = 0; each < spy->space_count; each++) {
            if (spy->spaces[each].young && heapspy_item_(spy, HEAPSPY_ITEM_YOUNG_SPACE_, 0)) heapspy_put_(spy, each, 1);
        }
        heapspy_close_items_(spy, HEAPSPY_ITEM_END_);
    }
    spy->walking = HEAPSPY_NOT_WALKING_;
    spy->kind_at = 0;
}

static inline void heapspy_send_event_(heapspy *spy, int event) {
    int extension = HEAPSPY_GET_(spy->extension);
    int64_t now;
    for (int each = 0; each < spy->space_count; each++) heapspy_send_space_(spy, &spy->spaces[each], extension != HEAPSPY_PLAIN_);
    if (spy->walk && extension == HEAPSPY_WITH_OBJECTS_) heapspy_send_objects_(spy, event);
    heapspy_begin_(spy, HEAPSPY_TAG_COUNTS_, 4 + 4 * (size_t) spy->event_count);
    heapspy_put_(spy, spy->event_count, 4);
    for (int each = 0; each < spy->event_count; each++) {
        heapspy_put_(spy, heapspy_within_((int64_t) spy->counts[each], INT32_MAX), 4);
    }
    heapspy_end_(spy);
    /* Each is rounded by itself, so that their difference is the application's time to the nearest millisecond. */
    now = heapspy_micros_();
    heapspy_begin_(spy, HEAPSPY_TAG_EVENT_, 9);
    heapspy_put_(spy, event, 1);
    heapspy_put_(spy, heapspy_within_((spy->gathering_since - spy->last_event + 500) / 1000
            + (now - spy->gathering_since) / 1000, INT32_MAX), 4);
    heapspy_put_(spy, heapspy_within_((now - spy->gathering_since) / 1000, INT32_MAX), 4);
    heapspy_end_(spy);
    heapspy_flush_(spy);
}

/* ---- Reading, on the server's thread */

enum { HEAPSPY_GO_ON_, HEAPSPY_NONSENSE_, HEAPSPY_LEAVING_ };

static inline int32_t heapspy_i32_(const uint8_t *at) {
    return (int32_t) ((uint32_t) at[0] << 24 | (uint32_t) at[1] << 16 | (uint32_t) at[2] << 8 | at[3]);
}

static inline void heapspy_set_filter_(struct heapspy_filter_ *filter, int enabled, int delay_ms, int pause, int period) {
    HEAPSPY_SET_(filter->enabled, enabled);
    HEAPSPY_SET_(filter->delay_ms, delay_ms);
    HEAPSPY_SET_(filter->pause, pause);
    HEAPSPY_SET_(filter->period, period);
}

static inline int heapspy_greet_(heapspy *spy, const uint8_t *message, size_t length) {
    if (length != 14 || memcmp(message, "GCspy666\0\0\0\0\1", 13) != 0) return HEAPSPY_NONSENSE_;
    for (int event = 0; event < spy->event_count; event++) heapspy_set_filter_(&spy->filters[event], 1, 0, 0, 1);
    HEAPSPY_SET_(spy->mode, message[13] == 1 ? HEAPSPY_PAUSE_REQUESTED_ : HEAPSPY_RUNNING_);
    HEAPSPY_SET_(spy->extension, HEAPSPY_PLAIN_);
    heapspy_send_opening_(spy);
    spy->greeted = 1;
    spy->answer_due = heapspy_micros_() + 1000 * HEAPSPY_ANSWER_MS_;
    return HEAPSPY_GO_ON_;
}

/* The host may use the client once the client has sent its first command, or the time for its answer has passed. */
static inline void heapspy_admit_if_due_(heapspy *spy) {
    if (spy->greeted && !spy->admitted && heapspy_micros_() >= spy->answer_due) {
        spy->admitted = 1;
        spy->last_event = heapspy_micros_();
        HEAPSPY_SET_(spy->owner, HEAPSPY_FREE_);
        heapspy_wake_(spy->wake[1]);
    }
}

static inline int heapspy_read_filters_(heapspy *spy, const uint8_t *at) {
    if ((at[0] << 8 | at[1]) != spy->event_count) return 0;
    for (int event = 0; event < spy->event_count; event++) {
        const uint8_t *filter = at + 2 + 10 * event;
        int32_t delay_ms = heapspy_i32_(filter + 1), period = heapspy_i32_(filter + 6);
        if (delay_ms < 0 || delay_ms > 10000 || period < 1) return 0;
        heapspy_set_filter_(&spy->filters[event], filter[0] == 1, delay_ms, filter[5] == 1, period);
    }
    return 1;
}

static inline int heapspy_obey_(heapspy *spy, const uint8_t *message, size_t length) {
    size_t filter_bytes = 2 + 10 * (size_t) spy->event_count;
    if (length < 9 || heapspy_i32_(message) != 666666 || memcmp(message + length - 5, "\0\xff\xff\xfd\x66", 5) != 0) {
        return HEAPSPY_NONSENSE_;
    }
    spy->answer_due = 0;
    for (size_t at = 4, end = length - 5; at < end;) {
        switch (message[at++]) {
        case HEAPSPY_TAG_EXTEND_:
            if (end - at < 2) return HEAPSPY_NONSENSE_;
            HEAPSPY_SET_(spy->extension, message[at] == 1 ? HEAPSPY_WITH_OBJECTS_ : HEAPSPY_EXTENDED_);
            if (message[at + 1] == 1) heapspy_swap_(&spy->mode, HEAPSPY_RUNNING_, HEAPSPY_PAUSE_REQUESTED_);
            at += 2;
            break;
        case HEAPSPY_TAG_PAUSE_:
            heapspy_swap_(&spy->mode, HEAPSPY_RUNNING_, HEAPSPY_PAUSE_REQUESTED_);
            break;
        case HEAPSPY_TAG_RESUME_:
            HEAPSPY_SET_(spy->mode, HEAPSPY_RUNNING_);
            break;
        case HEAPSPY_TAG_STEP_:
            heapspy_swap_(&spy->mode, HEAPSPY_PAUSED_, HEAPSPY_STEP_ALLOWED_);
            break;
        case HEAPSPY_TAG_LEAVE_:
            return HEAPSPY_LEAVING_;
        case HEAPSPY_TAG_FILTERS_:
            if (end - at < filter_bytes || !heapspy_read_filters_(spy, message + at)) return HEAPSPY_NONSENSE_;
            at += filter_bytes;
            break;
        default:
            return HEAPSPY_NONSENSE_;
        }
    }
    return HEAPSPY_GO_ON_;
}

/* Acts on each whole message that has been received, and keeps the rest. */
static inline int heapspy_digest_(heapspy *spy) {
    int outcome = HEAPSPY_GO_ON_;
    while (outcome == HEAPSPY_GO_ON_ && spy->received >= 4) {
        size_t length = (uint32_t) heapspy_i32_(spy->in);
        if (length > sizeof spy->in - 4) return HEAPSPY_NONSENSE_;
        if (spy->received < 4 + length) break;
        outcome = spy->greeted ? heapspy_obey_(spy, spy->in + 4, length) : heapspy_greet_(spy, spy->in + 4, length);
        spy->received -= 4 + length;
        memmove(spy->in, spy->in + 4 + length, spy->received);
        spy->deadline = heapspy_micros_() + 1000 * (int64_t) HEAPSPY_STALL_MS;
    }
    return outcome;
}

static inline int heapspy_receive_(heapspy *spy) {
    ssize_t count = recv(spy->client, spy->in + spy->received, sizeof spy->in - spy->received, 0);
    int outcome;
    if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR) ? HEAPSPY_GO_ON_ : HEAPSPY_NONSENSE_;
    if (spy->received == 0 && spy->greeted) spy->deadline = heapspy_micros_() + 1000 * (int64_t) HEAPSPY_STALL_MS;
    spy->received += (size_t) count;
    outcome = heapspy_digest_(spy);
    heapspy_wake_(spy->wake[1]);
    return outcome;
}

/*
 * Drains the socket. Closing with unread input resets the connection, and the client could then lose our last messages.
 */
static inline void heapspy_linger_(heapspy *spy) {
    int64_t deadline = heapspy_micros_() + 1000 * HEAPSPY_LINGER_MS_;
    struct pollfd wait = {spy->client, POLLIN, 0};
    char unread[256];
    /* Only heapspy is known to close its end at a shutdown. */
    int patience_ms = HEAPSPY_GET_(spy->extension) == HEAPSPY_PLAIN_ ? 0 : HEAPSPY_LINGER_MS_;
    while (poll(&wait, 1, patience_ms) > 0 && recv(spy->client, unread, sizeof unread, 0) > 0 && heapspy_micros_() < deadline) {
    }
}

/*
 * Resumes the host, waits until it has left its safepoint, and disconnects. A client that asked to leave receives only
 * whole messages.
 */
static inline void heapspy_dismiss_(heapspy *spy, int leaving) {
    if (!leaving) HEAPSPY_SET_(spy->gone, 1);
    for (int event = 0; event < spy->event_count; event++) heapspy_set_filter_(&spy->filters[event], 0, 0, 0, 1);
    while (spy->admitted && !heapspy_swap_(&spy->owner, HEAPSPY_FREE_, HEAPSPY_NO_CLIENT_)) {
        HEAPSPY_SET_(spy->mode, HEAPSPY_RUNNING_);
        heapspy_wake_(spy->wake[1]);
        poll(NULL, 0, 1);
    }
    if (leaving && spy->greeted && spy->client >= 0) {
        heapspy_signal_(spy, HEAPSPY_TAG_SHUTDOWN_);
        heapspy_linger_(spy);
    }
    heapspy_close_(&spy->client);
    spy->greeted = spy->admitted = 0;
    spy->received = spy->buffered = 0;
    HEAPSPY_SET_(spy->gone, 0);
}

/* One client is served at a time. A new connection replaces one that has not sent its greeting. */
static inline void heapspy_accept_(heapspy *spy) {
    int newcomer = heapspy_prepare_(accept(spy->listener, NULL, NULL));
    if (newcomer < 0) {
        /* If no file descriptor is free, the listener stays readable, so sleep to avoid spinning. */
        poll(NULL, 0, 20);
    } else if (spy->greeted) {
        close(newcomer);
    } else {
        heapspy_dismiss_(spy, 0);
        spy->client = newcomer;
        spy->deadline = heapspy_micros_() + 1000 * (int64_t) HEAPSPY_STALL_MS;
    }
}

static inline void *heapspy_serve_(void *argument) {
    heapspy *spy = (heapspy *) argument;
    while (!HEAPSPY_GET_(spy->stopping)) {
        struct pollfd waits[] = {{spy->client, POLLIN, 0}, {spy->listener, POLLIN, 0}, {spy->wake[1], POLLIN, 0}};
        int awaited = spy->client >= 0 && (spy->received > 0 || !spy->greeted), outcome = HEAPSPY_GO_ON_;
        poll(waits, 3, awaited || spy->greeted != spy->admitted ? 100 : -1);
        if ((waits[1].revents & POLLNVAL) || (waits[2].revents && !heapspy_doze_(spy->wake[1], 0))) break;
        if (waits[0].revents) outcome = heapspy_receive_(spy);
        if (outcome == HEAPSPY_GO_ON_ && (HEAPSPY_GET_(spy->gone) || (awaited && heapspy_micros_() > spy->deadline))) {
            outcome = HEAPSPY_NONSENSE_;
        }
        if (outcome != HEAPSPY_GO_ON_) heapspy_dismiss_(spy, outcome == HEAPSPY_LEAVING_);
        heapspy_admit_if_due_(spy);
        /* Read the current client first: its end of input may follow the bytes that were just read. */
        if (waits[1].revents && !waits[0].revents) heapspy_accept_(spy);
    }
    heapspy_dismiss_(spy, HEAPSPY_GET_(spy->stopping));
    return NULL;
}

/* ---- The host's side */

static inline void heapspy_pause_if_asked_(heapspy *spy) {
    if (heapspy_swap_(&spy->mode, HEAPSPY_PAUSE_REQUESTED_, HEAPSPY_PAUSED_)) heapspy_signal_(spy, HEAPSPY_TAG_PAUSED_);
    while (HEAPSPY_GET_(spy->mode) == HEAPSPY_PAUSED_ && !HEAPSPY_GET_(spy->gone) && heapspy_doze_(spy->wake[0], 100)) {
    }
    heapspy_swap_(&spy->mode, HEAPSPY_STEP_ALLOWED_, HEAPSPY_PAUSED_);
    spy->last_event = heapspy_micros_();
}

static inline void heapspy_wait_out_filter_(heapspy *spy, struct heapspy_filter_ *filter) {
    int64_t start = heapspy_micros_(), left;
    while ((left = HEAPSPY_GET_(filter->delay_ms) - (heapspy_micros_() - start) / 1000) > 0
            && heapspy_doze_(spy->wake[0], (int) left)) {
    }
    if (HEAPSPY_GET_(filter->pause)) heapspy_swap_(&spy->mode, HEAPSPY_RUNNING_, HEAPSPY_PAUSE_REQUESTED_);
}

static inline void heapspy_close_all_(heapspy *spy) {
    heapspy_close_(&spy->listener);
    heapspy_close_(&spy->client);
    heapspy_close_(&spy->wake[0]);
    heapspy_close_(&spy->wake[1]);
    spy->owner = HEAPSPY_NO_CLIENT_;
    spy->started = spy->asked = spy->claimed = spy->greeted = spy->admitted = spy->gone = spy->stopping = 0;
    spy->received = spy->buffered = 0;
}

/*
 * The servers that this translation unit has started. Another unit may stop one, so a stopped server stays mapped in
 * part, and stays in this list.
 */
static inline heapspy **heapspy_all_started_(void) {
    static heapspy *first;
    return &first;
}

/* The child of a fork has no server thread, and must not keep its parent's client waiting. */
static inline void heapspy_after_fork_(void) {
    for (heapspy *spy = *heapspy_all_started_(); spy; spy = spy->next_started) {
        if (spy->started) heapspy_close_all_(spy);
    }
    *heapspy_all_started_() = NULL;
}

static inline void heapspy_watch_forks_(void) {
    pthread_atfork(NULL, NULL, heapspy_after_fork_);
}

static inline size_t heapspy_bytes_of_tiles_(size_t tiles) {
    return (tiles + 1) * (HEAPSPY_MOST_STREAMS * sizeof(int32_t) + 1);
}

static inline int heapspy_listen_(heapspy *spy, int port) {
    struct sockaddr_in address;
    socklen_t length = sizeof address;
    int on = 1;
    memset(&address, 0, sizeof address);
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons((uint16_t) port);
    spy->listener = heapspy_prepare_(socket(AF_INET, SOCK_STREAM, 0));
    if (spy->listener < 0 || setsockopt(spy->listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0
            || bind(spy->listener, (struct sockaddr *) &address, length) != 0 || listen(spy->listener, 16) != 0
            || getsockname(spy->listener, (struct sockaddr *) &address, &length) != 0
            || socketpair(AF_UNIX, SOCK_STREAM, 0, spy->wake) != 0) {
        return -1;
    }
    heapspy_prepare_(spy->wake[0]);
    heapspy_prepare_(spy->wake[1]);
    return ntohs(address.sin_port);
}

static inline heapspy *heapspy_new(const char *name) {
    heapspy *spy = (heapspy *) heapspy_map_(sizeof(heapspy));
    if (spy) {
        heapspy_copy_(spy->name, name, sizeof spy->name);
        spy->listener = spy->client = spy->wake[0] = spy->wake[1] = -1;
    }
    return spy;
}

static inline int heapspy_add_event(heapspy *spy, const char *name) {
    if (!spy || spy->started || spy->event_count == HEAPSPY_MOST_EVENTS) return heapspy_fail_(EINVAL);
    heapspy_copy_(spy->events[spy->event_count], name, HEAPSPY_NAME_);
    return spy->event_count++;
}

static inline heapspy_space *heapspy_add_space(heapspy *spy, const char *name, const void *start, size_t tiles, size_t tile_bytes) {
    heapspy_space *space;
    if (!spy || spy->started || spy->space_count == HEAPSPY_MOST_SPACES) {
        errno = EINVAL;
        return NULL;
    }
    space = &spy->spaces[spy->space_count];
    if (heapspy_resize(space, start, tiles) != 0) return NULL;
    space->spy = spy;
    space->index = spy->space_count++;
    space->tile_bytes = tile_bytes;
    heapspy_copy_(space->name, name, sizeof space->name);
    return space;
}

static inline void heapspy_scatter(heapspy_space *space, const uintptr_t *addresses) {
    if (space && space->addresses != addresses) {
        space->outdated = 1;
        space->addresses = addresses;
    }
}

static inline void heapspy_young(heapspy_space *space) {
    if (space) space->young = 1;
}

static inline heapspy_stream *heapspy_add_stream(heapspy_space *space, const char *name, int32_t max, const char *unit) {
    heapspy_stream *stream;
    if (!space || space->spy->started || space->stream_count == HEAPSPY_MOST_STREAMS || max < 0) {
        errno = EINVAL;
        return NULL;
    }
    stream = &space->streams[space->stream_count];
    stream->space = space;
    stream->index = space->stream_count++;
    stream->max = max;
    heapspy_copy_(stream->name, name, sizeof stream->name);
    heapspy_copy_(stream->unit, unit, sizeof stream->unit);
    return stream;
}

static inline void heapspy_unclamp(heapspy_stream *stream) {
    if (stream) stream->unclamped = stream->name_count == 0;
}

static inline void heapspy_no_sum(heapspy_stream *stream) {
    if (stream) stream->no_sum = stream->name_count == 0;
}

static inline heapspy_stream *heapspy_add_enum(heapspy_space *space, const char *name, const char *names) {
    heapspy_stream *stream;
    int commas = 0;
    for (const char *at = names; at && *at; at++) commas += *at == ',';
    if (!names || commas >= HEAPSPY_MOST_NAMES || strlen(names) >= HEAPSPY_TEXT_) {
        errno = EINVAL;
        return NULL;
    }
    stream = heapspy_add_stream(space, name, commas, NULL);
    if (stream) {
        stream->name_count = commas + 1;
        heapspy_copy_(stream->names, names, sizeof stream->names);
    }
    return stream;
}

static inline void heapspy_set_walk(heapspy *spy, void (*walk)(heapspy *spy, int event, void *data), void *data) {
    if (spy && !spy->started) {
        spy->walk = walk;
        spy->walk_data = data;
    }
}

static inline int heapspy_start(heapspy *spy, int port, int wait) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    sigset_t all, before;
    int error;
    if (!spy || spy->started || spy->event_count == 0 || spy->space_count == 0 || port < 0 || port > 65535) {
        return heapspy_fail_(EINVAL);
    }
    port = heapspy_listen_(spy, port);
    error = errno;
    if (port >= 0) {
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        error = pthread_create(&spy->thread, NULL, heapspy_serve_, spy);
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    if (port < 0 || error != 0) {
        heapspy_close_all_(spy);
        return heapspy_fail_(error);
    }
    spy->started = 1;
    spy->next_started = *heapspy_all_started_();
    *heapspy_all_started_() = spy;
    pthread_once(&once, heapspy_watch_forks_);
    while (wait) {
        if (heapspy_swap_(&spy->owner, HEAPSPY_FREE_, HEAPSPY_AT_SAFEPOINT_)) {
            heapspy_pause_if_asked_(spy);
            HEAPSPY_SET_(spy->owner, HEAPSPY_FREE_);
            break;
        }
        wait = heapspy_doze_(spy->wake[0], 100);
    }
    return port;
}

static inline int heapspy_wants(heapspy *spy, int event) {
    if (!spy || event < 0 || event >= spy->event_count) return 0;
    /* A client that arrives after a "no" must wait for the next safepoint, or it would get an event without data. */
    if (!spy->asked) {
        spy->asked = 1;
        spy->claimed = HEAPSPY_GET_(spy->owner) == HEAPSPY_FREE_ && HEAPSPY_GET_(spy->filters[event].enabled)
                && spy->counts[event] % (uint64_t) HEAPSPY_GET_(spy->filters[event].period) == 0
                && !HEAPSPY_GET_(spy->gone) && heapspy_swap_(&spy->owner, HEAPSPY_FREE_, HEAPSPY_AT_SAFEPOINT_);
        if (spy->claimed) spy->gathering_since = heapspy_micros_();
    }
    return spy->claimed;
}

static inline int heapspy_resize(heapspy_space *space, const void *start, size_t tiles) {
    int32_t *values;
    if (!space || tiles > HEAPSPY_MOST_TILES) return heapspy_fail_(EINVAL);
    if (space->values && tiles == space->tiles && (uintptr_t) start == space->start) return 0;
    values = (int32_t *) heapspy_map_(heapspy_bytes_of_tiles_(tiles));
    if (!values) return -1;
    if (space->values) munmap(space->values, heapspy_bytes_of_tiles_(space->tiles));
    space->values = values;
    space->addresses = NULL;
    HEAPSPY_SET_(space->tiles, tiles);
    HEAPSPY_SET_(space->start, (uintptr_t) start);
    memset(heapspy_control(space), HEAPSPY_USED, tiles);
    return 0;
}

static inline int32_t *heapspy_values(heapspy_stream *stream) {
    return stream ? stream->space->values + (size_t) stream->index * stream->space->tiles : NULL;
}

static inline uint8_t *heapspy_control(heapspy_space *space) {
    return space ? (uint8_t *) (space->values + HEAPSPY_MOST_STREAMS * space->tiles) : NULL;
}

static inline void heapspy_summary(heapspy_stream *stream, int64_t amount, int64_t total) {
    if (stream && stream->name_count == 0) {
        stream->has_summary = 1;
        stream->summary[0] = amount;
        stream->summary[1] = total;
    }
}

static inline void heapspy_info(heapspy_space *space, const char *text) {
    if (space) heapspy_copy_(space->info, text, sizeof space->info);
}

static inline void heapspy_safepoint(heapspy *spy, int event) {
    int wanted = heapspy_wants(spy, event), error;
    if (!spy || event < 0 || event >= spy->event_count || spy->walking != HEAPSPY_NOT_WALKING_) return;
    spy->counts[event]++;
    spy->asked = spy->claimed = 0;
    if (!wanted) return;
    error = errno;
    heapspy_send_event_(spy, event);
    heapspy_wait_out_filter_(spy, &spy->filters[event]);
    heapspy_pause_if_asked_(spy);
    HEAPSPY_SET_(spy->owner, HEAPSPY_FREE_);
    errno = error;
}

static inline void heapspy_fault(heapspy *spy, int event, const char *message, const void *address) {
    char text[HEAPSPY_TEXT_];
    int error = errno;
    if (!spy || event < 0 || event >= spy->event_count || spy->walking != HEAPSPY_NOT_WALKING_) return;
    if (!heapspy_wants(spy, event) && HEAPSPY_GET_(spy->extension) != HEAPSPY_PLAIN_) {
        spy->claimed = heapspy_swap_(&spy->owner, HEAPSPY_FREE_, HEAPSPY_AT_SAFEPOINT_);
        spy->gathering_since = heapspy_micros_();
    }
    if (spy->claimed && HEAPSPY_GET_(spy->extension) != HEAPSPY_PLAIN_) {
        heapspy_copy_(text, message, sizeof text);
        heapspy_begin_(spy, HEAPSPY_TAG_FAULT_, strlen(text) + 9);
        heapspy_put_text_(spy, text);
        heapspy_put_address_(spy, address);
        heapspy_end_(spy);
        heapspy_swap_(&spy->mode, HEAPSPY_RUNNING_, HEAPSPY_PAUSE_REQUESTED_);
    }
    heapspy_safepoint(spy, event);
    errno = error;
}

static inline void heapspy_root(heapspy *spy, const char *name, long index, const void *target) {
    if (!heapspy_item_(spy, HEAPSPY_ITEM_ROOT_, 0)) return;
    heapspy_put_name_(spy, name);
    if (index >= 0) {
        heapspy_put_part_(spy, "[");
        heapspy_put_digits_(spy, (uint64_t) index, 10);
        heapspy_put_part_(spy, "]");
    }
    heapspy_put_(spy, 0, 1);
    heapspy_put_pointer_(spy, target);
}

static inline int heapspy_object(heapspy *spy, const void *address, size_t bytes, const char *class_name) {
    if (!spy || spy->endless || !heapspy_item_(spy, HEAPSPY_ITEM_OBJECT_, 0)) return 0;
    heapspy_put_address_(spy, address);
    heapspy_put_(spy, (int64_t) bytes, 8);
    heapspy_put_name_(spy, class_name);
    heapspy_put_(spy, 0, 1);
    /* Brent's cycle detection. The repeated object is listed before stopping, so that the client sees it twice. */
    spy->endless = (spy->objects > 0 && address == spy->landmark) || spy->objects == HEAPSPY_MOST_OBJECTS || HEAPSPY_GET_(spy->gone);
    spy->objects++;
    if ((spy->objects & (spy->objects - 1)) == 0) spy->landmark = address;
    return !spy->endless;
}

static inline void heapspy_field(heapspy *spy, const char *name, const void *target) {
    if (!heapspy_item_(spy, HEAPSPY_ITEM_FIELD_, 1)) return;
    heapspy_put_name_(spy, name);
    heapspy_put_(spy, 0, 1);
    heapspy_put_pointer_(spy, target);
}

static inline void heapspy_element(heapspy *spy, size_t index, const void *target) {
    if (!heapspy_item_(spy, HEAPSPY_ITEM_ELEMENT_, 1)) return;
    heapspy_put_(spy, index < INT32_MAX ? (int64_t) index : INT32_MAX, 4);
    heapspy_put_pointer_(spy, target);
}

static inline void heapspy_id(heapspy *spy, uint64_t id) {
    if (heapspy_item_(spy, HEAPSPY_ITEM_ID_, 1)) heapspy_put_(spy, (int64_t) id, 8);
}

static inline void heapspy_colour(heapspy *spy, int colour) {
    if (colour >= HEAPSPY_WHITE && colour <= HEAPSPY_BLACK && heapspy_item_(spy, HEAPSPY_ITEM_COLOUR_, 1)) heapspy_put_(spy, colour, 1);
}

static inline void heapspy_forward(heapspy *spy, const void *copy) {
    if (copy && heapspy_item_(spy, HEAPSPY_ITEM_FORWARD_, 1)) heapspy_put_address_(spy, copy);
}

static inline void heapspy_kind(heapspy *spy, int kind) {
    if (spy && spy->kind_at != 0 && kind >= HEAPSPY_STRONG && kind <= HEAPSPY_STACK_WORD) spy->out[spy->kind_at] = (uint8_t) kind;
}

static inline void heapspy_remembered(heapspy *spy, const void *address) {
    if (heapspy_item_(spy, HEAPSPY_ITEM_REMEMBERED_, 0)) heapspy_put_address_(spy, address);
}

static inline void heapspy_program_ran(heapspy *spy) {
    heapspy_item_(spy, HEAPSPY_ITEM_PROGRAM_RAN_, 0);
}

static inline void heapspy_stop(heapspy *spy) {
    size_t page = (size_t) sysconf(_SC_PAGESIZE), kept;
    if (!spy) return;
    if (spy->started) {
        if (spy->claimed) HEAPSPY_SET_(spy->owner, HEAPSPY_FREE_);
        HEAPSPY_SET_(spy->stopping, 1);
        heapspy_wake_(spy->wake[0]);
        pthread_join(spy->thread, NULL);
    }
    heapspy_close_all_(spy);
    for (int each = 0; each < spy->space_count; each++) {
        munmap(spy->spaces[each].values, heapspy_bytes_of_tiles_(spy->spaces[each].tiles));
    }
    spy->event_count = spy->space_count = 0;
    kept = (offsetof(heapspy, name) + page - 1) / page * page;
    munmap((char *) spy + kept, sizeof(heapspy) - kept);
}

#endif
