package org.heapspy.hotspot.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogClockTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[12.345s][info][gc] | 12345000 | -1",
                "[ 12,3456789s ][gc] | 12345678 | -1",
                "[1500ms][4242][gc] | 1500000 | -1",
                "[1798855200500ms] | -1 | 1798855200500000",
                "[2027-01-02T03:00:00.500+0100][0.1s] | 100000 | 1798855200500000",
                "[2027-01-01T22:30:00,500-0330] | -1 | 1798855200500000",
                "[2027-13-02T03:00:00.500+0100][2027-01] | -1 | -1",
                "[12.s][.5s][12.5][gc] | -1 | -1"
            })
    void decoratorsGiveTheirClocks(String decorators, long uptime, long wall) {
        LogClock.Stamp stamp = LogClock.Stamp.of(decorators + " GC(1) Pause", decorators.length() + 1);

        assertThat(List.of(stamp.uptime(), stamp.wall())).containsExactly(uptime, wall);
    }
}
