package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandoutTest {
    private static final Pattern DATA = Pattern.compile("<script id=\"data\" type=\"application/json\">(.*?)</script>");

    @TempDir
    Path folder;

    @Test
    void aPageHasBothSidesInStepWithTheirCodeAndPredictionsAndFetchesNothing() throws IOException {
        String page = Files.readString(render("floating.html", "--lesson", "floating-garbage"));
        JsonNode data = dataOf(page);

        assertThat(page)
                .hasSizeLessThan(2_000_000)
                .doesNotContainPattern("(src|href)=\\\\?\"(?!data:|#)")
                .doesNotContain("Picked:");
        assertThat(data.findValuesAsText("heading")).containsExactly("Incremental, Yuasa's barrier", "Mark-sweep");
        assertThat(data.at("/columns/1/code").toString()).contains("make o black");
        List<String> prompts = new ArrayList<>();
        data.get("steps")
                .forEach(step -> prompts.add(
                        data.at("/columns/0/scenes/" + step.get(0) + "/prompt").asText() + " "
                                + data.at("/columns/1/scenes/" + step.get(1) + "/prompt")
                                        .asText()));
        assertThat(prompts).filteredOn(both -> both.contains("PREDICT")).containsExactly("PREDICT PREDICT");
        assertThat(data.findValues("targets"))
                .anySatisfy(targets -> assertThat(targets).hasSize(12));
    }

    @Test
    void aLessonsTextStaysText() throws IOException {
        String evil = "</script><img src=x onerror=alert(1)>";
        Path lesson = Files.writeString(
                folder.resolve("my.lesson"),
                "title %s\nwatch %s\nrun semispace\nnew A\nsay \"%s\"".formatted(evil, evil, evil));

        String page = Files.readString(render("my.html", lesson.toString()));

        assertThat(page).doesNotContain("<img");
        assertThat(dataOf(page).findValuesAsText("caption")).containsExactly(evil);
    }

    @ParameterizedTest
    @CsvSource({"MY.LESSON, 'title T\nwatch W\nrun semispace\nnew A'", "MY.GC, new A"})
    void theCaseOfASuffixDoesNotMatter(String name, String text) throws IOException {
        assertThat(render(
                        "PICTURE.SVG",
                        Files.writeString(folder.resolve(name), text).toString()))
                .content()
                .contains("<svg");
    }

    @Test
    void aScenariosFileBecomesAPageAndAFaultyOneNamesItsLine() throws IOException {
        Path faulty = Files.writeString(folder.resolve("faulty.gc"), "new A\nA.f = B");

        assertThat(dataOf(Files.readString(render("ring.html", "../docs/homework/ring.gc")))
                        .findValuesAsText("caption"))
                .contains("Freed, as expected: B, C and E.");
        assertThat(CommandResult.of("render", faulty, "-o", folder.resolve("x.html"))
                        .err())
                .contains("faulty.gc, line 2");
    }

    @Test
    void aPdfHasAPageForEachChosenStepAndNoInstructions() throws IOException {
        try (PDDocument pdf = Loader.loadPDF(render("steps.pdf", "--lesson", "floating-garbage", "--steps", "0,3-4")
                .toFile())) {
            assertThat(pdf.getNumberOfPages()).isEqualTo(3);
            assertThat(new PDFTextStripper().getText(pdf))
                    .contains(
                            "The program will drop the list",
                            "Step 4",
                            "shade what the roots",
                            "make o black",
                            "else: free o")
                    .doesNotContain("continued", "Picked", "Click", "Step 1");
        }
    }

    @Test
    void aSeriesIsNumberedByItsStepsAndMayLeaveOutTitleAndCode() throws IOException {
        render("step.svg", "--lesson", "semispace", "--steps", "2-3", "--no-title", "--no-code");

        assertThat(folder.toFile().list()).containsOnly("step-02.svg", "step-03.svg");
        assertThat(Files.readString(folder.resolve("step-02.svg")))
                .contains("fromspace", "tospace")
                .doesNotContain("Semispace", "forward each root");
        assertThat(CommandResult.of(
                                "render", "--lesson", "semispace", "--steps", "2-300", "-o", folder.resolve("x.png"))
                        .err())
                .contains("There are the steps 0 to 13.");
    }

    @Test
    void aRecordingGivesTheSamePicturesAsItsScenario() throws IOException {
        String source = "sim:lazy-sweep,script="
                + Files.writeString(
                        folder.resolve("a.gc"),
                        "new A B C D\nroot r = A\nweak A.w = B\nephemeron A.e = A C\nmaybe n = D\nfinalize B\npredict\ngc");
        String recording = folder.resolve("a.heapspy").toString();
        CommandResult.of("record", source, "-o", recording);

        for (String view : List.of("objects", "graph")) {
            assertThat(dataOf(Files.readString(render("b.html", recording, "--view", view)))
                            .get("tags"))
                    .isEqualTo(dataOf(Files.readString(render("a.html", source, "--view", view)))
                            .get("tags"));
        }
    }

    private Path render(String name, String... arguments) {
        Path file = folder.resolve(name);
        assertThat(CommandResult.of("render", "-o", file, arguments).err()).isEmpty();
        return file;
    }

    private static JsonNode dataOf(String page) throws IOException {
        return new ObjectMapper()
                .readTree(DATA.matcher(page).results().findFirst().orElseThrow().group(1));
    }
}
