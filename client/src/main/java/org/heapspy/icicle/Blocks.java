package org.heapspy.icicle;

import java.util.List;
import org.heapspy.paint.Legend;

/** All that an icicle chart shows. The root is not drawn. A chart that {@code rises} is a flame graph, with its roots at the bottom. */
public record Blocks(Block root, List<Legend.Entry> legend, boolean rises) {}
