package org.heapspy.export;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.text.FindingText;
import org.heapspy.timeline.Diagnosis;

/** Writes the table of findings. */
public final class FindingRows {
    public static final List<String> COLUMNS =
            List.of("rule", "severity", "title", "evidence", "advice", "safepoint", "flags", "cannotTell");

    private FindingRows() {}

    public static void write(Diagnosis diagnosis, RowWriter out) throws IOException {
        for (Finding finding : diagnosis.findings()) {
            var text = new FindingText(finding, diagnosis.evidence().traits());
            out.row(Arrays.asList(
                    CollectionRows.nameOf(finding.rule()),
                    text.severity(),
                    text.title(),
                    text.evidence(),
                    text.advice(),
                    ReportRows.known(finding.place().safepoint()),
                    finding.flags().isEmpty() ? null : finding.flags(),
                    finding.lacking() == null ? null : true));
        }
    }
}
