package org.heapspy.export;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.analysis.findings.Stretch;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.text.FindingText;

/** The table of findings. It needs the findings' text, so it cannot be with the tables in the analysis module. */
public final class FindingColumns {
    public static final Table<FindingText> TABLE = new Table<>(List.of(
            Column.of(
                    "rule",
                    "Rule",
                    Type.choice(RuleName.class),
                    text -> text.finding().rule()),
            Column.text("severity", "Severity", FindingText::severity),
            Column.text("title", "Title", FindingText::title),
            Column.text("evidence", "Evidence", FindingText::evidence),
            Column.text("advice", "Advice", FindingText::advice),
            Column.number(
                    "safepoint", "Safepoint", Type.ID, text -> text.finding().safepoint()),
            Column.listUnlessEmpty(
                    "flags", "Flags", Type.TEXT, text -> text.finding().remedy().flags()),
            Column.of(
                    "cannotTell",
                    "Cannot tell",
                    Type.FLAG,
                    text -> text.finding().cannotTell() ? true : null),
            Column.number(
                    "process",
                    "Process",
                    Type.ID,
                    text -> text.finding().process().index()),
            Column.of("startMs", "Start", Type.UPTIME, Stretch::fromMicros)
                    .from(text -> text.finding().stretch()),
            Column.of("endMs", "End", Type.UPTIME, Stretch::toMicros)
                    .from(text -> text.finding().stretch())));

    private FindingColumns() {}

    public static Stream<FindingText> rows(Diagnosis diagnosis) {
        return diagnosis.findings().stream().map(finding -> new FindingText(finding, diagnosis));
    }
}
