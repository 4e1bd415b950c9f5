package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.RunState;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;

/** A sink that keeps everything. */
public class Collected implements Sink {
    public final List<Frame> frames = Collections.synchronizedList(new ArrayList<>());
    public final List<Warning> warnings = new CopyOnWriteArrayList<>();
    public final List<Report> reports = Collections.synchronizedList(new ArrayList<>());
    public volatile Run run;
    public volatile RunState state;
    public volatile Throwable failure;
    public volatile boolean ended;

    /** Reads a source to its end. */
    public static Collected from(Source source) throws SourceException {
        var collected = new Collected();
        source.run(collected);
        return collected;
    }

    public static Collected first(int count, Source source) throws SourceException {
        var collected = new Collected() {
            @Override
            public void frame(Frame frame) {
                super.frame(frame);
                if (frames.size() == count) {
                    source.close();
                }
            }
        };
        source.run(collected);
        return collected;
    }

    /** Reads a source on another thread. */
    public static Collected watching(Source source) {
        var collected = new Collected();
        Threads.start("test source", () -> {
            try {
                source.run(collected);
            } catch (SourceException | RuntimeException e) {
                collected.failure = e;
            }
            collected.ended = true;
        });
        return collected;
    }

    @Override
    public void begin(Run described) {
        run = described;
    }

    @Override
    public void frame(Frame frame) {
        frames.add(frame);
    }

    @Override
    public void warning(Warning warning) {
        warnings.add(warning);
    }

    @Override
    public void stateChanged(RunState now) {
        state = now;
    }

    @Override
    public void report(Report report) {
        reports.add(report);
    }

    public <R extends Report> List<R> reports(Class<R> kind) {
        return List.copyOf(reports).stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public Frame last() {
        return frames.get(frames.size() - 1);
    }

    public void awaitFrames(int count) {
        eventually(() -> assertThat(frames.size()).isGreaterThanOrEqualTo(count));
    }

    public void awaitPausedAt(int count) {
        eventually(() -> assertThat(frames.size() + " frames, " + state).isEqualTo(count + " frames, PAUSED"));
    }

    public void awaitEnd() {
        eventually(() -> assertThat(ended).isTrue());
    }

    public List<String> texts() {
        return List.copyOf(frames).stream().map(Heaps::text).toList();
    }
}
