#include "heapspy.h"

int main(void) {
    heapspy *spy = heapspy_new("My heap");
    int allocation = heapspy_add_event(spy, "Allocation");
    heapspy_space *heap = heapspy_add_space(spy, "Heap", NULL, 256, 4096);
    heapspy_stream *used = heapspy_add_stream(heap, "Used", 4096, "bytes");
    if (heapspy_start(spy, 3000, 0) < 0) return 1;

    for (int top = 0;; top = (top + 10000) % (256 * 4096)) {
        if (heapspy_wants(spy, allocation)) {
            int32_t *values = heapspy_values(used);
            for (int tile = 0; tile < 256; tile++) values[tile] = tile < top / 4096 ? 4096 : 0;
        }
        heapspy_safepoint(spy, allocation);
        usleep(50000);
    }
}
