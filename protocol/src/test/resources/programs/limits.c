/* Adds each kind of thing until the server refuses it, and prints how many it took. */
#include "heapspy.h"

#include <stdio.h>

enum { ENOUGH = 200 };

int main(void) {
    heapspy *spy = heapspy_new("limits");
    heapspy_space *first = heapspy_add_space(spy, "First", NULL, 1, 1);
    heapspy_space *space = heapspy_add_space(spy, "Second", NULL, 1, 1);
    char list[2 * ENOUGH + 4] = "a";
    int events = 0, spaces = 2, streams = 0, names = 0;
    size_t tiles = 1047990, bytes = 1020;
    char name[1100] = "";

    while (events < ENOUGH && heapspy_add_event(spy, "Event") >= 0) events++;
    while (spaces < ENOUGH && heapspy_add_space(spy, "Space", NULL, 1, 1)) spaces++;
    while (streams < ENOUGH && heapspy_add_stream(first, "Stream", 1, NULL)) streams++;
    /* Each try takes a stream, so it starts near the end. */
    for (; names < 60; names++) strcat(list, ",a");
    for (; names < ENOUGH && heapspy_add_enum(space, "Kind", list); names++) strcat(list, ",a");
    while (tiles < 1048100 && heapspy_resize(space, NULL, tiles + 1) == 0) tiles++;
    while (bytes < 1030 && heapspy_add_enum(space, "Kind", (char *) memset(name, 'a', bytes + 1))) bytes++;
    printf("%d events, %d spaces, %d streams, %d names, %zu tiles, %zu bytes of names\n", events, spaces, streams, names, tiles, bytes);
    heapspy_stop(spy);
    return 0;
}
