package org.heapspy.session;

import java.util.List;
import java.util.Optional;
import org.heapspy.model.EventFilter;
import org.heapspy.observe.Property;

/** The filter of each kind of event, as last sent to the VM. */
public final class EventFilters {
    private final SourceReader reader;
    private final RunData runData;
    private final Property<Optional<List<EventFilter>>> chosen = new Property<>(Optional.empty());

    EventFilters(SourceReader reader, RunData runData) {
        this.reader = reader;
        this.runData = runData;
    }

    public List<EventFilter> all() {
        return chosen.get().orElseGet(this::defaults);
    }

    public void set(List<EventFilter> filters) {
        chosen.set(Optional.of(List.copyOf(filters)));
        reader.control().ifPresent(vm -> vm.setFilters(all()));
    }

    boolean areSet() {
        return !all().equals(defaults());
    }

    /** By the events' names, since the server may have gained or lost some. */
    void copyFrom(EventFilters other) {
        List<String> theirs = other.runData.run().events();
        if (other.areSet()) {
            set(
                    theirs.equals(runData.run().events())
                            ? other.all()
                            : runData.run().events().stream()
                                    .map(event -> theirs.contains(event)
                                            ? other.all().get(theirs.indexOf(event))
                                            : EventFilter.DEFAULT)
                                    .toList());
        }
    }

    public void reset() {
        set(defaults());
    }

    private List<EventFilter> defaults() {
        return EventFilter.defaults(runData.run().events().size());
    }
}
