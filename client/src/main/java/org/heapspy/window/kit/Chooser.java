package org.heapspy.window.kit;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import org.heapspy.text.Printable;

/** A combo box of names that may repeat, so it goes by position. */
public final class Chooser extends JComboBox<Chooser.Item> {
    private static final long serialVersionUID = 1;
    private static final int MAX_CHARS = 30;

    private transient List<String> names = List.of();
    private boolean updating;

    record Item(int position, String name) {
        @Override
        public String toString() {
            return name.length() > MAX_CHARS ? name.substring(0, MAX_CHARS - 1) + "…" : name;
        }
    }

    Chooser(IntConsumer chosen) {
        setMaximumRowCount(16);
        addActionListener(event -> {
            if (!updating && getSelectedIndex() >= 0) {
                chosen.accept(getSelectedIndex());
            }
        });
    }

    /** Sets the items and the choice without telling of it. */
    public void offer(List<String> offered, int chosen) {
        updating = true;
        if (!offered.equals(names)) {
            names = offered;
            setModel(new DefaultComboBoxModel<>(IntStream.range(0, names.size())
                    .mapToObj(i -> new Item(i, Printable.name(names.get(i))))
                    .toArray(Item[]::new)));
        }
        if (chosen != getSelectedIndex() && chosen < names.size() && !isPopupVisible()) {
            setSelectedIndex(chosen);
        }
        updating = false;
    }
}
