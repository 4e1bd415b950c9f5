package org.heapspy.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/opt/jdk/bin/java -Xms1g -Xmx8g -Xss512k -XX:+UseG1GC -XX:MaxGCPauseMillis=50 -XX:MaxRAMPercentage=75.0 Main",
                "java -Xlog:gc*:file=gc.log::filecount=0 -XX:HeapDumpPath=/var/dumps -XX:NativeMemoryTracking=summary -jar app.jar",
                "java -ea -verbose:gc --add-opens java.base/java.lang=ALL-UNNAMED -cp \"my lib/a.jar\" -Dquiet -Dfile.encoding=UTF-8 shop.Main",
                "java -XX:StartFlightRecording:filename=a.jfr -javaagent:a.jar --enable-preview -p mods -m shop/shop.Main",
                ""
            })
    void theJvmsOwnOptionsAreKept(String line) {
        assertThat(program(line)).isEqualTo(line);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            java "-Ddbpass=hunter2" "-Dhmackey=two words" Main          | java -Ddbpass=**** -Dhmackey=**** Main
            java "-Dconf={'a': 'hunter2'}" -Xmx1g -jar app.jar hunter2  | java -Dconf=**** -Xmx1g -jar app.jar ****
            java Main -u user:hunter2 -p hunter2 -Xmx1g -cp hunter2     | java Main ****
            java "-javaagent:a.jar=k=hunter2" "-agentlib:x=hunter2" A   | java -javaagent:a.jar=**** -agentlib:x=**** A
            java "-XX:OnOutOfMemoryError=curl -u a:hunter2 h" Main      | java -XX:OnOutOfMemoryError=**** Main
            java "-XX:Unheard=hunter2" "-Xrunjdwp:hunter2" Main         | java -XX:Unheard=**** -Xrunjdwp:**** Main
            java --module=shop/shop.Main hunter2                        | java --module=shop/shop.Main ****
            java -cp https://hunter2@host/a.jar Main                    | java -cp https://****@host/a.jar Main
            java @options -Xmx1g hunter2                                | java @options -Xmx1g ****
            java @options -p hunter2                                    | java @options ****
            java -Dheader=Authorization: Bearer hunter2 Main            | java -Dheader=**** ****
            java -Dsig=hunter2 com.shop.Main hunter2                    | java -Dsig=**** com.shop.Main ****
            shop.Main https://host/a?sig=hunter2 hunter2.jar            | shop.Main ****
            /opt/my shop/app.jar --key hunter2                          | "/opt/my shop/app.jar" ****
            jdk.compiler/com.sun.tools.javac.launcher.Main A.java x     | jdk.compiler/com.sun.tools.javac.launcher.Main A.java ****
            """)
    void allElseOfACommandLineIsMasked(String line, String masked) {
        assertThat(program(line)).isEqualTo(masked);
        assertThat(program(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET /login?password=hunter 2 HTTP/1.1 | GET /login?****
            exec-1 /cart;jsessionid=hunter2       | exec-1 /cart;jsessionid=****
            call with Bearer hunter2              | call with Bearer ****
            /login%3fhunter2                      | /****
            poll https://me:hunter2@host/a        | poll https://****@host/a
            http-nio-8080-exec-1 [T#1]            | http-nio-8080-exec-1 [T#1]
            """)
    void aThreadsNameLosesItsQueryInEveryRecord(String name, String masked) {
        var entry = new Report.Entry(0, "", 0, name, name, "id", "", "", 0, "");

        assertThat(List.of(
                        Stall.endingAt(Stall.Kind.ALLOCATION, 2, 1, name).thread(),
                        new Root(Root.Kind.THREAD, name, null, 0).name(),
                        entry.thread(),
                        entry.threadName(),
                        Secrets.maskThreadName(masked)))
                .containsOnly(masked);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -Xmx1g -Dpin="hunter 2" -Xss1m                | -Xmx1g -Dpin=**** ****
            run as java -Xmx1g Main hunter2               | run as java -Xmx1g Main ****
            (arg=-Djava.home=/jre, -Xdump:heap:none)      | (arg=-Djava.home=/jre, -Xdump:heap:none)
            -Xdump:tool:exec=hunter2                      | -Xdump:****
            server --token hunter2                        | server --token ****
            thread GET /a?sig=hunter2 started             | thread GET /a?**** started
            It logs with -Xlog:async -- why? Ask a@b.org. | It logs with -Xlog:async -- why? Ask a@b.org.
            """)
    void proseIsMaskedWhereItQuotesOptionsOrAUrl(String text, String masked) {
        var run = new Run("test", "", text, List.of(), List.of(), Map.of("JVM arguments", text));

        assertThat(List.of(
                        run.generalInfo(),
                        run.facts().get("JVM arguments"),
                        new Report.Fact("Comment", text).value(),
                        new Report.Entry(0, "", 0, "", "", "id", "", "", 0, text).text(),
                        Secrets.maskText(masked)))
                .containsOnly(masked);
    }

    @Test
    void aVeryLongLineIsMaskedWithoutOverflowingTheStack() {
        assertThat(program("/" + "a/".repeat(100_000) + "java -Dx=" + "y ".repeat(100_000)))
                .endsWith("/java -Dx=**** ****");
    }

    private static String program(String line) {
        return new Run("test", "", "", List.of(), List.of(), Map.of(Run.PROGRAM, line))
                .facts()
                .get(Run.PROGRAM);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "exec-3 GET /reset/8f14e45fceea167a5a36dedd4bea2543/ok | exec-3 GET /reset/****/ok",
                "POST /hooks/123e4567-e89b-12d3-a456-426614174000 | POST /hooks/****",
                "call https://eu1.hooks.example.org/T0/xoxb1234567890abcdef | call https://eu1.hooks.example.org/T0/****",
                "GET /s/aB3xK9 | GET /s/****",
                "GET /verify/483920/ok | GET /verify/****/ok",
                "GET /s/qzvkxw | GET /s/****",
                "GET /s/tolira/qzvk | GET /s/****/****",
                "GET /verify/483-920 | GET /verify/****",
                "GET /categories/addresses/batches | GET /categories/addresses/batches",
                "GET /admin/healthcheck/webhooks/html | GET /admin/healthcheck/webhooks/html",
                "GET /invite/qWXzRkTp | GET /invite/****",
                "GET /API/v2/oauth2/my-cart/7/recommendationsForYou.json | GET /API/v2/oauth2/my-cart/7/recommendationsForYou.json",
                "reader for /10.0.0.12:2181 | reader for /10.0.0.12:2181"
            })
    void aTokenInAPathIsMasked(String text, String masked) {
        assertThat(Secrets.maskText(text)).isEqualTo(masked);
        assertThat(Secrets.maskThreadName(text)).isEqualTo(masked);
    }
}
