package org.heapspy.recording;

import java.util.Optional;
import org.heapspy.model.Corruption;
import org.heapspy.model.Defect;
import org.heapspy.model.Report;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** The stored form of what has gone wrong in a collector. */
final class DefectCodec {
    private static final int CORRUPTION = 0;
    private static final int FAILED_ASSERTION = 1;
    private static final int CRASH = 2;

    private DefectCodec() {}

    static void write(Defect defect, FieldWriter out) {
        out.number(defect.safepoint());
        if (defect instanceof Defect.FailedAssertion failed) {
            out.number(FAILED_ASSERTION).text(failed.message()).number(failed.address());
        } else if (defect instanceof Defect.Crash crash) {
            out.number(CRASH).text(crash.event()).choice(crash.ending());
        } else if (defect instanceof Corruption found) {
            out.number(CORRUPTION).choice(found.kind()).choice(found.cause());
            out.optional(
                    found.pointer(),
                    pointer -> write(pointer.owner(), out)
                            .text(pointer.name())
                            .number(pointer.position())
                            .number(pointer.value()));
            write(found.target(), out);
            write(found.other(), out);
            out.optional(
                    found.past(),
                    past -> write(past.object(), out.number(past.safepoint()))
                            .flag(past.wasTarget())
                            .number(past.now()));
            out.number(found.alike());
        }
    }

    static Optional<Report> read(FieldReader in) throws GarbledException {
        long safepoint = in.number();
        return switch (in.count(Integer.MAX_VALUE, "as a kind of defect")) {
            case FAILED_ASSERTION -> Optional.of(new Defect.FailedAssertion(safepoint, in.text(), in.number()));
            case CRASH -> Optional.of(new Defect.Crash(safepoint, in.text(), in.choice(Defect.Ending.class)));
            case CORRUPTION ->
                Optional.of(new Corruption(
                        safepoint,
                        in.choice(Corruption.Kind.class),
                        in.choice(Corruption.Cause.class),
                        in.flag()
                                ? new Corruption.Pointer(
                                        seen(in), in.text(), in.count(Integer.MAX_VALUE, "as a position"), in.number())
                                : null,
                        seen(in),
                        seen(in),
                        in.flag() ? new Corruption.Past(in.number(), seen(in), in.flag(), in.number()) : null,
                        in.number()));
            default -> Optional.empty();
        };
    }

    private static FieldWriter write(Corruption.@Nullable Seen object, FieldWriter out) {
        return out.optional(
                object,
                seen -> out.number(seen.address())
                        .number(seen.bytes())
                        .text(seen.className())
                        .text(seen.id()));
    }

    private static Corruption.@Nullable Seen seen(FieldReader in) throws GarbledException {
        return in.flag() ? new Corruption.Seen(in.number(), in.number(), in.text(), in.text()) : null;
    }
}
