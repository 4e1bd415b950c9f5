package org.heapspy.reading;

import java.util.function.UnaryOperator;

/** Gives each life of a VM in a log a reader of its own, so that nothing known of one is taken for the next. */
public final class RestartingReader<R extends LineFormat> implements LineFormat {
    private final UnaryOperator<R> successor;
    private R reader;
    private boolean recognised;

    public RestartingReader(R first, UnaryOperator<R> successor) {
        this.successor = successor;
        reader = first;
    }

    @Override
    public void line(String line) {
        if (reader.isRecognised() && reader.isOfAnotherProcess(line)) {
            reader.finish();
            reader = successor.apply(reader);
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
