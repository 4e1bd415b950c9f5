package org.heapspy.compose;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.heapspy.file.Fixtures;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Heaps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-Ddb.password=hunter2 Main | -Ddb.password=**** Main",
                "-Djavax.net.ssl.keyStorePassword=a,b;c | -Djavax.net.ssl.keyStorePassword=****",
                "Main --api-key hunter2 in.txt | Main --api-key **** in.txt",
                "Main --token --verbose | Main --token --verbose",
                "-DAWS_SECRET_ACCESS_KEY=x -Dpw=y -DdbPass=z | -DAWS_SECRET_ACCESS_KEY=**** -Dpw=**** -DdbPass=****",
                "-Durl=jdbc:x://h/db?user=u&password=hunter2 | -Durl=jdbc:x://h/db?user=u&password=****",
                "Main postgres://u:hun@ter2@host/db | Main postgres://u:****@host/db",
                "-javaagent:a.jar=env=prod,licenseKey=hunter2 | -javaagent:a.jar=env=prod,licenseKey=****",
                "-Dsecret=\"two words\" Main | -Dsecret=**** Main",
                "-Xmx1g -Dbypass=1 -Dmonkey=2 -Dkey.store=a.jks -Dauthor=me http://h:80/a | -Xmx1g -Dbypass=1 -Dmonkey=2 -Dkey.store=a.jks -Dauthor=me http://h:80/a"
            })
    void onlyWhatLooksLikeASecretIsMasked(String line, String masked) {
        assertThat(Secrets.masked(line)).isEqualTo(masked);
        assertThat(Secrets.masked(masked)).isEqualTo(masked);
    }

    @Test
    void aValueWithSpacesIsMaskedWhole() {
        List<String> line =
                List.of("java", "-Dpassphrase=correct horse", "Main", "--password", "battery staple", "my file");
        assertThat(Secrets.masked(String.join(" ", line), line))
                .isEqualTo("java -Dpassphrase=**** Main --password **** my file");
    }

    @Test
    void aRecordingHasNoSecretWhateverItsSourceSaid(@TempDir Path folder) throws Exception {
        String line = "java -Dpassword=hunter2 Main";
        Run plain = Heaps.run(1);
        var run = new Run("test", "", line, plain.events(), plain.spaces(), Map.of("Program", line));
        try (var writer = RecordingWriter.create(folder.resolve("run"), false, run)) {
            writer.report(new Report.Fact("Arguments", line));
            writer.report(new Report.Entry(0, "", 0, "", "", "id", "", "", 0, line));
            writer.report(new Report.Status(Report.ProgramState.RUNNING));
        }
        Collected back = Fixtures.read(folder.resolve("run"));
        assertThat(List.of(
                        back.run.generalInfo(),
                        back.run.facts().get("Program"),
                        back.reports.get(0).toString(),
                        back.reports.get(1).toString()))
                .allMatch(text -> text.contains("-Dpassword=**** Main"));
        assertThat(back.reports).contains(new Report.Status(Report.ProgramState.LEFT_RUNNING));
    }
}
