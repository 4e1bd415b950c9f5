package org.heapspy.export;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.Stretch;
import org.heapspy.text.FindingText;
import org.heapspy.text.NumberText;

/** Writes the table of findings. */
public final class FindingRows {
    public static final List<String> COLUMNS = List.of(
            "rule",
            "severity",
            "title",
            "evidence",
            "advice",
            "safepoint",
            "flags",
            "cannotTell",
            "process",
            "startMs",
            "endMs");

    private FindingRows() {}

    public static void write(Diagnosis diagnosis, RowWriter out) throws IOException {
        for (Finding finding : diagnosis.findings()) {
            var text = new FindingText(finding, diagnosis);
            Stretch stretch = finding.stretch();
            out.row(Arrays.asList(
                    CollectionRows.nameOf(finding.rule()),
                    text.severity(),
                    text.title(),
                    text.evidence(),
                    text.advice(),
                    ReportRows.known(finding.safepoint()),
                    finding.remedy().flags().isEmpty() ? null : finding.remedy().flags(),
                    finding.cannotTell() ? true : null,
                    finding.process().index(),
                    stretch == null ? null : NumberText.millis(stretch.fromMicros()),
                    stretch == null ? null : NumberText.millis(stretch.toMicros())));
        }
    }
}
