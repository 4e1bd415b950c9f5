package org.heapspy.window.kit;

import java.awt.event.KeyEvent;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import org.heapspy.text.Printable;

/** A combo box that identifies its items by index, since their names may repeat. */
public final class Chooser extends JComboBox<Chooser.Item> {
    private static final long serialVersionUID = 1;
    private static final int MAX_CHARS = 30;

    private transient List<String> names = List.of();
    private boolean updating;

    record Item(int position, String name) {
        @Override
        public String toString() {
            return Printable.shortened(name, MAX_CHARS);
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

    /** While the list is open, the playback keys navigate the list instead of moving the cursor. */
    @Override
    protected boolean processKeyBinding(KeyStroke stroke, KeyEvent event, int condition, boolean pressed) {
        if (isPopupVisible()
                && condition == WHEN_ANCESTOR_OF_FOCUSED_COMPONENT
                && "none".equals(getInputMap(condition).get(stroke))) {
            MenuKeys.perform(this, SwingUtilities.getUIInputMap(this, condition), event);
            return true;
        }
        return super.processKeyBinding(stroke, event, condition, pressed);
    }

    /** Sets the items and the choice without calling the listener. */
    public void setItems(List<String> newNames, int chosen) {
        updating = true;
        if (!newNames.equals(names)) {
            names = newNames;
            setModel(new DefaultComboBoxModel<>(IntStream.range(0, names.size())
                    .mapToObj(i -> new Item(i, Printable.name(names.get(i))))
                    .toArray(Item[]::new)));
        }
        if (chosen != getSelectedIndex() && chosen < names.size() && !isPopupVisible()) {
            setSelectedIndex(chosen);
        }

        updating = false;
    }

    /** Takes only the width of the chosen name. The list is still as wide as the longest. */
    public void fitToChoice() {
        setPrototypeDisplayValue(getItemAt(getSelectedIndex()));
    }
}
