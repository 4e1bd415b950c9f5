package org.heapspy.reading;

import java.util.function.UnaryOperator;

/** Starts a new reader for each VM process in a log, so that no state carries over to the next process. */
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
