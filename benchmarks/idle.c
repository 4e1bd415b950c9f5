/* Times a safepoint of the C server when no client is connected. */
#include "heapspy.h"

#include <stdio.h>

int main(void) {
    enum { SAFEPOINTS = 500000000 };
    heapspy *volatile spy = heapspy_new("Idle");
    int event = heapspy_add_event(spy, "Allocation");
    clock_t start;
    heapspy_add_space(spy, "Heap", NULL, 1, 1);
    if (heapspy_start(spy, 0, 0) < 0) return 1;
    start = clock();
    for (int each = 0; each < SAFEPOINTS; each++) {
        if (heapspy_wants(spy, event)) return 1;
        heapspy_safepoint(spy, event);
    }
    printf("%.1f ns for each safepoint\n", 1e9 * (double) (clock() - start) / CLOCKS_PER_SEC / SAFEPOINTS);
    return 0;
}
