package org.heapspy.icicle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.heapspy.model.Bytes;
import org.heapspy.text.NumberText;

/**
 * A box of an icicle chart, with those below it. Its children take no more bytes than it does.
 *
 * @param key what the box represents, unique among its siblings
 * @param note the text after its size, or empty
 */
public record Block(Object key, String label, String note, long bytes, int rgb, Supplier<List<Block>> children) {
    /** The path from this block along the keys, as far as they are found. */
    public List<Block> along(List<?> keys) {
        List<Block> path = new ArrayList<>(List.of(this));
        for (Object wanted : keys) {
            Optional<Block> next = path.get(path.size() - 1).children.get().stream()
                    .filter(child -> child.key.equals(wanted))
                    .findFirst();
            if (next.isEmpty()) {
                break;
            }
            path.add(next.get());
        }
        return path;
    }

    public String sizeText(long wholeBytes) {
        return Bytes.text(bytes) + " · " + NumberText.percent((double) bytes / Math.max(1, wholeBytes))
                + (note.isEmpty() ? "" : " · " + note);
    }
}
