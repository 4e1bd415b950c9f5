package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.heapspy.testing.LibraryJvm;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code query}, Parquet, the conditions on a heap, and the pictures and reports that span holders or runs. */
@Tag("slow")
class QueryTest {
    private static final String HEALTHY =
            Verdicts.SAMPLES.resolve("ailments/healthy-g1-jdk17.log.gz").toString();
    private static final String CROWDED =
            Verdicts.SAMPLES.resolve("ailments/crowded-g1-jdk17.log.gz").toString();

    @TempDir
    static Path folder;

    private static String dump;

    @BeforeAll
    static void dump() throws IOException {
        dump = LibraryJvm.dump(folder, 20_000).toString();
    }

    @Test
    void aClassIsATableOfItsFields() throws IOException {
        assertThat(query(
                                "select days, count(*) as n, count(distinct shelf) as shelves from \"Library$Loan\" group by 1",
                                dump)
                        .out())
                .isEqualTo("{\"days\":0,\"n\":20000,\"shelves\":1}\n");
        assertThat(query("select password from \"Library$Reader\"", dump)
                        .json()
                        .get("password")
                        .asText())
                .isEqualTo("s€same");
    }

    @Test
    void entriesAndReferencesJoinOnAddresses() throws IOException {
        assertThat(query("select count(*) as n from entries join \"Library$Loan\" loan on value = loan.address", dump)
                        .json()
                        .get("n")
                        .asInt())
                .isEqualTo(20_000);
        assertThat(query("select refs.strength from refs join \"Library$Cover\" cover on \"to\" = cover.address", dump)
                        .json()
                        .get("strength")
                        .asText())
                .isEqualTo("soft");
    }

    @Test
    void aQueryThatReadsFewColumnsOrNoneGetsTheSameRows() throws IOException {
        List<JsonNode> whole = query("select * from holders", dump).rows();

        assertThat(query("select count(*) as n from holders", dump)
                        .json()
                        .get("n")
                        .asInt())
                .isEqualTo(whole.size());
        assertThat(query("select path, mainClass from holders", dump).rows())
                .zipSatisfy(
                        whole,
                        (few, all) -> assertThat(List.of(few.get("path"), few.get("mainClass")))
                                .containsExactly(all.get("path"), all.get("mainClass")));
    }

    @Test
    void manySourcesAreRankedInOneQuery() throws IOException {
        List<JsonNode> rows = query(
                        "select source, count(*) as n from pauses group by 1 order by 2 desc", HEALTHY, CROWDED)
                .rows();

        assertThat(rows)
                .extracting(
                        row -> row.get("source").asText(), row -> row.get("n").asInt())
                .containsExactly(
                        tuple(
                                CROWDED,
                                CommandResult.of("export", CROWDED, "--table", "pauses")
                                        .rows()
                                        .size()),
                        tuple(
                                HEALTHY,
                                CommandResult.of("export", HEALTHY, "--table", "pauses")
                                        .rows()
                                        .size()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
selct 1 | selct
select nope from classes | nope
select * from Lowan | Library$Loan
select * from java.lang.String | double quotes
install httpfs | install
copy classes to 'stolen.csv' | copy
select 1; select 2 | one query
select * from read_text('pom.xml') | pom.xml
""")
    void aMistakeIsAUsageErrorThatNamesTheWord(String sql, String word) {
        CommandResult result = CommandResult.of("query", dump, "--sql", sql);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(word);
    }

    @Test
    void aSourcesNameStaysText() throws IOException {
        String odd = Files.copy(Path.of(HEALTHY), folder.resolve("it's \"; drop table t0; --.log.gz"))
                .toString();

        assertThat(query("select distinct source from collections", odd)
                        .json()
                        .get("source")
                        .asText())
                .isEqualTo(odd);
    }

    @Test
    void parquetHasTheRowsAndTheTypesOfItsTable() throws IOException, SQLException {
        Path file = folder.resolve("holders.parquet");
        CommandResult.ofSuccess("export", dump, "--table", "holders", "--format", "parquet", "-o", file);
        List<JsonNode> holders =
                CommandResult.of("export", dump, "--table", "holders").rows();

        try (var engine = DriverManager.getConnection("jdbc:duckdb:");
                var read = engine.prepareStatement(
                        "select count(*), max(retainedBytes), any_value(typeof(path)) from read_parquet(?)")) {
            read.setString(1, file.toString());
            ResultSet row = read.executeQuery();
            row.next();
            assertThat(List.of(row.getLong(1), row.getObject(2), row.getString(3)))
                    .containsExactly(
                            (long) holders.size(),
                            holders.get(0).get("retainedBytes").asLong(),
                            "VARCHAR[]");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
instances("Library$Loan") >= 20000 | 3
instances("Library$Loan") > 20000 | 0
retained("Library.LOANS") > 3MB | 3
retained("Library.LOANS") > 5MB | 0
retained("Library$Page") > 400KB | 3
instances("Library$Lone") > 0 | 2
retained("Library.LONES") > 0 | 2
""")
    void aBuildCanAssertThatALeakStaysFixed(String condition, int status) {
        CommandResult result = CommandResult.of("check", dump, "--when", condition);

        assertThat(result.status()).as(result.err()).isEqualTo(status);
    }

    @Test
    void aReportTakesAnyNumberOfRuns() throws IOException {
        Path report = folder.resolve("runs.html");
        String leaking =
                Verdicts.SAMPLES.resolve("ailments/leak-g1-jdk17.log.gz").toString();

        CommandResult.ofSuccess("report", HEALTHY, CROWDED, leaking, "-o", report);
        assertThat(Files.readString(report)).contains("healthy-g1", "crowded-g1", "leak-g1");
    }

    @Test
    void renderDrawsTheHolders() throws IOException {
        Path picture = folder.resolve("holders.svg");

        CommandResult.ofSuccess("render", dump, "--view", "holders", "-o", picture);
        assertThat(Files.readString(picture)).contains("Library.LOANS", "20,000 × Library$Loan");
    }

    private static CommandResult query(String sql, String... sources) {
        return CommandResult.ofSuccess("query", "--format", "jsonl", "--sql", sql, sources);
    }
}
