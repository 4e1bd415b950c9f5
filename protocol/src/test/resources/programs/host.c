/*
 * A host that does all it may to its server: signals interrupt it, it forks, and its space changes size.
 * The arguments are a file that grows with each safepoint, and the number of tiles.
 * It prints its port, and stops when its input ends.
 */
#define HEAPSPY_STALL_MS 1000
#include "heapspy.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>

static void ignore(int number) {
    (void) number;
}

static int input_has_ended(void) {
    struct pollfd input = {0, POLLIN, 0};
    return poll(&input, 1, 0) > 0;
}

int main(int count, char **arguments) {
    struct sigaction alarm;
    struct itimerval often = {{0, 700}, {0, 700}};
    int beats = count >= 3 ? open(arguments[1], O_WRONLY | O_CREAT, 0600) : -1, port;
    size_t tiles = (size_t) atol(arguments[2]);
    heapspy *spy = heapspy_new("Host");
    int first = heapspy_add_event(spy, "GC start");
    heapspy_space *heap = heapspy_add_space(spy, "Heap", (void *) 0x1000, tiles, 1024);
    heapspy_stream *used = heapspy_add_stream(heap, "Used", 1 << 20, "bytes");
    heapspy_stream *kind = heapspy_add_enum(heap, "Kind", "Free,Young,Old");
    heapspy_stream *cards = heapspy_add_stream(heapspy_add_space(spy, "Cards", NULL, 2, 512), "Dirty", 300, NULL);
    heapspy_add_event(spy, "GC end");
    if (count == 4 && strcmp(arguments[3], "unclamp") == 0) heapspy_unclamp(cards);
    memset(&alarm, 0, sizeof alarm);
    alarm.sa_handler = ignore;
    sigaction(SIGALRM, &alarm, NULL);
    setitimer(ITIMER_REAL, &often, NULL);
    port = heapspy_start(spy, 0, 0);
    if (port < 0 || heapspy_add_stream(heap, "Late", 1, NULL) || heapspy_resize(heap, NULL, HEAPSPY_MOST_TILES + 1) == 0) return 1;
    printf("%d\n", port);
    fflush(stdout);
    for (int index = 0; !input_has_ended(); index++) {
        int event = first + index % 2;
        if (heapspy_wants(spy, event)) {
            heapspy_resize(heap, (void *) 0x1000, tiles + (size_t) (index % 3 == 2));
            heapspy_values(used)[0] = index % 1000;
            heapspy_values(used)[1] = -5;
            heapspy_values(used)[2] = 1 << 30;
            heapspy_values(kind)[0] = 2;
            heapspy_values(cards)[0] = -7;
            heapspy_values(cards)[1] = 100000;
            heapspy_control(heap)[1] = HEAPSPY_USED | HEAPSPY_SEPARATOR;
            heapspy_control(heap)[3] = HEAPSPY_UNUSED;
            heapspy_summary(cards, index % 2 ? 7 : INT64_MAX, 0);
            heapspy_info(heap, "Größe");
        }
        errno = EDOM;
        heapspy_safepoint(spy, event);
        if (errno != EDOM) return 2;
        if (index % 100 == 50) {
            pid_t child = fork();
            int status = 0;
            if (child == 0) {
                int wanted = heapspy_wants(spy, event);
                heapspy_safepoint(spy, event);
                heapspy_stop(spy);
                _exit(wanted);
            }
            while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
            }
            if (status != 0) return 3;
        }
        if (write(beats, ".", 1) < 0) return 4;
        usleep(100);
    }
    heapspy_stop(spy);
    return 0;
}
