package org.heapspy.reading;

import java.util.function.Supplier;

/** Gives each life of a VM in a log a reader of its own, so that nothing known of one is taken for the next. */
public final class RestartingReader implements LineFormat {
    private final Supplier<LineFormat> readers;
    private LineFormat reader;
    private boolean recognised;

    public RestartingReader(Supplier<LineFormat> readers) {
        this.readers = readers;
        reader = readers.get();
    }

    @Override
    public void line(String line) {
        if (reader.isRecognised() && reader.isOfAnotherProcess(line)) {
            reader.finish();
            reader = readers.get();
        }
        reader.line(line);
        recognised |= reader.isRecognised();
    }

    @Override
    public boolean isRecognised() {
        return recognised;
    }

    @Override
    public void stopLookingAhead() {
        reader.stopLookingAhead();
    }

    @Override
    public void finish() {
        reader.finish();
    }
}
