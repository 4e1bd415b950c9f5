package org.heapspy.reading;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;

/** Tells where summer time began or ended, for a log of local times that does not name its zone. */
public final class ClockChanges {
    public static final Duration HOUR = Duration.ofHours(1);

    private static final Duration SMALLEST = Duration.ofMinutes(30);
    private static final Duration LARGEST = Duration.ofHours(2);
    private static final Duration DRIFT = Duration.ofSeconds(2);
    private static final Duration DISORDER = Duration.ofMinutes(1);

    private ClockChanges() {}

    /** Whether two local times can be that far apart, with or without a change of the clock between them. */
    public static boolean agree(LocalDateTime earlier, LocalDateTime later, Duration elapsed) {
        Duration error = Duration.between(earlier, later).minus(elapsed);
        return error.abs().compareTo(LARGEST.plus(DRIFT)) < 0
                && error.minus(nearestChange(error)).abs().compareTo(DRIFT) < 0;
    }

    public static Duration nearestChange(Duration error) {
        return SMALLEST.multipliedBy(Math.round((double) error.toSeconds() / SMALLEST.toSeconds()));
    }

    /** Whether the later entry has an earlier time, within an hour that daylight saving repeats in some zone. */
    public static boolean fellBack(LocalDateTime earlier, LocalDateTime later) {
        Duration back = Duration.between(later, earlier);
        return back.compareTo(DISORDER) > 0
                && back.compareTo(HOUR) <= 0
                && ZoneId.getAvailableZoneIds().stream().anyMatch(zone -> repeats(later, zone));
    }

    private static boolean repeats(LocalDateTime time, String zone) {
        ZoneOffsetTransition change = ZoneId.of(zone).getRules().getTransition(time);
        return change != null && change.isOverlap();
    }
}
